#include "Driver/platform/threads.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cfenv>
#include <vector>

namespace glslang_ext::platform {
namespace {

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

void ResetFloatEnvironment() { std::fesetenv(FE_DFL_ENV); }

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
