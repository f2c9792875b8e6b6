#pragma once

#include <span>
#include <string_view>

namespace glslang_ext {

// It has the version, so that a worker of another release refuses it.
constexpr const char* kWorkerArgument = "--worker-for-" GLSLANG_EXT_VERSION;

// Answers the IsolatedTools of the parent process until it hangs up. Returns the exit status.
int RunWorker();

inline bool AsksForWorker(std::span<const char* const> words) {
  return words.size() == 1 && std::string_view(words[0]) == kWorkerArgument;
}

}  // namespace glslang_ext
