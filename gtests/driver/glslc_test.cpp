#include "gtests/driver/program_fixture.h"

// Where glslc and glslangValidator differ, and what build scripts ask of both.

namespace glslang_ext::test {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

class GlslcTest : public ProgramTest, public ::testing::WithParamInterface<std::string> {
 protected:
  static std::string Glslc(const std::string& words) {
    return "glslc-ext --front-end " + GetParam() + ' ' + words;
  }
};

TEST_P(GlslcTest, LooksBesideTheIncluderAndThenInTheFolders) {
  WriteShader("a.comp", "#include \"lib/outer\"\n#include <angled>");
  Write("lib/outer", "#include \"far\"\n#include \"near\"\n");
  for (const char* wrong : {"far", "angled", "inc/near"}) Write(wrong, "#error wrong\n");
  for (const char* right : {"inc/far", "inc/angled", "lib/near"}) Write(right, "\n");
  EXPECT_EQ(Output(Glslc("-Iinc -M a.comp")),
            "a.comp.spv: a.comp lib/outer inc/far lib/near inc/angled\n");
  Output("rm inc/far");
  EXPECT_THAT(Run(Glslc("-Iinc a.comp")).err, ContainsRegex("^lib/outer:1:[0-9]+: error: .*far"));
}

TEST_P(GlslcTest, PreprocessedTextKeepsFilesAndLines) {
  Write("k.glsl", "\n\nint first = IN_HEADER;\n");
  Write("a.comp",
        "// A shader.\n#version 460\nint zeroth = BEFORE;\n#include \"k.glsl\"\n\n"
        "int second = AFTER;\nvoid main() {}\n");
  const auto complaint = [&](const std::string& macros) {
    Write("e.comp", Output(Glslc("-E a.comp " + macros)));
    return Run(Glslc("e.comp")).err;
  };
  EXPECT_THAT(complaint("-DIN_HEADER=1 -DAFTER=1"), ContainsRegex("^a.comp:3:"));
  EXPECT_THAT(complaint("-DBEFORE=1 -DAFTER=1"), ContainsRegex("^k.glsl:3:"));
  EXPECT_THAT(complaint("-DBEFORE=1 -DIN_HEADER=1"), ContainsRegex("^a.comp:6:"));
  EXPECT_EQ(complaint("-DBEFORE=1 -DIN_HEADER=1 -DAFTER=1"), "");
}

TEST_P(GlslcTest, TheFileMacroIsTheQuotedName) {
  Write("inc/k.glsl", "inner __FILE__\n");
  Write("a.comp", "#version 460\nouter __FILE__\n#include \"inc/k.glsl\"\nagain __FILE__\n");
  Write("plain.comp", "#version 460\nalone __FILE__\n");
  EXPECT_THAT(Output(Glslc("-E a.comp plain.comp")),
              ContainsRegex("outer \"a.comp\".*inner \"inc/k.glsl\".*again \"a.comp\".*"
                            "alone \"plain.comp\""));
}

TEST_P(GlslcTest, AddsDebugInformationAsGlslangDoes) {
  WriteShader("a.comp", "// In the source alone.");
  const std::string plain = Output(Glslc("-gV -S -o - a.comp"));
  EXPECT_THAT(plain, HasSubstr("NonSemantic.Shader.DebugInfo.100"));
  EXPECT_THAT(plain, Not(HasSubstr("In the source alone")));
  EXPECT_THAT(Output(Glslc("-gVS -S -o - a.comp")), HasSubstr("In the source alone"));
}

TEST_P(GlslcTest, TheOptimizerKeepsToTheIdBound) {
  Write("a.comp", R"(#version 460
      layout(binding = 0) buffer B { int v; };
      int Twice(int x) { return x + x; }
      void main() { v = Twice(Twice(v)); })");
  Output(Glslc("-O -fmax-id-bound=0x800000 a.comp"));
  const Finished finished = Run(Glslc("-O -fmax-id-bound=10 a.comp"));
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("ID overflow"));
  EXPECT_THAT(Run(Glslc("-fmax-id-bound=many a.comp")).err, HasSubstr("`many`"));
}

TEST_P(GlslcTest, AnUnknownExtensionIsRefusedInTheWordsThatScriptsLookFor) {
  WriteShader("a.comp", "#extension GL_ABC_absent : require");
  for (const std::string& command :
       {Glslc("a.comp"), "glslang-ext -V a.comp --front-end " + GetParam()}) {
    EXPECT_THAT(Run(command).err, HasSubstr("extension not supported: GL_ABC_absent"));
  }
}

TEST_P(GlslcTest, PragmaOnceIsNoCauseForAWarning) {
  Write("k.glsl", "#pragma once\nint once;\n");
  WriteShader("a.comp", "#include \"k.glsl\"\n#include \"k.glsl\"");
  const Finished finished = Run(Glslc("-Werror a.comp"));
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.err, "");
}

INSTANTIATE_TEST_SUITE_P(, GlslcTest, ::testing::Values("native", "glslang"),
                         [](const auto& row) { return row.param; });

}  // namespace
}  // namespace glslang_ext::test
