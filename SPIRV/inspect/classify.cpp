#include "SPIRV/inspect/classify.h"

namespace glslang_ext::spirv {
namespace {

bool IsStorageImage(const ImageDeclaration& image, const Usage& usage) {
  if (usage.reads || usage.writes) return !usage.samples;
  return image.is_for_storage || image.format != spv::ImageFormatUnknown;
}

ResourceKind KindOfHandle(const Module& module, spv::Id type, const Usage& usage) {
  const spv::Op opcode = module.Def(type).opcode;
  if (opcode == spv::OpTypeSampler) return ResourceKind::kSampler;
  if (opcode == spv::OpTypeTensorARM) return ResourceKind::kTensor;
  const std::optional<ImageDeclaration> image = ImageDeclaration::Of(module, type);
  if (!image) return ResourceKind::kAccelerationStructure;

  if (image->dim == spv::DimSubpassData) return ResourceKind::kInputAttachment;
  const bool is_combined = opcode == spv::OpTypeSampledImage;
  const bool is_storage = !is_combined && IsStorageImage(*image, usage);
  if (image->dim == spv::DimBuffer) {
    return is_storage ? ResourceKind::kStorageTexelBuffer : ResourceKind::kUniformTexelBuffer;
  }
  if (is_combined) return ResourceKind::kCombinedImageSampler;
  return is_storage ? ResourceKind::kStorageImage : ResourceKind::kSampledImage;
}

void SetAccess(const Usage& usage, Resource& resource) {
  resource.is_read = usage.reads;
  resource.is_written = usage.writes;
  resource.is_atomic = usage.is_atomic;
  resource.is_compared = usage.compares;
}

}  // namespace

DeclaredAccess DeclaredAccess::With(const Module& module, spv::Id id, uint32_t member) const {
  return {may_read && !module.Has(id, spv::DecorationNonReadable, member),
          may_write && !module.Has(id, spv::DecorationNonWritable, member)};
}

void ClassifyHandle(EntryPointContext& context, spv::Id type, const Usage& usage,
                    DeclaredAccess declared, Resource& resource) {
  resource.kind = KindOfHandle(context.module, type, usage);
  resource.type = context.types.Of(type)->name;
  SetAccess(usage, resource);
  if (!usage.reads && !usage.writes) {
    const bool is_storage = resource.kind == ResourceKind::kStorageImage ||
                            resource.kind == ResourceKind::kStorageTexelBuffer ||
                            resource.kind == ResourceKind::kTensor;
    resource.is_read = !is_storage || declared.may_read;
    resource.is_written = is_storage && declared.may_write;
  }
  const std::optional<ImageDeclaration> image = ImageDeclaration::Of(context.module, type);
  if (image && image->format != spv::ImageFormatUnknown) resource.format = Spell(image->format);
}

void ClassifyMemory(EntryPointContext& context, ResourceKind kind, spv::Id data_type,
                    const Usage& usage, Resource& resource, MatrixLayout matrices) {
  resource.kind = kind;
  SetAccess(usage, resource);
  if (!data_type) return;
  resource.data = context.types.Of(data_type, matrices);
  resource.type = resource.data->name;
}

spv::Id PayloadOf(const Origin& origin, spv::Id otherwise) {
  spv::Id payload = otherwise;
  for (const Origin* at = &origin; at && at->buffer_data == origin.buffer_data; at = at->parent) {
    if (at->type) payload = at->type;
  }
  return payload;
}

}  // namespace glslang_ext::spirv
