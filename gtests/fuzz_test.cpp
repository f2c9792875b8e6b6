// Every file in fuzz/findings/TARGET/ is an input that the target once failed on.

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>

#include "fuzz/seeds.h"
#include "fuzz/shader_input.h"
#include "fuzz/targets.h"
#include "glslang-ext/api/module.h"
#include "gtests/support/modules.h"
#include "gtests/support/small_stack.h"

namespace glslang_ext::fuzz {
namespace {

constexpr const char* kFindingsFolder = GLSLANG_EXT_SOURCE_DIR "/fuzz/findings/";

// As TARGET/NAME.
std::vector<std::string> ListFindings() {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(kFindingsFolder)) {
    if (!entry.is_directory()) paths.push_back(entry.path().lexically_relative(kFindingsFolder));
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

// A target finds no fault with an input that it turns away at the door.
bool ReachesTheProduct(const FuzzTarget& target, const std::string& input) {
  if (target.run == FuzzModule) return static_cast<bool>(ModuleFromBytes(input));
  return target.run == FuzzManifest || target.run == FuzzPack || ReadShaderInput(input).has_value();
}

using FindingTest = ::testing::TestWithParam<std::string>;

TEST_P(FindingTest, StaysFixed) {
  const std::string folder = GetParam().substr(0, GetParam().find('/'));
  const FuzzTarget* target =
      std::find_if(std::begin(kTargets), std::end(kTargets),
                   [&](const FuzzTarget& each) { return each.name == folder; });
  ASSERT_NE(target, std::end(kTargets)) << "there is no target `" << folder << '`';
  const std::string input = test::ReadText(kFindingsFolder + GetParam());
  ASSERT_TRUE(ReachesTheProduct(*target, input));
  test::RunOnSmallStack([&] { EXPECT_EQ(target->run(input), ""); });
}

INSTANTIATE_TEST_SUITE_P(Findings, FindingTest, ::testing::ValuesIn(ListFindings()),
                         [](const auto& each) { return test::TestNameFor(each.param); });

using FuzzTest = ::testing::TestWithParam<FuzzTarget>;

TEST_P(FuzzTest, SeedsPass) {
  int reaching = 0;
  for (const std::string& seed : SeedsFor(GetParam().name)) {
    reaching += ReachesTheProduct(GetParam(), seed);
    EXPECT_EQ(GetParam().run(seed), "") << seed;
  }
  EXPECT_GT(reaching, 20);
}

INSTANTIATE_TEST_SUITE_P(Targets, FuzzTest, ::testing::ValuesIn(kTargets),
                         [](const auto& each) { return std::string(each.param.name); });

}  // namespace
}  // namespace glslang_ext::fuzz
