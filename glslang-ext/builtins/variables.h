#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "glslang-ext/base/availability.h"
#include "glslang-ext/types/scalar.h"

namespace glslang_ext {

// Where a built-in variable is declared.
enum class BuiltinHome : uint8_t {
  kInput,
  kOutput,
  kPerVertex,     // A member of gl_PerVertex or gl_MeshPerVertexEXT.
  kPerPrimitive,  // A member of gl_MeshPerPrimitiveEXT.
};

struct BuiltinType {
  static constexpr uint8_t kUnsized = 0xff;

  Scalar scalar = Scalar::kFloat;
  uint8_t rows = 1;
  uint8_t columns = 1;
  uint8_t length = 0;  // 0 unless it is an array.
};

// An ordinary output at location 0, as far as SPIR-V is concerned.
constexpr uint32_t kPlainOutput = UINT32_MAX;

struct BuiltinVariable {
  std::string_view name;
  BuiltinHome home;
  BuiltinType type;
  uint32_t built_in;  // Its SPIR-V BuiltIn, or kPlainOutput.
  Availability availability;
  uint32_t capability = 0;  // What a use of it asks of the device; 0 for nothing.
};

struct BuiltinConstant {
  std::string_view name;
  BuiltinType type;
  int32_t values[3];
  Availability availability = kAlways;
};

// One name may have several rows, for different stages.
std::span<const BuiltinVariable> BuiltinVariables();
std::span<const BuiltinConstant> BuiltinConstants();
const BuiltinConstant* FindBuiltinConstant(std::string_view name);
// The one built-in constant that a shader may give another value.
constexpr std::string_view kEnableMicromaps = "gl_EnableOpacityMicromapEXT";
// A mask of GL_ARB_shader_ballot, which is a `uint64_t` made of the first half of this variable.
const BuiltinVariable* FindWideBallotMask(std::string_view name);
std::span<const BuiltinVariable> WideBallotMasks();

}  // namespace glslang_ext
