#pragma once

#include <span>
#include <string>
#include <vector>

#include "gtests/differential/generated_shader.h"
#include "gtests/support/compute_job.h"

namespace glslang_ext::test {

// All that a generated shader can change.
struct Effects {
  std::vector<uint32_t> results;
  std::vector<std::vector<uint32_t>> memory;  // The data blocks, then the image.
  std::string layer_message;                  // The first, under the validation layer.
};

// Runs a module of `shader` on inputs that `dice` choose.
Effects Execute(const GeneratedShader& shader, std::span<const uint32_t> module, Dice dice);

// The first difference that matters, or nothing.
std::string Difference(const GeneratedShader& shader, const Effects& ours, const Effects& theirs);

}  // namespace glslang_ext::test
