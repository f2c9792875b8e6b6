#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

// `@FILE` on a command line stands for the words in FILE.
namespace glslang_ext {

// Calls `run` with the words expanded. Returns its exit status, or that of a failure to read them.
int WithResponseFiles(std::span<const char* const> words,
                      const std::function<int(std::span<const char* const>)>& run);

// The paths of those that this process has read. They are inputs, which no output may replace.
const std::vector<std::string>& ResponseFiles();

}  // namespace glslang_ext
