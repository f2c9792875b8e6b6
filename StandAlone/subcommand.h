#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glslang-ext/api/result.h"

// What the subcommands share. They read their flags through options.h, because a library with
// static initialisers, such as CLI11, would slow the start of every compile.

namespace glslang_ext {

struct Flag {
  // Sets `is_given`.
  static Flag Switch(const char* name, const char* help, bool& is_given);
  // Takes any value, and keeps it in `text`.
  static Flag Text(const char* name, const char* value_name, const char* help, std::string& text,
                   char letter = 0);
  // The same for the path of a file or folder.
  static Flag Path(const char* name, const char* value_name, const char* help, std::string& path,
                   char letter = 0);

  const char* name;
  const char* value_name;  // Null if it takes no value.
  const char* help;
  std::function<bool(std::string_view value)> take;  // False if the value will not do.
  char letter = 0;
};

// Passes the flag on to the compiler, as `-Xvalue` if `is_attached` and else as two words.
Flag ForCompiler(Flag flag, bool is_attached, std::vector<std::string>& words);

struct Subcommand {
  const char* name;
  const char* synopsis;
  const char* summary;
  std::vector<Flag> flags;
  // Gets the one word that is not a flag, as a path, if there is one, and returns the exit status.
  std::function<int(const std::optional<std::string>& input)> run;
};

// Handles --help and a faulty command line, or else runs the subcommand.
int Run(const Subcommand& subcommand, std::span<const char* const> args);

// Prints the message, and returns the exit status of a failure.
int ReportFailure(std::string_view message);
// A run is no worse for a message that cannot be written.
void PrintMessage(std::string_view text);
// These return the exit status.
int PrintOutput(std::string_view text);
int PrintOutputOrFailure(const Result<std::string>& text);

std::optional<uint32_t> ParseNumber(std::string_view digits, int base = 10);
// For a run that writes no file. "-" is the standard input.
Result<std::string> ReadInput(const std::string& path);

}  // namespace glslang_ext
