#pragma once

#include <cstdint>

namespace glslang_ext::platform {

// From now on Ctrl-C, or a request to terminate, does not end the process but shows below. If that
// cannot be arranged, `errno` says why.
bool CatchInterrupts();
bool IsInterrupted();

// For the system to wait on: a descriptor or an event that is ready once IsInterrupted.
intptr_t HandleOfInterrupt();

}  // namespace glslang_ext::platform
