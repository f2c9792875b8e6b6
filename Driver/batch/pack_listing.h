#pragma once

#include <string>
#include <string_view>

#include "glslang-ext/api/result.h"

// What `inspect` shows of a pack.
namespace glslang_ext::batch {

constexpr std::string_view kPackStart = "GLSLPACK";

// Checks every entry and module. `pack` is aligned to 4 bytes.
Result<std::string> ListPack(std::string_view pack, bool as_json);

}  // namespace glslang_ext::batch
