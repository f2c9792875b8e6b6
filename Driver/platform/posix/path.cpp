#include "Driver/platform/path.h"

#include "glslang-ext/base/text.h"

namespace glslang_ext::platform {

std::string PortablePath(std::string_view path) { return std::string(path); }

std::string CaseFoldedPath(std::string_view path) {
  std::string folded(path);
  if (kNamesIgnoreCase) std::transform(path.begin(), path.end(), folded.begin(), UpperCase);
  return folded;
}

bool IsAllowedFileName(std::string_view) { return true; }

}  // namespace glslang_ext::platform
