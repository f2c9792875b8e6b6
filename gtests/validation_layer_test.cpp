// A silent layer proves nothing unless it would have spoken. So these break Vulkan's rules, in ways
// that lavapipe survives.

#include "gtests/support/validation_layer.h"

#include <gmock/gmock.h>

#include "gtests/support/gpu_fixture.h"

namespace glslang_ext::test {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

class ValidationLayerTest : public GpuTest {
 protected:
  void SetUp() override {
    if (!IsUnderLayer()) return CannotRun("GLSLANG_EXT_UNDER_LAYER is not set");
    GpuTest::SetUp();
  }

  // What running `source` would have failed the test with.
  std::vector<std::string> FailuresOf(const std::string& source) {
    const std::vector<uint32_t> module = Compile(source);
    return InterceptFailures([&] { job().Run(module); });
  }
};

TEST_F(ValidationLayerTest, FailsATestForAMistakeOfTheHost) {
  constexpr const char* kShader = "#version 460\nvoid main() {}\n";
  job().Push(Bytes(4, '\0'));
  EXPECT_THAT(FailuresOf(kShader), IsEmpty());
  job().Push(Bytes(3, '\0'));
  EXPECT_THAT(FailuresOf(kShader), ::testing::Contains(HasSubstr("VUID-VkPushDataInfoEXT-data")));
}

// Left to itself, the layer falls silent after ten messages of one kind.
TEST_F(ValidationLayerTest, FailsATestForAMistakeInTheModuleEveryTime) {
  for (int run = 0; run < 12; ++run) {
    const std::vector<std::string> failures = FailuresOf(R"(#version 460
      #extension GL_ARB_shader_clock : require
      void main() { uvec2 needs_a_feature_that_is_off = clock2x32ARB(); })");
    ASSERT_THAT(failures, ::testing::Contains(HasSubstr("shaderSubgroupClock"))) << "run " << run;
  }
}

}  // namespace
}  // namespace glslang_ext::test
