#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

// What a module tells a driver beyond the values that it computes.
namespace glslang_ext::test {

// One line for each trait that only one of the modules has, such as "glslang: capability Int8" or
// "ours: load of Data.count is Coherent". A trait is a capability, an execution mode, or a property
// of all the like instructions that consume one resource or one constant, so that it does not
// depend on how a compiler arranges its variables and functions.
std::vector<std::string> TraitDifferences(std::span<const uint32_t> ours,
                                          std::span<const uint32_t> glslang);

// The traits of `before` that `after` lacks.
std::vector<std::string> TraitsLost(std::span<const uint32_t> before,
                                    std::span<const uint32_t> after);

// Whether there are accesses to `resource`, a variable, block or `Block.member`, and all have
// `property`.
bool IsAlwaysAccessedAs(std::span<const uint32_t> module, const std::string& resource,
                        const std::string& property);

}  // namespace glslang_ext::test
