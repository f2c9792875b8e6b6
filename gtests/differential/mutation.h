#pragma once

#include <string>

#include "gtests/differential/compilers.h"
#include "gtests/differential/dice.h"

namespace glslang_ext::test {

struct Mutant {
  TestShader shader;
  std::string change;  // For people to read.
};

// `seed` with one small change, which may or may not leave it valid.
Mutant Mutate(const TestShader& seed, Dice& dice, bool may_empty_main);

}  // namespace glslang_ext::test
