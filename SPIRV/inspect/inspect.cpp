#include "SPIRV/inspect/inspect.h"

#include <algorithm>

#include "SPIRV/analysis/module_diagnostic.h"
#include "SPIRV/inspect/bound_resources.h"
#include "SPIRV/inspect/buffer_references.h"
#include "SPIRV/inspect/constants.h"
#include "SPIRV/inspect/heap_resources.h"
#include "SPIRV/inspect/stage_interface.h"
#include "SPIRV/module/words.h"

namespace glslang_ext::spirv {
namespace {

const char* NameOfStage(spv::ExecutionModel model) {
  switch (model) {
    case spv::ExecutionModelVertex: return "vertex";
    case spv::ExecutionModelTessellationControl: return "tessellation_control";
    case spv::ExecutionModelTessellationEvaluation: return "tessellation_evaluation";
    case spv::ExecutionModelGeometry: return "geometry";
    case spv::ExecutionModelFragment: return "fragment";
    case spv::ExecutionModelGLCompute: return "compute";
    case spv::ExecutionModelKernel: return "kernel";
    case spv::ExecutionModelTaskEXT:
    case spv::ExecutionModelTaskNV: return "task";
    case spv::ExecutionModelMeshEXT:
    case spv::ExecutionModelMeshNV: return "mesh";
    case spv::ExecutionModelRayGenerationKHR: return "ray_generation";
    case spv::ExecutionModelIntersectionKHR: return "intersection";
    case spv::ExecutionModelAnyHitKHR: return "any_hit";
    case spv::ExecutionModelClosestHitKHR: return "closest_hit";
    case spv::ExecutionModelMissKHR: return "miss";
    case spv::ExecutionModelCallableKHR: return "callable";
    default: return "unknown";
  }
}

void AddRequirements(const Module& module, Reflection& reflection) {
  const uint32_t version = module.words()[kVersionWord];
  reflection.spirv_version =
      std::to_string(version >> 16 & 0xff) + "." + std::to_string(version >> 8 & 0xff);
  for (const Instruction& global : module.globals()) {
    if (global.opcode == spv::OpExtension) {
      reflection.extensions.push_back(DecodeString(global.operands));
    } else if (global.opcode == spv::OpCapability) {
      const std::string name = Spell(ToEnum<spv::Capability>(global.operand(0)));
      reflection.capabilities.push_back(name == "Unknown" ? std::to_string(global.operand(0))
                                                          : name);
    }
  }
}

// A name is copied into those of all that is made from it.
std::optional<Failure> CheckNames(const Module& module) {
  constexpr size_t kMaxNameBytes = 16384;
  for (const Instruction& it : module.instructions()) {
    const bool is_name = it.opcode == spv::OpName || it.opcode == spv::OpMemberName;
    if (!is_name) continue;
    if (DecodeString(it.operands_from(it.opcode == spv::OpName ? 1 : 2)).size() <= kMaxNameBytes)
      continue;
    return Failure{"line " + std::to_string(it.index + 1) + ": this name passes the limit of " +
                   std::to_string(kMaxNameBytes) + " bytes"};
  }
  return std::nullopt;
}

Result<EntryPoint> InspectEntryPoint(EntryPointContext& context) {
  if (!context.origins.is_complete()) return Failure{"its pointers take too many paths to follow"};
  for (const Use& use : context.uses) {
    const std::optional<Contradiction> contradiction =
        FindContradiction(context.origins, context.names, use);
    if (!contradiction) continue;
    Diagnostic warning = ModuleDiagnostic(Severity::kWarning, "suspect-module",
                                          use.instruction->index + 1, contradiction->message);
    if (!contradiction->is_tolerated) return Failure{MessageWithLine(warning)};
    context.budget.ChargeRow(warning.message.size());
    if (context.budget.is_spent()) break;
    context.warnings.push_back(std::move(warning));
  }

  EntryPoint entry_point{.name = context.declaration.name,
                         .stage = NameOfStage(context.declaration.model),
                         .spec_constants = FindSpecConstants(context),
                         .workgroup_size = FindWorkgroupSize(context)};
  AddBoundResources(context, entry_point);
  Result<std::vector<Resource>> in_heaps = FindHeapResources(context);
  if (!in_heaps) return in_heaps.failure();
  std::move(in_heaps->begin(), in_heaps->end(), std::back_inserter(entry_point.resources));
  AddStageInterface(context, entry_point);
  if (context.types.has_too_many_members()) return Failure{"a struct has too many members to list"};
  context.budget.Charge(entry_point);
  if (context.budget.is_spent()) return ListingBudget::PassedLimit();

  for (const Resource& resource : entry_point.resources) {
    if (resource.is_buffer() && resource.data) entry_point.storage_size += resource.data->size;
  }
  return entry_point;
}

}  // namespace

Result<Reflection> Inspect(std::span<const uint32_t> words, const DescriptorSizes& sizes) {
  const Result<Module> module = Module::Read(words);
  if (!module) return module.failure();
  if (const std::optional<Failure> failure = CheckNames(*module)) return *failure;

  Reflection reflection{.descriptor_sizes = sizes};
  AddRequirements(*module, reflection);
  const Names names(*module);
  ListingBudget budget(reflection.formulas);
  for (const EntryPointDeclaration& declaration : module->entry_points()) {
    EntryPointContext context(*module, declaration, names, reflection, budget);
    if (reflection.entry_points.empty())
      reflection.buffer_references = FindReferencedStructs(context);
    Result<EntryPoint> entry_point = InspectEntryPoint(context);
    if (!entry_point) {
      return Failure{"entry point `" + Printable(declaration.name) +
                     "`: " + entry_point.failure().message};
    }
    reflection.entry_points.push_back(std::move(*entry_point));
  }
  reflection.shared_parts.assign(budget.shared_parts().begin(), budget.shared_parts().end());
  return reflection;
}

}  // namespace glslang_ext::spirv
