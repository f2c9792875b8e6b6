#include "SPIRV/analysis/type_facts.h"

namespace glslang_ext::spirv {

spv::Id DataTypeOf(const Module& module, const Instruction& variable) {
  if (variable.opcode == spv::OpUntypedVariableKHR) return variable.operand(1);
  return PointeeOf(module.Def(variable.type));
}

const Instruction& InnermostElement(const Module& module, spv::Id type) {
  const Instruction* element = &module.Def(type);
  while (IsArrayType(element->opcode)) element = &module.Def(element->operand(0));
  return *element;
}

bool IsBlock(const Module& module, spv::Id type) {
  return module.Has(type, spv::DecorationBlock) || module.Has(type, spv::DecorationBufferBlock);
}

bool EndsInRuntimeArray(const Module& module, const Instruction& type) {
  return type.opcode == spv::OpTypeStruct && !type.operands.empty() &&
         module.Def(type.operands.back()).opcode == spv::OpTypeRuntimeArray;
}

std::optional<ImageDeclaration> ImageDeclaration::Of(const Module& module, spv::Id type) {
  const Instruction* image = &module.Def(type);
  if (image->opcode == spv::OpTypeSampledImage) image = &module.Def(image->operand(0));
  if (image->opcode != spv::OpTypeImage) return std::nullopt;
  return ImageDeclaration{.component_type = image->operand(0),
                          .dim = ToEnum<spv::Dim>(image->operand(1)),
                          .is_depth = image->operand(2) == 1,
                          .is_arrayed = image->operand(3) == 1,
                          .is_multisampled = image->operand(4) == 1,
                          .is_for_sampling = image->operand(5) == 1,
                          .is_for_storage = image->operand(5) == 2,
                          .format = ToEnum<spv::ImageFormat>(image->operand(6))};
}

TypeContents::TypeContents(const Module& module)
    : module_(module), parts_(module.globals().size()) {
  for (const Instruction& type : module.globals()) {
    uint8_t& parts = parts_[type.index];
    if (IsDescriptorType(type.opcode)) {
      parts = kDescriptor;
    } else if (IsPointerType(type.opcode)) {
      if (StorageClassOf(type) != spv::StorageClassPhysicalStorageBuffer) parts = kLogicalPointer;
    } else if (IsArrayType(type.opcode)) {
      parts = PartsOf(type.operand(0));
    } else if (type.opcode == spv::OpTypeStruct) {
      for (const spv::Id member : type.operands) parts |= PartsOf(member);
      for (const AppliedDecoration& decoration : module.DecorationsOf(type.result)) {
        if (decoration.kind == spv::DecorationNonReadable) parts |= kNonReadableMember;
        if (decoration.kind == spv::DecorationNonWritable) parts |= kNonWritableMember;
      }
    }
  }
}

}  // namespace glslang_ext::spirv
