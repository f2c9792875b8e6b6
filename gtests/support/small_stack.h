#pragma once

#include <pthread.h>

#include <functional>
#include <stdexcept>

namespace glslang_ext::test {

// AddressSanitizer pads every local variable, and so makes frames several times as large.
constexpr size_t kSmallStackBytes = size_t{GLSLANG_EXT_SANITIZED ? 8 : 1} << 20;

// Engines call the library from worker threads, whose stacks are small.
inline void RunOnSmallStack(std::function<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kSmallStackBytes);
  pthread_t thread{};
  const auto run = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  const int error = pthread_create(&thread, &attributes, run, &work);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::runtime_error("cannot start a thread");
  pthread_join(thread, nullptr);
}

}  // namespace glslang_ext::test
