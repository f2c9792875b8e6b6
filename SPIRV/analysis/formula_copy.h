#pragma once

#include <map>
#include <span>

#include "SPIRV/analysis/formula.h"

namespace glslang_ext::spirv {

// Makes `wanted`, which are of `from`, anew in the empty `to`, and says what each has become. The
// order of a formula's terms follows the order in which they were made, and so all else that a
// module holds; that of the copies follows from `wanted` alone.
std::map<Formula, Formula> CopyCanonically(const Formulas& from, std::span<const Formula> wanted,
                                           Formulas& to);

}  // namespace glslang_ext::spirv
