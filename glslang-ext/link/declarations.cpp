#include "glslang-ext/link/declarations.h"

#include "glslang-ext/types/layout.h"

namespace glslang_ext {

using enum Qualifier;

std::optional<DeclaredName> FindVarying(const Program& program, Storage storage, uint32_t location,
                                        uint32_t component) {
  for (const Variable* variable : program.globals) {
    if (variable->storage != storage) continue;
    const Type* type = variable->is_arrayed ? variable->type->element : variable->type;
    const std::string name(variable->name.text());
    uint64_t next = variable->qualifiers.Get(kLocation);
    if (!type->IsStruct() && variable->Has(kLocation) && next == location &&
        variable->qualifiers.Get(kComponent) == component)
      return DeclaredName{name, variable->span};
    for (const Member& member : type->members) {
      const Qualifiers& own = member.qualifiers;
      if (!own.Has(kLocation) && !variable->Has(kLocation)) break;
      if (own.Has(kLocation)) next = own.Get(kLocation);
      if (next == location && own.Get(kComponent) == component) {
        return DeclaredName{(name.empty() ? "" : name + '.').append(member.name.text()),
                            type->block != nullptr ? member.span : variable->span};
      }
      next += LocationCount(member.type);
    }
  }
  return std::nullopt;
}

std::optional<DeclaredName> FindResource(const Program& program, uint32_t set, uint32_t binding,
                                         std::string_view name) {
  const Variable* found = nullptr;
  for (const Variable* variable : program.globals) {
    const Qualifiers& qualifiers = variable->qualifiers;
    if (!variable->IsBound() || qualifiers.Get(kSet) != set || qualifiers.Get(kBinding) != binding)
      continue;
    if (found == nullptr || variable->ShownName().text() == name) found = variable;
  }
  if (found == nullptr) return std::nullopt;
  return DeclaredName{std::string(found->ShownName().text()), found->span};
}

}  // namespace glslang_ext
