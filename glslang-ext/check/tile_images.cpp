#include <algorithm>

#include "glslang-ext/check/declarations.h"
#include "glslang-ext/check/limits.h"

// GL_EXT_shader_tile_image.
namespace glslang_ext {
namespace {

using enum Qualifier;

uint64_t CountOf(const Type* type) {
  return type->IsArray() ? type->length.value * CountOf(type->element) : 1;
}

// Of tile images and fragment outputs, each of whose elements has one location.
bool ShareLocation(const Variable& a, const Variable& b) {
  const auto starts_before_end = [](const Variable& x, const Variable& y) {
    return x.qualifiers.Get(kLocation) < y.qualifiers.Get(kLocation) + CountOf(y.type);
  };
  return a.Has(kLocation) && b.Has(kLocation) && starts_before_end(a, b) && starts_before_end(b, a);
}

}  // namespace

bool CheckTileImage(Checker& c, const WrittenQualifiers& written, const Variable& variable) {
  if (!variable.type->Innermost()->Is(TypeKind::kAttachment)) {
    return c.Error(variable.span, "type-not-allowed", "`{}` cannot be `{}`, as it is `{}`",
                   variable.ShownName(), kTileImage, variable.type);
  }
  if (!CheckQualifiers(c, written, kPrecisions | QualifierSet{kTileImage, kLocation},
                       "a tile image") ||
      !CheckSizes(c, {variable.name, variable.span, variable.type}, false))
    return false;
  if (!written.Has(kLocation))
    return c.Error(variable.span, "missing-location", "`{}` needs `layout(location = ...)`",
                   variable.name);
  const uint64_t count = std::min<uint64_t>(variable.type->flat_size, UINT32_MAX);
  if (!c.WithinLimit(variable.span, written.Get(kLocation) + count - 1,
                     c.Limit("MaxDrawBuffers", kMaxDrawBuffers) - 1, "this location"))
    return false;
  for (const Variable* other : c.globals) {
    if (other->storage == Storage::kTileImage && !other->type->IsError() &&
        ShareLocation(variable, *other)) {
      return c.Error(variable.span, "location-overlap", "`{}` and `{}` overlap at location {}",
                     variable.name, other->name,
                     std::max(written.Get(kLocation), other->qualifiers.Get(kLocation)));
    }
  }
  return true;
}

void CheckTileImagesAgainstOutputs(Checker& c) {
  for (const Variable* image : c.globals) {
    if (image->storage != Storage::kTileImage) continue;
    const Scalar texel = image->type->Innermost()->scalar;
    for (const Variable* output : c.globals) {
      if (output->storage == Storage::kOutput && ShareLocation(*image, *output) &&
          RowOf(output->type->Innermost()->scalar).number_class != RowOf(texel).number_class) {
        c.Error(image->span, "attachment-type-mismatch",
                "`{}` is `{}`, but the output `{}` at its location is `{}`", image->name,
                image->type, output->name, output->type);
      }
    }
  }
}

}  // namespace glslang_ext
