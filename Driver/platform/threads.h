#pragma once

#include <cstddef>
#include <functional>

namespace glslang_ext::platform {

// What a main thread usually has, and so what the limits on nesting allow for. std::thread cannot
// ask for a size, and gets as little as 128 KiB on some systems.
constexpr size_t kStackBytes = size_t{8} << 20;

// Of those that this process may use.
size_t CoreCount();

// Of the calling thread: it rounds to nearest, keeps denormals and does not trap.
void ResetFloatEnvironment();

// Calls `work` on `count` threads, of which the caller's is one, and waits for them all. If the
// system has no more threads to give, fewer do.
void RunOnThreads(size_t count, std::function<void()> work);

}  // namespace glslang_ext::platform
