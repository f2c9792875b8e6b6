#pragma once

#include <optional>
#include <string>

#include "Driver/platform/file_status.h"
#include "glslang-ext/api/include.h"

namespace glslang_ext {

// As the public one, and also says what `path` was.
std::optional<IncludedFile> ReadSourceFile(const std::string& path, platform::FileKind& kind);

}  // namespace glslang_ext
