#pragma once

#include <cstdint>
#include <string_view>

#include "glslang-ext/types/scalar.h"

namespace glslang_ext {

struct ImageFormat {
  std::string_view name;
  Scalar texel;
  bool is_extended;  // Needs StorageImageExtendedFormats; ESSL lacks these.
};

// A row's index is its SPIR-V Image Format.
inline constexpr ImageFormat kImageFormats[] = {
    {"", Scalar::kFloat, false},
    {"rgba32f", Scalar::kFloat, false},
    {"rgba16f", Scalar::kFloat, false},
    {"r32f", Scalar::kFloat, false},
    {"rgba8", Scalar::kFloat, false},
    {"rgba8_snorm", Scalar::kFloat, false},
    {"rg32f", Scalar::kFloat, true},
    {"rg16f", Scalar::kFloat, true},
    {"r11f_g11f_b10f", Scalar::kFloat, true},
    {"r16f", Scalar::kFloat, true},
    {"rgba16", Scalar::kFloat, true},
    {"rgb10_a2", Scalar::kFloat, true},
    {"rg16", Scalar::kFloat, true},
    {"rg8", Scalar::kFloat, true},
    {"r16", Scalar::kFloat, true},
    {"r8", Scalar::kFloat, true},
    {"rgba16_snorm", Scalar::kFloat, true},
    {"rg16_snorm", Scalar::kFloat, true},
    {"rg8_snorm", Scalar::kFloat, true},
    {"r16_snorm", Scalar::kFloat, true},
    {"r8_snorm", Scalar::kFloat, true},
    {"rgba32i", Scalar::kInt, false},
    {"rgba16i", Scalar::kInt, false},
    {"rgba8i", Scalar::kInt, false},
    {"r32i", Scalar::kInt, false},
    {"rg32i", Scalar::kInt, true},
    {"rg16i", Scalar::kInt, true},
    {"rg8i", Scalar::kInt, true},
    {"r16i", Scalar::kInt, true},
    {"r8i", Scalar::kInt, true},
    {"rgba32ui", Scalar::kUint, false},
    {"rgba16ui", Scalar::kUint, false},
    {"rgba8ui", Scalar::kUint, false},
    {"r32ui", Scalar::kUint, false},
    {"rgb10_a2ui", Scalar::kUint, true},
    {"rg32ui", Scalar::kUint, true},
    {"rg16ui", Scalar::kUint, true},
    {"rg8ui", Scalar::kUint, true},
    {"r16ui", Scalar::kUint, true},
    {"r8ui", Scalar::kUint, true},
    {"r64ui", Scalar::kUint64, false},
    {"r64i", Scalar::kInt64, false},
};

}  // namespace glslang_ext
