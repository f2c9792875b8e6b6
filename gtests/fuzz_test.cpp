// Every file in fuzz/findings/TARGET/ is an input that the target once failed on.

#include <gmock/gmock.h>
#include <unistd.h>

#include "fuzz/seeds.h"
#include "fuzz/targets.h"
#include "gtests/support/process.h"
#include "gtests/support/small_stack.h"

namespace glslang_ext::fuzz {
namespace {

using FuzzTest = ::testing::TestWithParam<FuzzTarget>;

TEST_P(FuzzTest, FindingsStayFixed) {
  const std::string folder =
      GLSLANG_EXT_SOURCE_DIR "/fuzz/findings/" + std::string(GetParam().name);
  if (access(folder.c_str(), F_OK) != 0) return;
  for (const std::string& name : test::ListFiles(folder)) {
    const std::string input = test::ReadText(folder + '/' + name);
    test::RunOnSmallStack([&] { EXPECT_EQ(GetParam().run(input), "") << name; });
  }
}

TEST_P(FuzzTest, SeedsPass) {
  const std::vector<std::string> seeds = SeedsFor(GetParam().name);
  EXPECT_GT(seeds.size(), 20);
  for (const std::string& seed : seeds) EXPECT_EQ(GetParam().run(seed), "") << seed;
}

INSTANTIATE_TEST_SUITE_P(Targets, FuzzTest, ::testing::ValuesIn(kTargets),
                         [](const auto& each) { return std::string(each.param.name); });

}  // namespace
}  // namespace glslang_ext::fuzz
