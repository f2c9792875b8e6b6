#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "SPIRV/module/module.h"

// Questions about the types of a module.

namespace glslang_ext::spirv {

// 0 unless `pointer_type` is a typed pointer.
inline spv::Id PointeeOf(const Instruction& pointer_type) {
  return pointer_type.opcode == spv::OpTypePointer ? pointer_type.operand(1) : 0;
}
// Nothing unless `type` is a pointer.
inline std::optional<spv::StorageClass> StorageClassOf(const Instruction& type) {
  if (!IsPointerType(type.opcode)) return std::nullopt;
  return ToEnum<spv::StorageClass>(type.operand(0));
}
// 0 for an untyped variable without a data type, such as a heap.
spv::Id DataTypeOf(const Module& module, const Instruction& variable);
// What is left of `type` without the arrays around it.
const Instruction& InnermostElement(const Module& module, spv::Id type);
// Whether `type` is decorated Block or BufferBlock.
bool IsBlock(const Module& module, spv::Id type);
bool EndsInRuntimeArray(const Module& module, const Instruction& type);

// The operands of OpTypeImage, or of the image in an OpTypeSampledImage.
struct ImageDeclaration {
  static std::optional<ImageDeclaration> Of(const Module& module, spv::Id type);

  spv::Id component_type;
  spv::Dim dim;
  bool is_depth;
  bool is_arrayed;
  bool is_multisampled;
  bool is_for_sampling;  // Sampled = 1.
  bool is_for_storage;   // Sampled = 2.
  spv::ImageFormat format;
};

// What each type is or has in it at any depth, not counting what its pointers point at.
class TypeContents {
 public:
  enum Part : uint8_t {
    kDescriptor = 1,
    kLogicalPointer = 2,
    kNonReadableMember = 4,
    kNonWritableMember = 8,
  };

  explicit TypeContents(const Module& module);

  // Whether `type` has any of `parts`.
  bool Has(spv::Id type, int parts) const { return (PartsOf(type) & parts) != 0; }

 private:
  uint8_t PartsOf(spv::Id type) const {
    const Instruction& definition = module_.Def(type);
    return definition.result && definition.index < parts_.size() ? parts_[definition.index] : 0;
  }

  const Module& module_;
  std::vector<uint8_t> parts_;  // By the index of the instruction.
};

}  // namespace glslang_ext::spirv
