// Every compute shader in gtests/execution/ is a test, and says in its comments what it must put.

#include "gtests/support/gpu_fixture.h"
#include "gtests/support/modules.h"

namespace glslang_ext::test {
namespace {

constexpr const char* kFolder = GLSLANG_EXT_SOURCE_DIR "/gtests/execution/";

std::vector<std::string> ListShaders() {
  std::vector<std::string> names = ListFiles(kFolder);
  std::erase_if(names, [](const std::string& name) { return !name.ends_with(".comp"); });
  return names;
}

class ExecutionTest : public GpuTest, public ::testing::WithParamInterface<std::string> {
 protected:
  // The shader's own flags come last, so that it can ask for a higher target.
  void RunWith(std::vector<std::string> flags) {
    const std::string source = ReadText(kFolder + GetParam());
    flags_ = std::move(flags);
    for (const std::string& flag : FlagsIn(source)) flags_.push_back(flag);
    RunAndCheck(source);
  }
};

TEST_P(ExecutionTest, Folded) { RunWith({"-DFOLDED"}); }
TEST_P(ExecutionTest, AtRunTime) { RunWith({}); }
// The optimiser sees through V, and folds.
TEST_P(ExecutionTest, Optimized) { RunWith({"-O", "--spirv-val"}); }
// Before SPIR-V 1.4, copies, selects and entry points are written differently.
TEST_P(ExecutionTest, ForVulkan11) { RunWith({"--target-env", "vulkan1.1"}); }

INSTANTIATE_TEST_SUITE_P(Shaders, ExecutionTest, ::testing::ValuesIn(ListShaders()),
                         [](const auto& each) { return TestNameFor(each.param); });

}  // namespace
}  // namespace glslang_ext::test
