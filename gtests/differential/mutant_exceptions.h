#pragma once

#include <string>
#include <vector>

#include "gtests/differential/compilers.h"

namespace glslang_ext::test {

// An entry of mutant_exceptions.txt: a kind of shader that, on purpose, only one compiler accepts.
struct MutantException {
  // `refusal` is the message of the compiler that refused, and `change` the mutated line.
  bool Covers(bool did_we_refuse, const std::string& refusal, const std::string& change) const;

  bool we_refuse = false;
  std::string refusal_pattern;
  std::string change_pattern = "^";
  std::string reason;
  TestShader sample;
};

std::vector<MutantException> ReadMutantExceptions();

}  // namespace glslang_ext::test
