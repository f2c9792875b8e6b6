#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "SPIRV/emit/emit.h"
#include "glslang-ext/parser/parse.h"

namespace glslang_ext::test {

constexpr Target kVulkan13{.vulkan_minor = 3, .spirv_minor = 6, .is_explicit = true};

struct FrontEndResult {
  struct Finding {
    std::string name;
    int64_t line;
  };

  std::vector<Finding> findings;  // Errors and warnings.
  std::string text;               // The same with their notes, as the user sees them.
  std::vector<uint32_t> module;   // Empty after an error.
};

// Runs the native phases in this process, with nothing of the driver around them.
FrontEndResult Translate(std::string source, const LanguageOptions& parse_options,
                         spirv::EmitOptions emit_options = {});

}  // namespace glslang_ext::test
