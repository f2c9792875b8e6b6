#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "glslang-ext/api/include.h"
#include "glslang-ext/api/target.h"

// For callers whose shaders are files.
namespace glslang_ext {

// As in file names and after `-S`: "vert".
std::string_view StageSuffix(Stage stage);

// In upper or lower case.
std::optional<Stage> StageFromSuffix(std::string_view suffix);

// From `name.stage` or `name.stage.glsl`.
std::optional<Stage> StageFromFileName(std::string_view path);

constexpr size_t kMaxFileBytes = size_t{64} << 20;

// Nothing on failure, and then `errno` says why. Stops once it has more than kMaxFileBytes, so that
// an endless device ends in a message.
std::optional<IncludedFile> ReadSourceFile(const std::string& path);

// Looks for a `"header"` beside each of its includers, from the nearest, and then in `folders` from
// the first; for a `<header>`, in `folders` first.
IncludeCallback IncludeFromFolders(std::vector<std::string> folders);

// With the working folder before it, unless it is absolute or a name such as `<command line>`.
std::string AbsolutePath(const std::string& path);

// Replaces a file whole or not at all. A device or pipe is just written to. False on failure, and
// then `errno` says why.
bool WriteFile(const std::string& path, std::string_view bytes);

}  // namespace glslang_ext
