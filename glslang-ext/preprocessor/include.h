#pragma once

// Installed for programs that include it by this name.
#include "glslang-ext/api/include.h"
