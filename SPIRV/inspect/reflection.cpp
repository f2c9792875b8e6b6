#include "SPIRV/inspect/reflection.h"

#include "SPIRV/analysis/formula_text.h"

namespace glslang_ext::spirv {

std::string Reflection::TextOf(Formula formula) const {
  return ToString(formulas, formula, shared_parts);
}

std::optional<DataMember> FindRuntimeArray(const DataType& data) {
  if (data.kind == DataType::Kind::kRuntimeArray) {
    return DataMember{"value", 0, std::make_shared<const DataType>(data)};
  }
  if (data.members.empty() || data.members.back().type->kind != DataType::Kind::kRuntimeArray) {
    return std::nullopt;
  }
  return data.members.back();
}

std::string_view ToString(ResourceKind kind) {
  switch (kind) {
    case ResourceKind::kUniformBuffer: return "uniform_buffer";
    case ResourceKind::kStorageBuffer: return "storage_buffer";
    case ResourceKind::kSampledImage: return "sampled_image";
    case ResourceKind::kStorageImage: return "storage_image";
    case ResourceKind::kCombinedImageSampler: return "combined_image_sampler";
    case ResourceKind::kUniformTexelBuffer: return "uniform_texel_buffer";
    case ResourceKind::kStorageTexelBuffer: return "storage_texel_buffer";
    case ResourceKind::kInputAttachment: return "input_attachment";
    case ResourceKind::kSampler: return "sampler";
    case ResourceKind::kAccelerationStructure: return "acceleration_structure";
    case ResourceKind::kTensor: return "tensor";
    case ResourceKind::kData: return "data";
    case ResourceKind::kPushConstant: return "push_constant";
    case ResourceKind::kShaderRecord: return "shader_record";
  }
  return {};
}

std::string_view AccessOf(const Resource& resource) {
  if (resource.is_read) return resource.is_written ? "read_write" : "read";
  return resource.is_written ? "write" : "none";
}

}  // namespace glslang_ext::spirv
