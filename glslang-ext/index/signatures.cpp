#include <algorithm>

#include "glslang-ext/check/expressions.h"
#include "glslang-ext/index/builtin_overloads.h"
#include "glslang-ext/index/spellings.h"
#include "glslang-ext/preprocessor/macro.h"

namespace glslang_ext::indexing {
namespace {

using enum TokenKind;

Overload OverloadOf(NameRecord& record, Name name, const Macro& macro) {
  Overload overload{
      {std::string(name.text()) + '(', {}, CommentOf(record.shader().sources(), macro)}};
  for (const Name parameter : macro.parameters) overload.AddParameter(parameter.text(), nullptr);
  overload.text.label += ')';
  return overload;
}

Overload OverloadOf(NameRecord& record, const Function& function) {
  const Entity& entity =
      record.DefinitionOf(*record.EntityAt(NameRecord::PositionOf(function.span)));
  const uint32_t open = entity.token + 1;
  Overload overload{{SpellTokens(record, entity.first, open) + '(', {}, CommentOf(record, entity)}};
  uint32_t at = open + 1;
  for (const Variable* parameter : function.parameters) {
    const uint32_t begin = at;
    for (int depth = 0; at <= entity.last; ++at) {
      const TokenKind kind = record.tokens()[at].kind;
      if (depth == 0 && (kind == kComma || kind == kRightParen)) break;
      // A type's arguments hold commas too.
      depth += (kind == kLeftParen || kind == kLess) - (kind == kRightParen || kind == kGreater);
    }
    overload.AddParameter(SpellTokens(record, begin, std::min(at++, entity.last + 1)),
                          parameter->type);
  }
  overload.text.label += ')';
  return overload;
}

Overload ConstructorOf(NameRecord& record, const Entity& entity) {
  Overload overload{{std::string(entity.name.text()) + '(', {}, CommentOf(record, entity)}};
  for (const Entity& member : record.MembersOf(entity))
    overload.AddParameter(SpellDeclaration(record, member), member.type);
  overload.text.label += ')';
  return overload;
}

// Of the many that a built-in type has, those from its parts and from one value.
std::vector<Overload> ConstructorsOf(Checker& c, const Type* type) {
  std::vector<Overload> overloads;
  const auto add = [&](const std::vector<std::pair<const Type*, std::string>>& parameters) {
    Overload& overload = overloads.emplace_back(Overload{{ToString(type) + '('}});
    for (const auto& [part, name] : parameters) overload.AddParameter(SpellTyped(part, name), part);
    overload.text.label += ')';
  };
  if (type->Is(TypeKind::kCombinedSampler)) {
    ImageShape shape = type->image;
    shape.is_shadow = false;
    add({{c.types.Image(TypeKind::kTexture, type->scalar, shape), "image"},
         {c.types.Simple(TypeKind::kSampler), "filtering"}});
  }
  if (type->Is(TypeKind::kReference)) {
    add({{c.types.Basic(Scalar::kUint64), "address"}});
    if (c.Has(Under(Extension::kBufferReferenceUvec2)))
      add({{c.types.Basic(Scalar::kUint, 2), "address"}});
    add({{type, "reference"}});
  }
  if (!type->IsBasic()) return overloads;
  std::vector<std::pair<const Type*, std::string>> parts;
  for (uint32_t i = 0; i < type->PartCount() && !type->IsScalar(); ++i) {
    parts.emplace_back(type->element,
                       type->IsMatrix() ? "column" + std::to_string(i) : std::string(1, "xyzw"[i]));
  }
  if (!parts.empty()) add(parts);
  if (type->IsVector() && type->rows > 2) {
    add({{c.types.Basic(type->scalar, type->rows - 1), std::string("xyz", type->rows - 1)},
         parts.back()});
  }
  if (type->IsVector() && type->rows == 4)
    add({{c.types.Basic(type->scalar, 2), "xy"}, parts[2], parts[3]});
  add({{c.types.Basic(type->scalar), type->IsMatrix() ? "diagonal" : "value"}});
  return overloads;
}

std::vector<Overload> OverloadsOf(NameRecord& record, Name name, const Type* first_argument) {
  Checker& c = record.checker();
  for (const MacroChange* change : record.MacrosAtFocus()) {
    if (change->name != name) continue;
    const Macro& macro = *change->macro;
    if (macro.kind == Macro::Kind::kFunction) return {OverloadOf(record, name, macro)};
    if (macro.body.size() == 1 && macro.body[0].kind == kIdentifier) name = macro.body[0].name;
    break;
  }
  const Word word = c.FactsOf(name).word;
  if (word.type != nullptr) return ConstructorsOf(c, word.type);

  std::vector<Overload> overloads;
  const auto visible = std::find_if(record.visible().begin(), record.visible().end(),
                                    [&](const NameRecord::Visible& it) { return it.name == name; });
  if (visible != record.visible().end()) {
    const Entity* entity = record.EntityOf(visible->symbol, name);
    if (entity != nullptr && entity->kind == NameKind::kType && entity->type != nullptr) {
      if (entity->type->Is(TypeKind::kReference)) return ConstructorsOf(c, entity->type);
      return {ConstructorOf(record, *entity)};
    }
    if (visible->symbol->kind != Symbol::kFunction) return {};
    for (const Function* it = c.FactsOf(name).overloads; it != nullptr; it = it->next_overload)
      overloads.push_back(OverloadOf(record, *it));
    std::reverse(overloads.begin(), overloads.end());
  }
  for (Overload& builtin : BuiltinOverloads(c, name, first_argument))
    overloads.push_back(std::move(builtin));
  return overloads;
}

// Higher is better.
int FitOf(const Checker& c, const Overload& overload, std::span<const Type* const> arguments,
          size_t argument) {
  if (argument > 0 && overload.types.size() <= argument) return 0;
  int fit = 3;
  for (size_t i = 0; i < std::min(arguments.size(), overload.types.size()); ++i) {
    const Type* parameter = overload.types[i];
    if (parameter == nullptr || parameter == arguments[i] || arguments[i]->IsError()) continue;
    fit = std::min(fit, CanConvertImplicitly(c, arguments[i], parameter) ? 2 : 1);
  }
  return fit;
}

}  // namespace

CallSignatures SignaturesOf(const ShaderIndex& index, std::string_view name, const FileRange& open,
                            size_t argument) {
  NameRecord& record = index.record();
  // The call is still open, so all its arguments so far are among the last.
  std::vector<const Type*> arguments;
  const auto& passed = record.arguments();
  const auto last = std::find_if(passed.rbegin(), passed.rend(), [&](const auto& it) {
    return record.WrittenRangeOf(it.open) == open;
  });
  for (const NameRecord::PassedArgument& it : passed) {
    if (last != passed.rend() && it.open == last->open) arguments.push_back(it.type);
  }

  CallSignatures signatures;
  int best_fit = -1;
  for (Overload& overload :
       OverloadsOf(record, record.Intern(name), arguments.empty() ? nullptr : arguments[0])) {
    if (const int fit = FitOf(record.checker(), overload, arguments, argument); fit > best_fit) {
      best_fit = fit;
      signatures.best = signatures.all.size();
    }
    signatures.all.push_back(std::move(overload.text));
  }
  return signatures;
}

}  // namespace glslang_ext::indexing
