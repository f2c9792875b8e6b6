#pragma once

#include <vector>

#include "SPIRV/analysis/names.h"
#include "SPIRV/analysis/origins.h"
#include "SPIRV/analysis/reach.h"
#include "SPIRV/analysis/uses.h"
#include "SPIRV/analysis/values.h"
#include "SPIRV/inspect/data_types.h"
#include "SPIRV/inspect/listing_budget.h"

namespace glslang_ext::spirv {

// The analyses of one entry point, which the parts of the inspector share.
struct EntryPointContext {
  EntryPointContext(const Module& whole_module, const EntryPointDeclaration& entry_point,
                    const Names& module_names, Reflection& reflection, ListingBudget& module_budget)
      : module(whole_module),
        declaration(entry_point),
        names(module_names),
        sizes(reflection.descriptor_sizes),
        formulas(reflection.formulas),
        warnings(reflection.warnings),
        budget(module_budget),
        reach(Reach::Of(module, declaration)),
        origins(module, reach.functions),
        uses(FindUses(origins)),
        values(origins, names, sizes, formulas),
        types(module, names, values) {}

  const Module& module;
  const EntryPointDeclaration& declaration;
  const Names& names;
  const DescriptorSizes& sizes;
  Formulas& formulas;
  std::vector<Diagnostic>& warnings;
  ListingBudget& budget;
  const Reach reach;
  const PointerOrigins origins;
  const std::vector<Use> uses;
  Values values;
  DataTypes types;
};

}  // namespace glslang_ext::spirv
