#include "gtests/driver/program_fixture.h"

namespace glslang_ext::test {
namespace {

using ::testing::HasSubstr;

class WithoutProcTest : public ProgramTest {
 protected:
  void SetUp() override {
    if (GLSLANG_EXT_SANITIZED) GTEST_SKIP() << "the sanitizers need /proc";
    if (RunWithoutProc("true").status != 0) GTEST_SKIP() << "/proc cannot be hidden here";
    WriteShader("s/a.comp");
  }

  Finished RunWithoutProc(const std::string& script) {
    return Run("unshare --map-root-user --mount sh -c 'mount -t tmpfs none /proc && " + script +
               '\'');
  }
};

TEST_F(WithoutProcTest, ABuildStillNoticesAnotherCompiler) {
  const auto build = [&] {
    const Finished finished = RunWithoutProc("./copy build s -o out");
    EXPECT_EQ(finished.err, "");
    return finished.out;
  };
  Output("cp \"$(command -v glslang-ext)\" copy");
  EXPECT_THAT(build(), HasSubstr("1 built"));
  EXPECT_THAT(build(), HasSubstr("1 unchanged"));
  Output("echo >> copy");
  EXPECT_THAT(build(), HasSubstr("1 built"));
}

TEST_F(WithoutProcTest, TheWorkerIsStillFound) {
  const Finished finished = RunWithoutProc(
      "ln -s \"$(command -v glslang-ext)\" link && ./link build s -o out -- -O && glslc-ext -O "
      "s/a.comp");
  EXPECT_EQ(finished.status, 0) << finished.err;
}

TEST_F(ProgramTest, ValidatesAFolderThroughLinksButNotInCircles) {
  Write("elsewhere/bad.spv", "none");
  Output("mkdir -p top/in && ln -s .. top/in/up && ln -s ../elsewhere top/link");
  Output("mkfifo top/pipe.spv");
  EXPECT_THAT(Run("glslang-ext validate top/").err,
              ::testing::MatchesRegex("glslang-ext: error: top/link/bad.spv: [^\n]*\n"));
}

}  // namespace
}  // namespace glslang_ext::test
