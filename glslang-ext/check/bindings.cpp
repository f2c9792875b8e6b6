#include <algorithm>
#include <map>
#include <set>

#include "glslang-ext/api/heap_emulation.h"
#include "glslang-ext/check/declarations.h"

namespace glslang_ext {
namespace {

using enum Qualifier;

ResourceClass KindOf(const Variable& variable) {
  switch (variable.type->Innermost()->kind) {
    case TypeKind::kStruct:
      return variable.storage == Storage::kBuffer ? ResourceClass::kStorageBuffer
                                                  : ResourceClass::kUniformBuffer;
    case TypeKind::kSampler: return ResourceClass::kSampler;
    case TypeKind::kCombinedSampler: return ResourceClass::kCombinedSampler;
    case TypeKind::kStorageImage: return ResourceClass::kImage;
    case TypeKind::kAccelerationStructure: return ResourceClass::kAccelerationStructure;
    default: return ResourceClass::kTexture;
  }
}

uint32_t ShiftOf(const BindingShifts& options, const Variable& variable) {
  uint32_t amount = 0;
  for (const BindingShift& shift : options.shifts) {
    if (shift.kind != KindOf(variable)) continue;
    if (shift.set == variable.qualifiers.Get(kSet)) return shift.amount;
    if (!shift.set) amount = shift.amount;
  }
  return amount;
}

void ApplyOptions(const BindingShifts& options, Variable& variable) {
  Qualifiers& qualifiers = variable.qualifiers;
  if (!qualifiers.Has(kSet) && options.default_set) qualifiers.Set(kSet, *options.default_set);
  if (!qualifiers.Has(kBinding)) return;
  variable.binding_shift = ShiftOf(options, variable);
  qualifiers.Set(kBinding, qualifiers.Get(kBinding) + variable.binding_shift);
}

}  // namespace

bool LacksBinding(const Variable& variable) {
  return variable.IsBound() && !variable.Has(kBinding);
}

void MapBindings(Checker& c) {
  std::vector<bool> is_live(c.program.variable_count);
  for (const auto& [function, variable] : c.mentions)
    is_live[variable->index] = variable->IsBound();
  std::vector<Variable*> unbound;
  std::copy_if(c.globals.begin(), c.globals.end(), std::back_inserter(unbound),
               [&](const Variable* variable) { return is_live[variable->index]; });
  // glslang numbers those with a set before the others, and leaves unused ones at 0.
  std::stable_partition(unbound.begin(), unbound.end(),
                        [](const Variable* variable) { return variable->Has(kSet); });

  std::set<std::pair<uint32_t, uint32_t>> taken;
  if (c.options.auto_map_bindings && c.options.emulated_heap_set && c.program.uses_heaps) {
    for (uint32_t binding = 0; binding < kHeapBindingCount; ++binding)
      taken.emplace(*c.options.emulated_heap_set, binding);
    // Binding 0 is no place for the unused ones now.
    std::copy_if(c.globals.begin(), c.globals.end(), std::back_inserter(unbound),
                 [&](const Variable* it) { return LacksBinding(*it) && !is_live[it->index]; });
  }
  for (Variable* variable : c.globals) {
    if (!variable->IsBound()) continue;
    ApplyOptions(c.options.binding_shifts, *variable);
    if (!unbound.empty() && variable->Has(kBinding))
      taken.emplace(variable->qualifiers.Get(kSet), variable->qualifiers.Get(kBinding));
  }
  // Where the last search from a set and a shift ended, so that none passes a binding twice.
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> searches;
  for (Variable* variable : unbound) {
    const uint32_t set = variable->qualifiers.Get(kSet);
    const uint32_t shift = ShiftOf(c.options.binding_shifts, *variable);
    uint32_t& binding = searches.try_emplace({set, shift}, shift).first->second;
    while (!taken.emplace(set, binding).second) ++binding;
    variable->qualifiers.Set(kBinding, binding);
    variable->is_auto_mapped = true;
  }
}

}  // namespace glslang_ext
