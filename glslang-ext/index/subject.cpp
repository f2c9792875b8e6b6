#include "glslang-ext/index/subject.h"

namespace glslang_ext::indexing {

std::vector<Subject> SubjectsOf(NameRecord& record, const WrittenName& name) {
  const Name interned = record.Intern(name.text);
  PreprocessedShader& shader = record.shader();
  std::vector<Subject> subjects;
  const Macro* any_macro = nullptr;
  for (const MacroChange& change : shader.macro_changes()) {
    if (change.name != interned) continue;
    if (change.macro != nullptr) any_macro = change.macro;
    if (any_macro != nullptr && shader.RangeOf(change.span) == name.range) return {{any_macro}};
  }
  for (const MacroUse& use : shader.stream().provenance.macro_uses) {
    if (use.name == interned && record.WrittenRangeOf(use) == name.range)
      subjects.push_back({use.macro, &use});
  }
  const std::vector<Token>& tokens = record.tokens();
  for (uint32_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].name == interned && record.WrittenRangeOf(at) == name.range)
      subjects.push_back({.token = at, .entity = record.EntityAt(at)});
  }
  if (!subjects.empty()) return subjects;

  for (const MacroChange* change : record.MacrosAtFocus()) {
    if (change->name == interned) any_macro = change->macro;
  }
  if (any_macro != nullptr) return {{any_macro}};
  if (name.follows_dot) return {};
  return {{.entity = record.EntityOf(record.checker().symbols.Find(interned), interned)}};
}

}  // namespace glslang_ext::indexing
