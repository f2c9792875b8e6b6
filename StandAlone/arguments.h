#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "Driver/compile.h"

namespace glslang_ext {

// What a command line in glslangValidator's style asks for.
struct Arguments {
  enum class Action : uint8_t { kCompile, kPreprocess, kShowHelp, kShowVersion };

  Action action = Action::kCompile;
  CompileOptions options;
  std::vector<std::string> inputs;
  std::optional<Stage> stage;
  std::optional<std::string> output;
  bool is_vulkan = false;
  bool disassemble = false;
  bool quiet = false;

  // One line that says what is wrong with the command line; empty if nothing is.
  std::string error;
};

Arguments ParseArguments(std::span<const char* const> words);

std::string Usage();

}  // namespace glslang_ext
