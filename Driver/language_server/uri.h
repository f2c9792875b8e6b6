#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "Driver/platform/path.h"

namespace glslang_ext::lsp {

// Nothing unless it is a `file:` URI of this machine. On Windows, `file:///c%3A/a` is `C:/a`, and
// `file://server/a` is `//server/a`.
std::optional<std::string> PathOfUri(std::string_view uri, bool is_windows = platform::kIsWindows);

// `path` is absolute.
std::string UriOfPath(std::string_view path, bool is_windows = platform::kIsWindows);

}  // namespace glslang_ext::lsp
