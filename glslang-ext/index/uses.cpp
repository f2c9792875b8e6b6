#include <algorithm>
#include <set>

#include "glslang-ext/index/subject.h"
#include "glslang-ext/preprocessor/macro.h"

namespace glslang_ext::indexing {

std::vector<NameUse> UsesOf(const ShaderIndex& index, std::string_view name) {
  NameRecord& record = index.record();
  PreprocessedShader& shader = record.shader();
  const Name interned = record.Intern(name);
  std::vector<NameUse> uses;
  for (const MacroChange& change : shader.macro_changes()) {
    if (change.name != interned) continue;
    uses.push_back({.range = shader.RangeOf(change.span),
                    .kind = NameKind::kMacro,
                    .is_declaration = change.macro != nullptr});
  }
  for (const MacroUse& use : shader.stream().provenance.macro_uses) {
    if (use.name != interned) continue;
    uses.push_back({.range = record.WrittenRangeOf(use),
                    .kind = NameKind::kMacro,
                    .is_pasted = use.written_at == Token::kPasted});
  }
  for (size_t at = 0; at < record.tokens().size(); ++at) {
    const Token& token = record.tokens()[at];
    if (token.name != interned || token.kind != TokenKind::kIdentifier) continue;
    const TokenMeaning& meaning = record.meanings()[at];
    const Entity* entity = record.EntityAt(at);
    if (entity == nullptr && !meaning.is_word && BuiltinMeaningOf(name, false).empty()) continue;
    NameUse& use = uses.emplace_back(NameUse{.range = record.WrittenRangeOf(at),
                                             .is_declaration = meaning.is_declaration,
                                             .is_pasted = token.written_at == Token::kPasted,
                                             .is_guess = meaning.is_guess});
    if (entity == nullptr) {
      use.is_guess |= !meaning.is_word && at > 0 && record.tokens()[at - 1].kind == TokenKind::kDot;
      continue;
    }
    use.kind = entity->kind;
    use.needs_dot = entity->kind == NameKind::kMember && entity->variable == nullptr;
    use.symbol = entity->original + 1;
    use.declaration = record.WrittenRangeOf(record.entities()[entity->original].token);
    // A prototype in a body names a global function.
    if (meaning.is_declaration && entity->parent != kAbsent && entity->kind != NameKind::kMember &&
        entity->kind != NameKind::kFunction) {
      use.function = record.RangeOf(record.entities()[entity->parent]);
    }
  }
  return uses;
}

std::vector<NameUse> UsesInDirectives(const TextScan& scan, const std::string& file,
                                      std::string_view name) {
  const auto range_of = [&](const Token& token) {
    return FileRange{file, token.span.begin, token.span.end};
  };
  std::vector<NameUse> uses;
  for (const TextScan::Directive& directive : scan.directives()) {
    for (const Token& token :
         directive.tokens.subspan(std::min<size_t>(2, directive.tokens.size()))) {
      if (token.kind != TokenKind::kIdentifier || token.name.text() != name) continue;
      const bool is_defined = directive.name() == "define" && &token == directive.Subject();
      if (is_defined || directive.TestsMacros()) {
        uses.push_back(
            {.range = range_of(token), .kind = NameKind::kMacro, .is_declaration = is_defined});
      } else if (const Token* parameter = directive.FindParameter(token.name)) {
        uses.push_back({.range = range_of(token),
                        .kind = NameKind::kMacroParameter,
                        .declaration = range_of(*parameter),
                        .is_declaration = parameter == &token,
                        .function = FileRange{file, directive.span.begin, directive.span.end}});
      }
    }
  }
  return uses;
}

std::vector<FileRange> DefinitionsOf(const ShaderIndex& index, const WrittenName& name) {
  NameRecord& record = index.record();
  std::set<FileRange> found;
  for (const Subject& subject : SubjectsOf(record, name)) {
    if (subject.macro != nullptr) found.insert(record.shader().RangeOf(subject.macro->defined_at));
    if (subject.entity != nullptr)
      found.insert(record.WrittenRangeOf(record.DefinitionOf(*subject.entity).token));
  }
  std::erase_if(found, [](const FileRange& range) { return range.file.empty(); });
  return {found.begin(), found.end()};
}

std::string_view BuiltinMeaningOf(std::string_view name, bool as_member) {
  if (name.starts_with("gl_") || name.starts_with("GL_") || name == "VULKAN" || name == "defined" ||
      name == "__LINE__" || name == "__FILE__" || name == "__VERSION__") {
    return "reserved for the language";
  }
  Arena arena;
  TypeTable types(arena);
  const Name interned = NameTable(arena).Intern(name);
  const WordKind kind = Classify(interned, types).kind;
  if (kind == WordKind::kType) return "a built-in type";
  if (kind != WordKind::kIdentifier) return "a keyword";
  return !as_member && !FindBuiltinFunction(interned).empty() ? "a built-in function" : "";
}

}  // namespace glslang_ext::indexing
