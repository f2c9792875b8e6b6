#pragma once

#include <cstdint>
#include <span>
#include <spirv/unified1/spirv.hpp>
#include <string_view>
#include <vector>

#include "glslang-ext/api/result.h"

// A module as a plain sequence of words.

namespace glslang_ext::spirv {

constexpr size_t kHeaderWords = 5;
constexpr size_t kVersionWord = 1;
constexpr size_t kIdBoundWord = 3;

// Whether the contents of a file start with SPIR-V's magic number, in either byte order.
bool StartsAsModule(std::string_view bytes);

// The words of a file, in the file's byte order.
Result<std::vector<uint32_t>> WordsFromBytes(std::string_view bytes);

// A copy in this machine's byte order. Fails unless there is a whole header.
Result<std::vector<uint32_t>> ToNativeByteOrder(std::span<const uint32_t> words);

// Reads only the capabilities that open the module. `words` are in this machine's byte order.
bool DeclaresCapability(std::span<const uint32_t> words, spv::Capability capability);

// Makes of a module that the emitter made with names the one that it makes without.
void StripNames(std::vector<uint32_t>& words);

}  // namespace glslang_ext::spirv
