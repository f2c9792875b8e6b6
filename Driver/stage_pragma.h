#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "glslang-ext/api/result.h"
#include "glslang-ext/api/target.h"

// `#pragma shader_stage(NAME)`, by which glslc and libshaderc learn a shader's stage.
namespace glslang_ext {

// From a suffix such as "frag" or a name such as "fragment".
std::optional<Stage> StageFromName(std::string_view name);

enum class PragmaRules : uint8_t {
  kLenient,
  kStrict,  // A suffix is no name, and the first pragma comes before all code.
};

// Only the preprocessor can tell which pragmas count, so this reads its output.
Result<std::optional<Stage>> StageFromPragmas(std::string_view preprocessed, PragmaRules rules);

}  // namespace glslang_ext
