#pragma once

#include <string>
#include <vector>

#include "gtests/differential/compilers.h"

namespace glslang_ext::test {

struct NamedShader {
  std::string name;  // As "coherent / reference / parameter / Vulkan model".
  TestShader shader;
  // Unless `property` is empty, the specifications demand it of each access to `resource`.
  std::string resource;
  std::string property;
};

// Each qualifier, sent along each path, to each kind of operation that it bears on.
std::vector<NamedShader> QualifierShaders();

}  // namespace glslang_ext::test
