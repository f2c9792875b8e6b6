#include "SPIRV/inspect/bound_resources.h"

#include <algorithm>
#include <unordered_map>

#include "SPIRV/inspect/classify.h"

namespace glslang_ext::spirv {
namespace {

struct VariableUses {
  Usage usage;
  spv::Id first_type = 0;  // What an untyped variable without a data type is first taken for.
};

std::optional<ResourceKind> KindOfMemory(const Module& module, const Origin& variable) {
  switch (variable.storage) {
    case spv::StorageClassUniform:
      return IsInUniformBuffer(module, variable) ? ResourceKind::kUniformBuffer
                                                 : ResourceKind::kStorageBuffer;
    case spv::StorageClassStorageBuffer: return ResourceKind::kStorageBuffer;
    case spv::StorageClassPushConstant: return ResourceKind::kPushConstant;
    case spv::StorageClassShaderRecordBufferKHR: return ResourceKind::kShaderRecord;
    case spv::StorageClassAtomicCounter:
    case spv::StorageClassTileAttachmentQCOM:
    case spv::StorageClassUniformConstant: return ResourceKind::kData;
    default: return std::nullopt;
  }
}

// An array that has a stride is data in one buffer, and not an array of descriptors.
bool IsDescriptorArray(const Module& module, spv::Id type) {
  const Instruction& element = InnermostElement(module, type);
  return IsArrayType(module.Def(type).opcode) &&
         (IsDescriptorType(element.opcode) || IsBlock(module, element.result) ||
          !module.Has(type, spv::DecorationArrayStride));
}

Resource Describe(EntryPointContext& context, const Origin& variable, ResourceKind memory_kind,
                  const VariableUses& uses) {
  const Module& module = context.module;
  const spv::Id id = variable.root->result;
  Resource resource{.name = context.names.Of(id),
                    .set = module.Find(id, spv::DecorationDescriptorSet),
                    .binding = module.Find(id, spv::DecorationBinding),
                    .input_attachment_index = module.Find(id, spv::DecorationInputAttachmentIndex),
                    .bank = module.Find(id, spv::DecorationBankNV),
                    .member_offset = module.Find(id, spv::DecorationMemberOffsetNV)};
  spv::Id type = variable.type ? variable.type : uses.first_type;
  for (; IsDescriptorArray(module, type); type = module.Def(type).operand(0)) {
    resource.dimensions.push_back({context.values.LengthOf(type)});
  }
  if (IsDescriptorType(module.Def(type).opcode)) {
    ClassifyHandle(context, type, uses.usage, DeclaredAccess().With(module, id), resource);
  } else {
    ClassifyMemory(context, memory_kind, type, uses.usage, resource);
  }
  return resource;
}

}  // namespace

void AddBoundResources(EntryPointContext& context, EntryPoint& entry_point) {
  std::unordered_map<const Instruction*, VariableUses> uses;
  for (const Use& use : context.uses) {
    VariableUses& variable = uses[use.origin->root];
    variable.usage |= use.usage;
    if (!variable.first_type) variable.first_type = PayloadOf(*use.origin, use.data_type);
  }

  for (const Origin& variable : context.origins.all()) {
    if (variable.step != Origin::Step::kVariable || variable.heap != HeapKind::kNone) continue;
    const std::optional<ResourceKind> kind = KindOfMemory(context.module, variable);
    if (!kind || !context.reach.ids.contains(variable.root->result)) continue;
    std::vector<Resource>& list = kind == ResourceKind::kPushConstant   ? entry_point.push_constants
                                  : kind == ResourceKind::kShaderRecord ? entry_point.shader_records
                                                                        : entry_point.resources;
    list.push_back(Describe(context, variable, *kind, uses[variable.root]));
    context.budget.Charge(list.back());
    if (context.budget.is_spent()) return;
  }
  std::stable_sort(entry_point.resources.begin(), entry_point.resources.end(),
                   [](const Resource& a, const Resource& b) {
                     return std::pair(a.set, a.binding) < std::pair(b.set, b.binding);
                   });
}

}  // namespace glslang_ext::spirv
