#include <algorithm>

#include "glslang-ext/check/expressions.h"
#include "glslang-ext/index/builtin_overloads.h"
#include "glslang-ext/index/member_layout.h"
#include "glslang-ext/index/spellings.h"
#include "glslang-ext/index/subject.h"
#include "glslang-ext/preprocessor/macro.h"

namespace glslang_ext::indexing {
namespace {

// Nothing if it left no token in the code: in an `#if`, or in an argument that is dropped.
std::optional<std::string> ExpansionOf(const NameRecord& record, const MacroUse& use) {
  if (use.written_at != 0) return std::nullopt;
  const auto is_inside = [&](size_t at) {
    return record.SpanOf(at).begin >= use.span.begin && record.SpanOf(at).begin < use.span.end;
  };
  const size_t count = record.tokens().size() - 1;
  size_t begin = 0;
  while (begin < count && !is_inside(begin)) ++begin;
  size_t end = begin;
  while (end < count && is_inside(end)) ++end;
  return begin < end ? std::optional(SpellTokens(record, begin, end)) : std::nullopt;
}

void AddValue(const Expr* expr, Description& description) {
  if (expr->IsError() || expr->values == nullptr) return;
  description.value = SpellValue(expr->constant());
  description.is_default_value = !expr->IsConstant();
}

// The selection that ends at `token`, made anew; null if it is none.
const Expr* SelectionEndingAt(NameRecord& record, uint32_t token) {
  if (token == kAbsent || token == 0 || record.tokens()[token - 1].kind != TokenKind::kDot)
    return nullptr;
  const Expr* base = record.meanings()[token - 1].expr;
  if (base == nullptr) return nullptr;
  const Expr* field = MakeField(record.checker(), base, record.tokens()[token].name, base->span);
  return field->IsError() ? nullptr : field;
}

void AddMembers(NameRecord& record, const Entity& owner, Description& description) {
  constexpr size_t kMostShown = 32;
  const std::span members = record.MembersOf(owner);
  if (members.empty()) return;
  description.declaration += " {\n";
  for (const Entity& member : members.first(std::min(members.size(), kMostShown)))
    description.declaration += "  " + SpellDeclaration(record, member) + ";\n";
  description.declaration += members.size() > kMostShown ? "  ...\n}" : "}";
}

Description DescribeEntity(NameRecord& record, const Entity& declared, uint32_t token) {
  const Entity& entity = record.DefinitionOf(declared);
  Description description{SpellDeclaration(record, entity), CommentOf(record, entity)};
  AddMembers(record, entity, description);
  const Variable* variable = entity.variable;
  if (variable != nullptr && variable->storage == Storage::kConstant &&
      !variable->type->IsError()) {
    AddValue(variable->initializer, description);
    description.is_default_value |= variable->Has(Qualifier::kConstantId);
  }
  if (entity.kind != NameKind::kMember) return description;

  const Entity& owner = record.entities()[entity.parent];
  description.container = SpellDeclaration(record, owner);
  const Expr* field = SelectionEndingAt(record, token);
  if (field != nullptr) AddValue(field, description);
  if (field != nullptr && field->kind == ExprKind::kMember) {
    const Expr* whole = field->operands[0];
    description.layout = LayoutOfMember(record, whole->type, field->member, whole);
  } else if (owner.body != nullptr) {
    description.layout =
        LayoutOfMember(record, owner.body, entity.original - owner.first_member, nullptr);
  }
  return description;
}

std::optional<Description> DescribeBuiltinVariable(Checker& c, Name name) {
  const Expr* expr = MakeName(c, name, {});
  if (expr->IsError()) return std::nullopt;
  const Variable* root = RootVariableOf(expr);
  const std::string qualifier = expr->values != nullptr                                ? "const "
                                : root != nullptr && root->storage == Storage::kOutput ? "out "
                                                                                       : "in ";
  Description description{qualifier + SpellTyped(expr->type, name.text())};
  AddValue(expr, description);
  return description;
}

std::optional<Description> DescribeBuiltinFunction(Checker& c, Name name, const Expr* call) {
  const bool is_chosen = call != nullptr && call->kind == ExprKind::kBuiltinCall &&
                         call->builtin->function->name == name.text() && call->builtin->count > 0;
  Description description;
  if (is_chosen) description.declaration = OverloadOf(*call->builtin).text.label;
  for (Overload& overload :
       BuiltinOverloads(c, name, is_chosen ? call->builtin->parameters[0].type : nullptr)) {
    if (overload.text.label != description.declaration)
      description.overloads.push_back(std::move(overload.text.label));
  }
  if (description.declaration.empty() && description.overloads.empty()) return std::nullopt;
  if (call != nullptr) AddValue(call, description);
  return description;
}

}  // namespace

std::optional<Description> Describe(const ShaderIndex& index, const WrittenName& name) {
  NameRecord& record = index.record();
  const std::vector<Subject> subjects = SubjectsOf(record, name);
  if (subjects.empty()) return std::nullopt;
  const auto& [macro, use, token, entity] = subjects[0];
  const Name interned = record.Intern(name.text);
  if (macro != nullptr) {
    return Description{.declaration = SpellMacro(interned, *macro),
                       .comment = CommentOf(record.shader().sources(), *macro),
                       .expansion = use != nullptr ? ExpansionOf(record, *use) : std::nullopt};
  }
  if (entity != nullptr) return DescribeEntity(record, *entity, token);
  if (const Expr* field = SelectionEndingAt(record, token)) {
    Description description{SpellTyped(field->type, name.text)};
    AddValue(field, description);
    return description;
  }
  const TokenMeaning meaning = token != kAbsent ? record.meanings()[token] : TokenMeaning{};
  if (name.follows_dot || (meaning.is_word && meaning.expr == nullptr)) return std::nullopt;
  Checker& c = record.checker();
  c.SetExtensions(c.program.extensions);
  return name.text.starts_with("gl_") ? DescribeBuiltinVariable(c, interned)
                                      : DescribeBuiltinFunction(c, interned, meaning.expr);
}

}  // namespace glslang_ext::indexing
