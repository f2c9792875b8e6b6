#include "Driver/tools/isolated_tools.h"
#include "gtests/driver/program_fixture.h"

namespace glslang_ext::test {
namespace {

using ::testing::HasSubstr;

using CrashTest = ProgramTest;

TEST_F(CrashTest, OfGlslangIsAnErrorOfOneShader) {
  // glslang 16.6 cannot store to a swizzle in a heap's buffer.
  Write("s/a.comp", R"(#version 460
      #extension GL_EXT_descriptor_heap : require
      layout(descriptor_heap) buffer Particle { vec4 place; } particles[];
      void main() { particles[2].place.xy = vec2(0.5); })");
  WriteShader("s/b.comp");
  const Finished alone = Run("ulimit -c 0; glslang-ext -V --front-end glslang s/a.comp");
  if (alone.status == 0) GTEST_SKIP() << "this glslang does not crash";
  EXPECT_EQ(alone.status, 2);
  EXPECT_THAT(alone.err, HasSubstr("s/a.comp: error: glslang crashed ("));

  const Finished as_glslc = Run("ulimit -c 0; glslc-ext --front-end glslang -c s/a.comp s/b.comp");
  EXPECT_EQ(as_glslc.status, 1);
  EXPECT_TRUE(StartsAsModule(Read("b.comp.spv")));

  const Finished build = Run("ulimit -c 0; glslang-ext build s -o out -j1 --front-end glslang");
  EXPECT_EQ(build.status, 2);
  EXPECT_THAT(build.err, HasSubstr("s/a.comp: error: glslang crashed ("));
  EXPECT_THAT(build.out, HasSubstr("1 built, 0 unchanged, 1 failed"));
  EXPECT_THAT(Read("out/index.json"), HasSubstr(R"("module": "b.comp.spv")"));
}

TEST_F(CrashTest, OfSpirvToolsFailsOneCallAndTheNextGetsANewWorker) {
  // Of the two programs, only this one is its own worker in every build.
  Write(
      "worker",
      "#!/bin/sh\nmkdir \"$0.crashed\" 2>/dev/null && kill -KILL $$\nexec '" GLSLANG_EXT_BINARY_DIR
      "/bin/glslc-ext' \"$@\"\n");
  Output("chmod +x worker");
  IsolatedTools tools(folder_ / "worker");
  const std::string text = "OpCapability Shader";
  const Result<std::vector<uint32_t>> first = tools.Assemble(text, "vulkan1.3", false);
  ASSERT_FALSE(first);
  EXPECT_EQ(first.failure().message, "SPIRV-Tools crashed (Killed)");

  const Result<std::vector<uint32_t>> second = tools.Assemble(text, "vulkan1.3", false);
  ASSERT_TRUE(second) << second.failure().message;
  EXPECT_THAT(*tools.Disassemble(*second, {}), HasSubstr(text));
  EXPECT_FALSE(tools.Validate(*second, {})->is_valid);
}

}  // namespace
}  // namespace glslang_ext::test
