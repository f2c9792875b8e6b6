// Runs random shaders with and without the optimiser, and compares what they store.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <iostream>

#include "Driver/optimize.h"
#include "glslang-ext/api/module.h"
#include "gtests/differential/cases.h"
#include "gtests/differential/compilers.h"
#include "gtests/differential/device_fixture.h"
#include "gtests/differential/execution.h"
#include "gtests/differential/text.h"

namespace glslang_ext::test {
namespace {

constexpr Target kVulkan11 = {.vulkan_minor = 1, .spirv_minor = 3, .is_explicit = true};

class Case {
 public:
  explicit Case(size_t number) : dice_(SeedOfRun(), number) {
    if (dice_.Percent(30)) source_.target = kVulkan11;
    if (dice_.Percent(10)) source_.debug = DebugLevel::kLines;
    if (dice_.Percent(10)) source_.debug = DebugLevel::kNonSemantic;
    if (dice_.Percent(10)) optimization_ = Optimization::kSize;
    // The other three take the driver several times as long.
    switch (number % 16) {
      case 0:
        shader_ = (number % 32 == 0 ? GenerateTextureShader : GenerateGroupShader)(dice_);
        break;
      case 1: shader_ = GenerateProgram(dice_); break;
      default: shader_ = GenerateFlowShader(dice_);
    }
    source_.stage = shader_.stage;
  }

  // What is wrong, or nothing. With `is_reshaped`, SPIRV-Tools goes over our result first.
  std::string Examine(bool is_reshaped = false) const {
    const Judgement plain = CompileWith(Optimization::kNone);
    if (plain.verdict != Verdict::kAccepted) return "without -O: " + plain.reason;
    Judgement optimized = CompileWith(optimization_);
    if (optimized.verdict != Verdict::kAccepted) return optimized.reason;
    if (is_reshaped) optimized.module = Reshape(optimized.module);
    const Effects effects = Execute(shader_, optimized.module, dice_);
    if (!effects.layer_message.empty()) return effects.layer_message;
    return Difference(shader_, effects, Execute(shader_, plain.module, dice_));
  }

  // As it is, and as SPIRV-Tools optimises it.
  void RunWithoutOurOptimizer() const {
    const std::vector<uint32_t> plain = CompileWith(Optimization::kNone).module;
    Execute(shader_, plain, dice_);
    Execute(shader_, Reshape(plain), dice_);
  }

  std::string Text() const { return "#version 460\n#define HEAP\n" + shader_.body; }
  const char* suffix() const { return shader_.stage == Stage::kCompute ? ".comp" : ".frag"; }

 private:
  std::vector<uint32_t> Reshape(const std::vector<uint32_t>& module) const {
    return *OptimizeWithSpirvTools(module, TargetEnvName(source_.target), {});
  }

  Judgement CompileWith(Optimization optimization) const {
    TestShader source = source_;
    source.text = Text();
    source.optimization = optimization;
    return CompileNatively(source);
  }

  Dice dice_;
  GeneratedShader shader_;
  TestShader source_;
  Optimization optimization_ = Optimization::kPerformance;
};

using OptimizedShaders = DeviceFixture;

TEST_F(OptimizedShaders, ComputeWhatTheUnoptimizedDo) {
  const size_t first = Setting("GLSLANG_EXT_FIRST_SHADER", 0);
  const size_t count = Setting("GLSLANG_EXT_SHADERS", 640);
  const auto faults = RunIsolated(count, [&](size_t at) { return Case(first + at).Examine(); });
  size_t left_out = 0;
  size_t reshaped = 0;
  for (size_t number = first; number < first + count; ++number) {
    const std::optional<std::string>& fault = faults[number - first];
    if (fault == "") continue;
    const Case faulty(number);
    // lavapipe crashes on about one valid module in five thousand, whoever made it.
    if (!fault && !RunIsolated(1, [&](size_t) { return faulty.RunWithoutOurOptimizer(), ""; })[0]) {
      ++left_out;
      continue;
    }
    if (!fault && RunIsolated(1, [&](size_t) { return faulty.Examine(true); })[0] == "") {
      ++reshaped;
      continue;
    }
    ADD_FAILURE() << "shader " << number << ": " << fault.value_or("we, or the driver, crashed");
    if (IsKeeping()) Keep(std::to_string(number) + faulty.suffix(), faulty.Text());
  }
  std::cout << count << " shaders, of which the driver crashes on " << left_out
            << " without our optimiser, and on " << reshaped << " until the module is reshaped\n";
  EXPECT_LE(left_out + reshaped, count / 100);
}

}  // namespace
}  // namespace glslang_ext::test
