#pragma once

#include <string>

#include "gtests/support/front_end.h"

namespace glslang_ext::test {

constexpr LanguageOptions kCompute{Stage::kCompute, kVulkan13};

// The assembly of a GLSL 4.60 shader. The test fails unless it is valid and has no diagnostic.
std::string Listing(const std::string& body, const LanguageOptions& parse,
                    const spirv::EmitOptions& emit = {});

}  // namespace glslang_ext::test
