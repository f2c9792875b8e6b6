#include "Driver/platform/interrupt.h"

#include <atomic>

#include "Driver/platform/windows/system.h"

namespace glslang_ext::platform {
namespace {

std::atomic<bool> is_interrupted = false;
HANDLE interrupt_event = nullptr;

BOOL WINAPI NoteInterrupt(DWORD kind) {
  if (kind != CTRL_C_EVENT && kind != CTRL_BREAK_EVENT) return FALSE;
  is_interrupted = true;
  return SetEvent(interrupt_event);
}

}  // namespace

bool CatchInterrupts() {
  interrupt_event = CreateEventW(nullptr, TRUE, FALSE, nullptr);
  return (interrupt_event && SetConsoleCtrlHandler(NoteInterrupt, TRUE)) || Fail();
}

bool IsInterrupted() { return is_interrupted; }

intptr_t HandleOfInterrupt() { return reinterpret_cast<intptr_t>(interrupt_event); }

}  // namespace glslang_ext::platform
