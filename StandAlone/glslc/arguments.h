#pragma once

#include "StandAlone/common_flags.h"

namespace glslang_ext::glslc {

struct Input {
  std::string path;
  std::optional<Stage> stage;  // From the last -fshader-stage before it.
};

// What a command line in glslc's style asks for.
struct GlslcArguments : CommonArguments {
  // Where several are asked for, the latest here is done.
  enum class Action : uint8_t {
    kLink,
    kCompile,
    kDisassemble,
    kPreprocess,
    kListDependencies,
    kShowLimits,
    kShowVersion,
    kShowHelp,
  };
  enum class Format : uint8_t { kBinary, kNumbers, kInitializer };

  Action action = Action::kLink;
  std::vector<Input> inputs;
  std::optional<std::string> output;
  Format format = Format::kBinary;
  bool writes_depfile = false;
  std::optional<std::string> depfile;
  std::optional<std::string> depfile_target;
};

GlslcArguments ParseArguments(std::span<const char* const> words);

std::string Usage();

}  // namespace glslang_ext::glslc
