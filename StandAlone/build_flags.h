#pragma once

#include <string>
#include <vector>

#include "Driver/batch/manifest.h"

namespace glslang_ext {

// Reads each shader's flags as a single compile would: `-V`, then the manifest's, the shader's own
// and `from_command_line`. A failure starts with the place of the list that is at fault.
Result<std::vector<batch::ShaderSet>> ApplyFlags(const batch::Manifest& manifest,
                                                 const batch::FlagList& from_command_line);

}  // namespace glslang_ext
