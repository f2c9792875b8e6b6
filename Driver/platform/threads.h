#pragma once

#include <cstddef>
#include <functional>

namespace glslang_ext::platform {

// Of those that this process may use.
size_t CoreCount();

// Calls `work` on `count` threads, of which the caller's is one, and waits for them all. If the
// system has no more threads to give, fewer do.
void RunOnThreads(size_t count, std::function<void()> work);

}  // namespace glslang_ext::platform
