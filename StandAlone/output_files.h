#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "StandAlone/input_files.h"

// Wherever a path is given, "-" is the standard output. An `int` is the exit status.
namespace glslang_ext {

struct Output {
  std::string_view kind;  // "the module"
  std::string path;
  std::string bytes;
  // The input that it is made from, if the run has several. Outputs of one kind and origin may
  // share a file, as the stages under one -o do.
  std::string_view origin;
};

// An output that would replace an input, or another output.
std::optional<Failure> FindClash(std::span<const Output> outputs, const InputFiles& inputs);

// Writes none of them if there is a clash.
int WriteOutputs(std::span<const Output> outputs, const InputFiles& inputs);

// For a path that is known not to clash.
int WriteOutput(const std::string& path, std::string_view bytes);

// What was there cannot be made again, so it is replaced in the way that outlasts a power cut.
int ReplaceInput(const std::string& path, std::string_view bytes);

}  // namespace glslang_ext
