#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace glslang_ext {

enum class Command : uint8_t { kCompile, kValidate, kInspect, kRewrite, kBuild };

// `words` follow the program's name.
inline Command CommandOf(std::span<char* const> words) {
  const std::string_view first = words.empty() ? "" : words[0];
  if (first == "validate") return Command::kValidate;
  if (first == "inspect") return Command::kInspect;
  if (first == "rewrite") return Command::kRewrite;
  return first == "build" ? Command::kBuild : Command::kCompile;
}

}  // namespace glslang_ext
