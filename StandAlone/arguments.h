#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "StandAlone/common_flags.h"

namespace glslang_ext {

// What a command line in glslangValidator's style asks for.
struct Arguments : CommonArguments {
  enum class Action : uint8_t {
    kCompile,
    kPreprocess,
    kShowLimits,
    kShowBareVersion,
    kShowVersion,
    kShowHelp,
  };

  Action action = Action::kCompile;
  std::vector<std::string> inputs;
  bool reads_stdin = false;
  std::optional<Stage> stage;
  std::optional<std::string> output;
  std::optional<std::string> depfile;
  bool as_hex = false;
  std::string variable_name;  // Of the C array to write; empty for none.
  bool disassemble = false;
  bool is_quiet = false;   // About the names of the inputs.
  bool is_silent = false;  // About those and the diagnostics.
};

Arguments ParseArguments(std::span<const char* const> words);

// Whether a word among the flags names a file of limits.
bool IsLimitsFile(std::string_view word);

std::string Usage();

}  // namespace glslang_ext
