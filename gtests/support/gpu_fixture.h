#pragma once

#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gtests/support/compute_job.h"

namespace glslang_ext::test {

// The start of a test shader: `#version`, the extensions (without `GL_`) and put.glsl.
std::string Prologue(std::initializer_list<std::string_view> extensions);

// The floats `first`, `first` + 1 and so on, so that a value tells where it was read.
std::vector<float> Ramp(size_t count, float first = 0);

// A test that runs compute shaders. CTest runs each program that names this class a second time,
// under the validation layer.
class GpuTest : public ::testing::Test {
 protected:
  void SetUp() override;

  // Real, unless GLSLANG_EXT_EMULATE_HEAPS is `typed` or `mutable`.
  virtual HeapForm heap_form() const;

  // Fails the test if the environment has CI set, and else skips it.
  static void CannotRun(const std::string& reason);

  ComputeJob& job() { return *job_; }

  // Compiles and validates a compute shader, for Vulkan 1.3 unless `flags_` say otherwise; throws
  // if either fails. If the environment has GLSLANG_EXT_USE_REFERENCE set, glslang compiles it,
  // which gives a second opinion on what a test expects. Under the validation layer, which refuses
  // our default form, the module has the legacy one.
  std::vector<uint32_t> Compile(const std::string& source);

  // Runs a shader that uses PUT of execution/put.glsl, and compares what each line puts with the
  // values in its `// =` comment.
  void RunAndCheck(const std::string& source, uint32_t x = 1, uint32_t y = 1, uint32_t z = 1);

  std::vector<std::string> flags_;

 private:
  std::optional<ComputeJob> job_;
};

}  // namespace glslang_ext::test
