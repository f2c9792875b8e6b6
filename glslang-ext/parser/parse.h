#pragma once

#include <optional>

#include "glslang-ext/ast/program.h"
#include "glslang-ext/base/context.h"
#include "glslang-ext/base/target.h"
#include "glslang-ext/preprocessor/preprocessor.h"

namespace glslang_ext {

enum class ResourceKind : uint8_t {
  kSampler,
  kTexture,
  kCombinedSampler,
  kImage,
  kUniformBuffer,
  kStorageBuffer,
  kAccelerationStructure
};

// Added to the binding of each resource of a kind. One for the resource's set wins over one for
// all.
struct BindingShift {
  ResourceKind kind;
  uint32_t amount = 0;
  std::optional<uint32_t> set;
};

struct BindingShifts {
  std::span<const BindingShift> shifts;
  std::optional<uint32_t> default_set;  // Of the resources that state none.
};

// Replaces a default. It is named as in glslang's `.conf` files: "MaxComputeWorkGroupSizeX".
struct ResourceLimit {
  std::string_view name;
  int value = 0;
};

struct ParseOptions {
  Stage stage = Stage::kVertex;
  Target target;
  bool auto_map_bindings = false;
  bool auto_map_locations = false;
  std::string_view source_entry_point = "main";
  BindingShifts binding_shifts;
  std::span<const ResourceLimit> limits;
};

// Parses and checks a shader. The program points into `context`; there is none after any error.
std::optional<Program> Parse(const TokenStream& stream, const ParseOptions& options,
                             Context& context);

}  // namespace glslang_ext
