#pragma once

#include <cstdint>
#include <vector>

#include "glslang-ext/api/include.h"

namespace glslang_ext {

enum class SearchOrder : uint8_t {
  kGlslang,  // As IncludeFromFolders has it.
  kGlslc,  // A `"header"` beside its own includer and then in the folders; a `<header>` only there.
};

// Returns nothing if there is no such file.
using FileReader = std::function<std::optional<IncludedFile>(const std::string& path)>;

IncludeCallback SearchFolders(std::vector<std::string> folders, SearchOrder order, FileReader read);

}  // namespace glslang_ext
