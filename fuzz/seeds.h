#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace glslang_ext::fuzz {

// A target's first inputs, made from the project's tests, examples and manual.
std::vector<std::string> SeedsFor(std::string_view target);

}  // namespace glslang_ext::fuzz
