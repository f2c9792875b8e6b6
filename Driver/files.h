#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "glslang-ext/preprocessor/include.h"

namespace glslang_ext {

// Nothing on failure, and then `errno` says why. Stops once the text is too long to compile, so
// that an endless device ends in the compiler's own message.
std::optional<IncludedFile> ReadSourceFile(const std::string& path);

// Looks for a `"header"` beside each of its includers, from the nearest, and then in `folders` from
// the first; for a `<header>`, in `folders` first.
IncludeCallback IncludeFromFolders(std::vector<std::string> folders);

// Replaces a file whole or not at all. A device or pipe is just written to. False on failure, and
// then `errno` says why.
bool WriteFile(const std::string& path, std::string_view bytes);

}  // namespace glslang_ext
