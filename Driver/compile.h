#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "glslang-ext/base/target.h"
#include "glslang-ext/preprocessor/include.h"

// Compiles GLSL in memory. Nothing here prints, exits or shares state between calls.
namespace glslang_ext {

struct Shader {
  std::string name;  // For diagnostics, and for the include callback.
  std::string text;
  Stage stage = Stage::kVertex;
};

struct CompileOptions {
  Target target;
  std::optional<LanguageVersion> version;  // Overrides `#version`.
  std::string preamble;                    // Read as if it followed `#version`.
  IncludeCallback include;
  std::string entry_point = "main";  // What the module calls the shader's `main`.
  bool auto_map_bindings = false;
  bool auto_map_locations = false;
  // Gives heap structs the `Block` that stock spirv-val demands.
  bool legacy_heap_blocks = false;
  // The stride of resource-heap arrays that state none: the larger of the image and the buffer
  // descriptor size, or else a number of bytes, or else with 0 the size of their own descriptor.
  bool unified_heap_stride = false;
  uint32_t heap_stride = 0;
  // Runs the whole validator, and not only the heap rules.
  bool validate = false;
};

enum class Outcome : uint8_t {
  kSuccess,
  kError,
  // The shader may be right, but needs something that the native front end does not implement.
  kUnsupported,
};

struct Report {
  Outcome outcome = Outcome::kError;
  std::string diagnostics;               // For people to read. A success may have warnings.
  std::vector<std::string> error_names;  // Such as "undeclared-identifier", in order.
  std::string unsupported_feature;
};

struct CompileResult : Report {
  std::vector<uint32_t> module;  // Empty unless it succeeded.
  Target target;                 // That of the options, raised if the shader needs it.
};

CompileResult Compile(Shader shader, const CompileOptions& options);

struct PreprocessResult : Report {
  std::string text;  // Empty unless it succeeded.
};

// Without `is_vulkan`, the macro `VULKAN` is undefined and any GLSL version passes.
PreprocessResult PreprocessToText(Shader shader, const CompileOptions& options, bool is_vulkan);

}  // namespace glslang_ext
