#pragma once

#include <string>
#include <string_view>

#include "gtests/differential/dice.h"

// Changes that keep an input's structure, and so reach further than changes to its bytes. `donor`
// is another input, to take parts from, or the same one. Where no change applies, none is made.
namespace glslang_ext::fuzz {

std::string MutateShader(std::string_view input, std::string_view donor, test::Dice& dice);
std::string MutateModule(std::string_view input, std::string_view donor, test::Dice& dice);

}  // namespace glslang_ext::fuzz
