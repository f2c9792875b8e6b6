#include "Driver/platform/threads.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

namespace glslang_ext::platform {
namespace {

// What a main thread usually has, and so what the limits on nesting allow for. std::thread cannot
// ask for a size, and gets as little as 128 KiB on some systems.
constexpr size_t kStackBytes = size_t{8} << 20;

void* Call(void* work) {
  (*static_cast<std::function<void()>*>(work))();
  return nullptr;
}

}  // namespace

size_t CoreCount() {
#ifdef CPU_COUNT
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(sysconf(_SC_NPROCESSORS_ONLN), 1L);
}

void RunOnThreads(size_t count, std::function<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  std::vector<pthread_t> others;
  for (pthread_t thread{};
       others.size() + 1 < count && pthread_create(&thread, &attributes, Call, &work) == 0;) {
    others.push_back(thread);
  }
  pthread_attr_destroy(&attributes);
  work();
  for (const pthread_t thread : others) pthread_join(thread, nullptr);
}

}  // namespace glslang_ext::platform
