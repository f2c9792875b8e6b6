#pragma once

#include <cstdint>

namespace glslang_ext {

// Adds `part` to a hash of several numbers.
constexpr uint64_t MixHash(uint64_t hash, uint64_t part) {
  constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  return (hash ^ hash >> 32) * kGoldenRatio + part;
}

}  // namespace glslang_ext
