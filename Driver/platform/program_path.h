#pragma once

#include <string>

namespace glslang_ext::platform {

// Of the running program. Empty if that is not known.
std::string ProgramPath();

// `relative`, counted from the folder of the running program. Empty if that is not known.
std::string PathBesideProgram(const std::string& relative);

}  // namespace glslang_ext::platform
