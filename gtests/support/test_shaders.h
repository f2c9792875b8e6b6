#pragma once

#include <string>
#include <vector>

// The shaders in Test/.
namespace glslang_ext::test {

constexpr const char* kTestShaderFolder = GLSLANG_EXT_SOURCE_DIR "/Test/";

// Other files there are to be included.
std::vector<std::string> ListTestShaders();

// The words after `// flags:`, if a line of `source` starts so.
std::vector<std::string> FlagsIn(const std::string& source);
// With a target of Vulkan 1.3, unless they name one or ask with -V for the default.
std::vector<std::string> FlagsOfTestShader(const std::string& source);

// Whether the tests are to rewrite what they would compare with.
bool IsUpdatingBaselines();

}  // namespace glslang_ext::test
