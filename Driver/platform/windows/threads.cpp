#include "Driver/platform/threads.h"

#include <process.h>

#include <algorithm>
#include <cfloat>
#include <vector>

#include "Driver/platform/windows/system.h"

namespace glslang_ext::platform {
namespace {

unsigned WINAPI Call(void* work) {
  (*static_cast<std::function<void()>*>(work))();
  return 0;
}

}  // namespace

size_t CoreCount() { return std::max<size_t>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), 1); }

// With MinGW, FE_DFL_ENV resets only the x87 unit.
void ResetFloatEnvironment() {
  unsigned int control = 0;
  _controlfp_s(&control, _RC_NEAR | _DN_SAVE | _MCW_EM, _MCW_RC | _MCW_DN | _MCW_EM);
}

void RunOnThreads(size_t count, std::function<void()> work) {
  std::vector<HANDLE> others;
  while (others.size() + 1 < count) {
    const uintptr_t thread = _beginthreadex(nullptr, kStackBytes, Call, &work,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr);
    if (thread == 0) break;
    others.push_back(HandleOf(static_cast<intptr_t>(thread)));
  }
  work();
  for (const HANDLE thread : others) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
  }
}

}  // namespace glslang_ext::platform
