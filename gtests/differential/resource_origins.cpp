#include "gtests/differential/resource_origins.h"

namespace glslang_ext::test {
namespace {

using spirv::Instruction;
using spirv::Module;
using Origins = std::vector<ResourceOrigin>;

Origins Decorated(Origins origins, const Module& module, spv::Id id,
                  uint32_t member = spirv::kNoMember) {
  for (const spirv::AppliedDecoration& decoration : module.DecorationsOf(id)) {
    if (decoration.member != member) continue;
    for (ResourceOrigin& origin : origins) origin.decorations.insert(decoration.kind);
  }
  return origins;
}

// A block goes by its type's name, since it may have no other.
ResourceOrigin OriginAt(const Module& module, const Instruction& pointer) {
  spv::Id type = module.Def(pointer.type).operand(1);
  while (spirv::IsArrayType(module.Def(type).opcode)) type = module.Def(type).operand(0);
  const bool is_block =
      module.Has(type, spv::DecorationBlock) || module.Has(type, spv::DecorationBufferBlock);
  return {module.NameOf(is_block ? type : pointer.result), is_block};
}

Origins OriginsOfChain(const Module& module, const spirv::AccessChain& chain) {
  Origins origins = ResourceOriginsOf(module, chain.base);
  if (origins.empty()) return origins;
  spv::Id type = module.TypeOf(chain.base).operand(1);
  for (const spv::Id index : chain.indices) {
    const bool is_struct = module.Def(type).opcode == spv::OpTypeStruct;
    const uint32_t part = is_struct ? module.ConstantValue(index).value() : 0;
    if (is_struct) {
      origins = Decorated(std::move(origins), module, type, part);
      for (ResourceOrigin& origin : origins) {
        if (std::exchange(origin.is_whole_block, false))
          origin.name += '.' + module.NameOf(type, part);
      }
    }
    type = module.Def(type).operand(part);
  }
  return origins;
}

Origins OriginsOfParameter(const Module& module, const Instruction& parameter) {
  uint32_t position = 0;
  const Instruction* function = &parameter;
  for (; function->opcode != spv::OpFunction; --function) ++position;
  Origins origins;
  for (const Instruction& call : module.instructions()) {
    if (call.opcode != spv::OpFunctionCall || call.operand(0) != function->result) continue;
    const Origins passed = ResourceOriginsOf(module, call.operand(position));
    origins.insert(origins.end(), passed.begin(), passed.end());
  }
  return Decorated(std::move(origins), module, parameter.result);
}

}  // namespace

Origins ResourceOriginsOf(const Module& module, spv::Id id) {
  const Instruction& source = module.Def(id);
  if (spirv::IsAccessChain(source.opcode))
    return OriginsOfChain(module, spirv::AccessChain(source));
  const Instruction& type = module.Def(source.type);
  const uint32_t storage = type.opcode == spv::OpTypePointer ? type.operand(0) : UINT32_MAX;
  if (storage == spv::StorageClassFunction || storage == spv::StorageClassPrivate) return {};
  if (storage == spv::StorageClassPhysicalStorageBuffer) return {OriginAt(module, source)};
  switch (source.opcode) {
    case spv::OpVariable: return Decorated({OriginAt(module, source)}, module, id);
    case spv::OpFunctionParameter: return OriginsOfParameter(module, source);
    case spv::OpLoad:
    case spv::OpCopyObject:
    case spv::OpImage:
    case spv::OpSampledImage:
    case spv::OpImageTexelPointer: return ResourceOriginsOf(module, source.operand(0));
    default: return {};
  }
}

}  // namespace glslang_ext::test
