// What a NameRecord does while the parser runs.

#include <algorithm>

#include "glslang-ext/check/expressions.h"
#include "glslang-ext/index/name_record.h"

namespace glslang_ext::indexing {

using enum TokenKind;

// Each identifier is first taken for a use. The calls that follow correct that.
void NameRecord::Take(size_t position) {
  if (position == cursor_) {
    has_reached_cursor_ = true;
    NoteVisible();
    throw Abandon();
  }
  const Token& token = tokens()[position];
  if (token.kind != kIdentifier) return;
  if (position > 0 && tokens()[position - 1].kind == kDot) return ResolveMember(position);
  const Entity* entity = EntityOf(parser_->symbols.Find(token.name), token.name);
  if (entity == nullptr) return;
  meanings_[position].entity = entity->original;
  if (entity->kind != NameKind::kFunction) return;
  const Function* overloads = parser_->FactsOf(token.name).overloads;
  meanings_[position].is_guess = (overloads != nullptr && overloads->next_overload != nullptr) ||
                                 !FindBuiltinFunction(token.name).empty();
}

void NameRecord::TakeAsWord() { meanings_[parser_->position() - 1] = {.is_word = true}; }

void NameRecord::Select(const Expr* base) { meanings_[parser_->position() - 1].expr = base; }

Selection NameRecord::SelectionAt(size_t dot) const {
  const auto through = [](const Type* type) {
    const bool is_handle =
        type != nullptr && (type->Is(TypeKind::kReference) || type->Is(TypeKind::kBuffer));
    if (is_handle) type = type->element;
    return type != nullptr && !type->IsError() ? type : nullptr;
  };
  if (const Expr* base = meanings_[dot].expr; base != nullptr && through(base->type) != nullptr)
    return {through(base->type)};

  // The checker has no type for it, so go by the declaration of the name before any brackets.
  constexpr size_t kFurthest = 256;
  size_t at = dot;
  size_t indices = 0;
  for (size_t depth = 0; at-- > 0 && dot - at < kFurthest;) {
    const TokenKind kind = tokens()[at].kind;
    if (kind == kRightBracket && depth == 0) ++indices;
    if (kind == kRightBracket || kind == kRightParen) {
      ++depth;
    } else if (depth == 0) {
      break;
    } else if (kind == kLeftBracket || kind == kLeftParen) {
      --depth;
    }
  }
  const Entity* entity = EntityAt(at);
  if (entity == nullptr || (entity->kind == NameKind::kFunction && meanings_[at].is_guess))
    return {};
  const Type* type = entity->type;
  for (; indices > 0 && type != nullptr && !type->IsError(); --indices) type = type->element;
  if (through(type) != nullptr) return {through(type)};
  const bool declares_struct = tokens()[entity->type_at].name.text() == "struct";
  const Entity* owner = EntityAt(entity->type_at + (declares_struct ? 1 : 0));
  return {.owner = owner != nullptr ? &DefinitionOf(*owner) : nullptr};
}

void NameRecord::ResolveMember(size_t position) {
  const Name name = tokens()[position].name;
  TokenMeaning& meaning = meanings_[position];
  const Selection selection = SelectionAt(position - 1);
  if (selection.owner != nullptr) {
    for (const Entity& member : MembersOf(*selection.owner)) {
      if (member.name == name) meaning.entity = member.original;
    }
  } else if (selection.type != nullptr) {
    meaning.is_word = !selection.type->IsStruct();
    const uint32_t number = FindMember(*parser_, selection.type, name);
    if (number == selection.type->members.size()) return;
    const Member& member = selection.type->members[number];
    meaning.is_word = member.builtin != nullptr;
    if (!meaning.is_word) meaning.entity = NumberOf(EntityAt(PositionOf(member.span)));
  }
}

void NameRecord::Pass(size_t open, const Expr* argument) {
  if (focus_.is_cursor) arguments_.push_back({static_cast<uint32_t>(open), argument->type});
}

void NameRecord::Call(Span name, const Expr* call) {
  if (call->IsError()) return;
  const uint32_t position = PositionOf(name);
  const bool is_own = call->kind == ExprKind::kCall && call->span.begin == name.begin;
  meanings_[position] = {is_own ? meanings_[PositionOf(call->function->span)].entity : kAbsent,
                         !is_own};
  if (!is_own) meanings_[position].expr = call;
}

void NameRecord::Qualify(size_t begin, size_t end) {
  qualifiers_.push_back({static_cast<uint32_t>(begin), static_cast<uint32_t>(end)});
}

void NameRecord::ForgetQualifiersAfter(uint32_t position) {
  while (!qualifiers_.empty() && qualifiers_.back().begin > position) qualifiers_.pop_back();
}

Entity& NameRecord::Add(NameKind kind, uint32_t token, uint32_t parent) {
  const auto after = std::partition_point(qualifiers_.begin(), qualifiers_.end(),
                                          [&](QualifierRun run) { return run.begin <= token; });
  const QualifierRun run = after != qualifiers_.begin() ? after[-1] : QualifierRun{token, token};
  const auto number = static_cast<uint32_t>(entities_.size());
  meanings_[token] = {.entity = number, .is_declaration = true};
  return entities_.emplace_back(Entity{.kind = kind,
                                       .name = tokens()[token].name,
                                       .token = token,
                                       .first = run.begin,
                                       .type_at = run.end,
                                       .last = token,
                                       .original = number,
                                       .parent = parent});
}

void NameRecord::ListMembers(size_t open, std::span<const WrittenMember> members) {
  const bool is_named = open > 0 && parser_->IsName(tokens()[open - 1]);
  const auto token = static_cast<uint32_t>(is_named ? open - 1 : open);
  // The members of a block that redeclares a built-in one stay built-in.
  if (tokens()[token].name.text().starts_with("gl_")) return ForgetQualifiersAfter(token);
  const bool is_struct = token > 0 && tokens()[token - 1].name.text() == "struct";
  // A buffer reference is declared before its members.
  const Entity* earlier = is_struct ? nullptr : EntityAt(token);
  const bool completes = earlier != nullptr && earlier->type != nullptr &&
                         earlier->type->Is(TypeKind::kReference) && earlier->definition == kAbsent;
  const uint32_t original = completes ? earlier->original : static_cast<uint32_t>(entities_.size());
  if (!completes || earlier->token != token) {
    Add(is_struct || completes ? NameKind::kType : NameKind::kBlock, token, Enclosing()).original =
        original;
  }
  const uint32_t number = meanings_[token].entity;
  entities_[original].definition = number;
  Entity& owner = entities_[number];
  owner.last = static_cast<uint32_t>(parser_->position() - 1);
  owner.first_member = static_cast<uint32_t>(entities_.size());
  owner.member_count = static_cast<uint32_t>(members.size());
  for (const WrittenMember& member : members) {
    Entity& entity = Add(NameKind::kMember, PositionOf(member.declarator.span), number);
    entity.type = member.declarator.type;
    // A block that is a member's type has had its own qualifiers listed in between.
    entity.first = PositionOf(member.qualifiers.start);
  }
  ForgetQualifiersAfter(token);
}

void NameRecord::MakeStruct(const Type* type) {
  const Entity* member = EntityAt(PositionOf(type->members[0].span));
  if (member != nullptr && member->kind == NameKind::kMember && !type->IsError())
    entities_[member->parent].body = type;
}

void NameRecord::Declare(Name name, const Symbol& symbol) {
  if (symbol.kind == Symbol::kFunction) return;
  const uint32_t token = PositionOf(symbol.span);
  if (tokens()[token].name != name) return;
  const bool is_new = !meanings_[token].is_declaration;
  Entity& entity =
      is_new ? Add(NameKind::kVariable, token, Enclosing()) : entities_[meanings_[token].entity];
  entity.variable = symbol.variable;
  if (symbol.kind == Symbol::kType) {
    entity.kind = NameKind::kType;
    entity.type = symbol.type;
  } else if (is_new) {
    if (symbol.variable->Has(Qualifier::kConst)) entity.kind = NameKind::kConstant;
    entity.type = symbol.variable->type;
    entity.last = static_cast<uint32_t>(parser_->position() - 1);
  }
}

void NameRecord::DeclareFunction(Span name, const Function& function,
                                 std::span<Variable* const> parameters, bool is_definition) {
  const uint32_t token = PositionOf(name);
  const auto number = static_cast<uint32_t>(entities_.size());
  Entity& entity = Add(NameKind::kFunction, token, Enclosing());
  entity.type = function.result;
  entity.last = static_cast<uint32_t>(parser_->position() - 1);
  entity.original = meanings_[PositionOf(function.span)].entity;
  if (is_definition) function_ = entities_[entity.original].definition = number;
  for (const Variable* parameter : parameters) {
    if (!parameter->name) continue;
    Entity& added = Add(NameKind::kParameter, PositionOf(parameter->span), number);
    added.type = parameter->type;
    added.variable = parameter;
  }
  ForgetQualifiersAfter(token);
}

// A half-typed construct seldom goes past its line, so the next line is read afresh.
size_t NameRecord::Resume(BrokenConstruct construct, size_t start, size_t position) {
  size_t depth = 0;
  const auto count_braces = [&](size_t at) {
    if (tokens()[at].kind == kLeftBrace) ++depth;
    if (tokens()[at].kind == kRightBrace && depth > 0) --depth;
  };
  const auto stops_before = [&](size_t at) {
    const TokenKind kind = tokens()[at].kind;
    if (kind == kRightBrace && construct != BrokenConstruct::kDeclaration) return true;
    if (construct == BrokenConstruct::kParameters) {
      return kind == kLeftBrace || kind == kSemicolon ||
             IndentationAt(shader_.sources(), spans_[at].begin) == size_t{0};
    }
    return at > start &&
           (kind == kLeftBrace ? construct == BrokenConstruct::kStatement : StartsLine(at));
  };
  for (size_t at = start; at < position; ++at) count_braces(at);
  while (tokens()[position].kind != kEnd && (depth > 0 || !stops_before(position))) {
    count_braces(position);
    Take(position);
    meanings_[position].is_guess = true;
    if (tokens()[position++].kind == kSemicolon && depth == 0) break;
  }
  return position;
}

}  // namespace glslang_ext::indexing
