#pragma once

#include "StandAlone/common_flags.h"

// The flags of glslangValidator that are passed on to glslang as they are.

namespace glslang_ext {

// False if `word` is none of them.
bool ApplyFlagForGlslang(std::string_view word, CommonParser& parser);

std::string HelpForGlslangFlags();

}  // namespace glslang_ext
