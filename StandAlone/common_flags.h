#pragma once

#include <algorithm>
#include <memory>

#include "Driver/include_search.h"
#include "StandAlone/flag_reader.h"
#include "StandAlone/input_files.h"

// The flags that glslang-ext and glslc-ext have alike, or that differ only in their spelling.

namespace glslang_ext {

struct CommonArguments {
  CompileOptions options;
  std::vector<std::string> include_folders;
  // Has read the files of limits, and reads for `options.include`.
  std::shared_ptr<InputFiles> files = std::make_shared<InputFiles>();
  bool is_verbose = false;
  // One line that says what is wrong with the command line; empty if nothing is.
  std::string error;
};

// Reads flags into CommonArguments, and keeps what is settled only once all of them are known.
class CommonParser {
 public:
  CommonParser(std::span<const char* const> words, CommonArguments& arguments);

  // False if `word` is none of the flags that we add to the other compilers'.
  bool ApplyOwnFlag(std::string_view word);
  static std::string HelpForOwnFlags();

  void AddPreamble(std::string_view text);
  void Define(std::string_view definition);
  void AddLimits(std::string_view text);
  void AddLimitsFile(const std::string& path);
  // False unless `name` is such as "460" or "320es".
  bool SetGlslVersion(std::string_view name);
  void SetVulkan(int minor);
  void Finish(SearchOrder order);

  FlagReader reader;
  CommonArguments& common;
  CompileOptions& options;
  std::optional<int> spirv_minor;
};

// Actions for the rows of both tables of flags. `Parser` derives from CommonParser.

template <auto kOption, auto kValue = true, typename Parser>
void SetOption(Parser& p, std::string_view) {
  p.options.*kOption = kValue;
}

template <Optimization kLevel, typename Parser>
void SetOptimization(Parser& p, std::string_view) {
  p.options.optimization = kLevel;
}

template <DebugLevel kLevel, typename Parser>
void RaiseDebugLevel(Parser& p, std::string_view) {
  p.options.debug = std::max(p.options.debug, kLevel);
}

// Of several actions, the one that its enumeration lists last is done.
template <auto kAction, typename Parser>
void Ask(Parser& p, std::string_view) {
  p.arguments.action = std::max(p.arguments.action, kAction);
}

// Whether diagnostics are coloured unless a flag says otherwise.
bool WantsColor();

// Says, under --verbose, which front end took each shader. Then prints the diagnostics.
void PrintReport(const Report& report, const CommonArguments& arguments, bool is_silent = false);

}  // namespace glslang_ext
