#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace glslang_ext::spirv {

// A hash of what a module shares with the host and with other stages: its inputs and outputs, the
// resources that its code uses, their names and layouts, and where it finds them in the heaps.
// Permutations that differ only in what they compute get the same one, whatever their ids. It takes
// a small part of the time of Inspect, and so tells when that need not run again.
//
// It is only for a module that the emitter made, with names, and with nothing spelt out by SPIR-V
// intrinsics. Gives nothing if the code does something whose effect on the above it does not
// follow.
std::optional<uint64_t> FingerprintOfDeclarations(std::span<const uint32_t> words);

}  // namespace glslang_ext::spirv
