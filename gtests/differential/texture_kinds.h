#pragma once

#include "gtests/support/compute_job.h"

namespace glslang_ext::test {

// A texture that generated fragment shaders sample. All are 8 by 8, with mip levels.
struct TextureKind {
  bool is_shadow() const { return shape.format == Format::kDepth32f; }
  bool is_cube() const { return shape.kind == ImageKind::kCube; }
  bool is_array() const { return shape.kind == ImageKind::k2dArray; }
  int dimensions() const { return is_cube() || shape.kind == ImageKind::k3d ? 3 : 2; }

  const char* prefix;  // As in `usampler2D`.
  const char* suffix;
  ImageSpec shape;
};

constexpr TextureKind kTextureKinds[] = {
    {"", "2D", {Format::kRgba8, 8, 8, ImageKind::k2d, 1, 4}},
    {"u", "2D", {Format::kR32ui, 8, 8, ImageKind::k2d, 1, 4}},
    {"i", "2DArray", {Format::kR32i, 8, 8, ImageKind::k2dArray, 3, 4}},
    {"", "2DArray", {Format::kRgba8, 8, 8, ImageKind::k2dArray, 3, 4}},
    {"", "3D", {Format::kRgba8, 8, 8, ImageKind::k3d, 8, 4}},
    {"", "Cube", {Format::kRgba8, 8, 8, ImageKind::kCube, 6, 4}},
    {"", "2D", {Format::kDepth32f, 8, 8, ImageKind::k2d, 1, 4}},
    {"", "2DArray", {Format::kDepth32f, 8, 8, ImageKind::k2dArray, 3, 4}},
    {"", "Cube", {Format::kDepth32f, 8, 8, ImageKind::kCube, 6, 4}},
};

}  // namespace glslang_ext::test
