#pragma once

namespace glslang_ext {

// It has the version, so that a worker of another release refuses it.
constexpr const char* kWorkerArgument = "--worker-for-" GLSLANG_EXT_VERSION;

// Answers the IsolatedTools of the parent process until it hangs up. Returns the exit status.
int RunWorker();

}  // namespace glslang_ext
