#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace glslang_ext::platform {

enum class Replacement : uint8_t {
  kDurable,  // A power cut leaves the old bytes or the new.
  kQuick,    // By Folder::SwapIntoPlace, for what can be made again.
};

// Replaces a file whole or not at all, and keeps its permissions and any link to it. A device or
// pipe is just written to. On failure, `errno` says why.
bool WriteWholeFile(const std::string& path, std::string_view bytes, Replacement replacement);

}  // namespace glslang_ext::platform
