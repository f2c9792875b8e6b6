#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace glslang_ext {

struct IncludeRequest {
  std::string_view header;  // As written, without quotes or brackets.
  bool is_system;           // It was in angle brackets.
  // The names of the file that asks, of the one that included it, and so on up to the shader.
  // `#line` does not change them.
  std::span<const std::string_view> includers;
};

struct IncludedFile {
  std::string name;  // For diagnostics, and for `includers`.
  std::string text;
  // Equal for every way to reach one file, so that `#pragma once` knows it. If empty, the name.
  std::string identity;
};

// Returns nothing if there is no such file.
using IncludeCallback = std::function<std::optional<IncludedFile>(const IncludeRequest&)>;

}  // namespace glslang_ext
