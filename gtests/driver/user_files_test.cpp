#include "gtests/driver/program_fixture.h"

// No command harms the files that it reads, or lets their names become syntax.

namespace glslang_ext::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class UserFilesTest : public ProgramTest {
 protected:
  UserFilesTest() {
    WriteShader("a.comp", "#include \"k.glsl\"");
    WriteShader("b.comp");
    Write("k.glsl", "const int kTable = 1;\n");
    Write("limits.conf", "MaxDrawBuffers 8\n");
    Write("m.json", R"({"version": 1, "shaders": [{"source": "b.comp"}, {"source": "a.comp"}]})");
    Output(
        "mkdir sub && ln -s k.glsl soft && ln k.glsl hard && ln -s . here && "
        "glslang-ext -V b.comp -o module.spv");
  }

  std::string Contents() {
    return Output("find . | sort; find . -type f | sort | xargs -d '\\n' cksum");
  }

  void ExpectRefused(const std::string& command, const std::string& first,
                     const std::string& second) {
    const std::string before = Contents();
    const Finished finished = Run(command);
    EXPECT_EQ(finished.status, 1) << command;
    EXPECT_THAT(finished.err, HasSubstr('`' + first + '`')) << command;
    EXPECT_THAT(finished.err, HasSubstr(second)) << command;
    EXPECT_EQ(Contents(), before) << command;
  }

  void ExpectKept(const std::string& command, const std::string& output, const std::string& input) {
    ExpectRefused(command, output, "would replace the input `" + input + '`');
  }
};

TEST_F(UserFilesTest, NoOutputReplacesAnIncludeByAnyPath) {
  for (const std::string path : {"k.glsl", "soft", "hard", "sub/../k.glsl", "here/k.glsl"}) {
    for (const char* command :
         {"glslang-ext -V a.comp -o ", "glslang-ext -V a.comp --vn code -o ",
          "glslang-ext -V a.comp --depfile ", "glslang-ext inspect a.comp --header -o ",
          "glslang-ext inspect a.comp --json -o ", "glslang-ext build m.json -o out --stamp ",
          "glslang-ext build m.json -o out --stamp done --depfile ", "glslc-ext a.comp -o ",
          "glslc-ext -E a.comp -o ", "glslc-ext -M a.comp -o ", "glslc-ext a.comp -MD -MF "}) {
      ExpectKept(command + path, path, "k.glsl");
    }
  }
  ExpectKept("glslang-ext -V --front-end glslang a.comp -o soft", "soft", "k.glsl");
}

TEST_F(UserFilesTest, NoOutputReplacesWhatTheCommandLineNames) {
  ExpectKept("glslang-ext -V a.comp -o a.comp", "a.comp", "a.comp");
  ExpectKept("glslang-ext -V a.comp limits.conf -o ./limits.conf", "./limits.conf", "limits.conf");
  ExpectKept("glslang-ext -V --stdin -S comp -o b.comp < b.comp", "b.comp", "/dev/stdin");
  ExpectKept("glslang-ext inspect module.spv -o here/module.spv", "here/module.spv", "module.spv");
  ExpectKept("glslang-ext rewrite --heap-blocks add module.spv -o ./module.spv", "./module.spv",
             "module.spv");
  ExpectKept("glslang-ext build m.json -o out --stamp ./m.json", "./m.json", "m.json");
  ExpectKept("glslang-ext build m.json -o out --stamp limits.conf -- limits.conf", "limits.conf",
             "limits.conf");
  ExpectKept("glslc-ext -flimit-file limits.conf a.comp -o limits.conf", "limits.conf",
             "limits.conf");
}

TEST_F(UserFilesTest, NoOutputReplacesWhatALaterShaderIncludes) {
  for (const std::string name : {"b.comp.spv", "b.comp.spv.h", "b.comp.spv.json", "index.json"}) {
    Write(name, "// Written by hand.\n");
    WriteShader("a.comp", "#include \"" + name + '"');
    ExpectKept("glslang-ext build m.json -o . -j1 --header --reflection", name, name);
    if (name == "b.comp.spv") ExpectKept("glslc-ext -c b.comp a.comp", name, name);
    Output("rm " + name);
  }
}

TEST_F(UserFilesTest, ASecondBuildReplacesNoIncludeEither) {
  Output("glslang-ext build m.json -o .");
  Write("m.json", R"({"version": 1, "shaders": [{"source": "b.comp", "output": "hard"},
                                                {"source": "a.comp"}]})");
  ExpectKept("glslang-ext build m.json -o . -j1", "hard", "k.glsl");
}

TEST_F(UserFilesTest, NoTwoOutputsShareAFile) {
  const std::string message = "would be one file";
  ExpectRefused("glslang-ext -V a.comp -o x --depfile here/x", "here/x", message);
  ExpectRefused("glslc-ext a.comp -o x -MD -MF sub/../x", "x", message);
  ExpectRefused("glslang-ext build m.json -o out --stamp out/index.json", "out/index.json",
                message);
  ExpectRefused("glslang-ext build m.json -o out --stamp x --depfile ./x", "x", message);
  Output("glslang-ext -V a.comp -o /dev/null --depfile /dev/null");
}

TEST_F(UserFilesTest, RewritesInPlaceOnlyOnRequest) {
  Write("heap.comp", R"(#version 460
      #extension GL_EXT_descriptor_heap : require
      layout(descriptor_heap) buffer Data { uint values[]; } data[];
      void main() { data[0].values[0] = 1; })");
  Output(
      "glslang-ext -V heap.comp -o heap.spv && cp heap.spv before.spv && "
      "glslang-ext rewrite --heap-blocks add heap.spv -o apart.spv && "
      "glslang-ext rewrite --heap-blocks add heap.spv --in-place");
  EXPECT_EQ(Read("heap.spv"), Read("apart.spv"));
  EXPECT_NE(Read("heap.spv"), Read("before.spv"));
}

TEST_F(UserFilesTest, ADepfileRefusesANameThatMakeWouldActOn) {
  for (const std::string folder : {"a;b", "a|b", "a\nb", "a!=b"}) {
    Write(folder + "/inner.glsl", "");
    WriteShader("a.comp", "#include <inner.glsl>");
    const std::string search = " '-I" + folder + '\'';
    for (const char* command :
         {"glslang-ext -V a.comp --depfile a.d", "glslc-ext -c a.comp -MD -MF a.d",
          "glslang-ext build m.json -o out --stamp done --depfile a.d"}) {
      const Finished finished = Run(command + search);
      EXPECT_EQ(finished.status, 1) << command << search;
      EXPECT_THAT(finished.err, HasSubstr("a depfile cannot name `a"));
      Output("! ls a.d && ! ls done && ! ls comp.spv && ! ls a.comp.spv");
    }
  }
}

TEST_F(UserFilesTest, MakeReadsBackTheNamesInADepfile) {
  for (const std::string name : {"a b", "a#b", "$(a)b", "a:b", "a=b", "a%b", "a*b", "a[1]"}) {
    Write(name, "");
    WriteShader("a.comp", "#include \"" + name + '"');
    Write("Makefile", "a.spv: ; true\ninclude a.d\n");
    Output("glslang-ext -V a.comp -o a.spv --depfile a.d");
    EXPECT_EQ(Run("make -q").status, 0) << Read("a.d");
    EXPECT_EQ(Run("touch -d tomorrow '" + name + "'; make -q").status, 1) << Read("a.d");
    Output("rm '" + name + '\'');
  }
}

TEST_F(UserFilesTest, APipedIncludeServesEveryPass) {
  const std::string include = "#include \"/dev/stdin\"\nconst int kUse = kPiped;\n";
  WriteShader("a.comp", include);
  WriteShader(
      "falls.comp",
      include + "#extension GL_AMD_gcn_shader : require\nfloat face = cubeFaceIndexAMD(vec3(1));");
  WriteShader("staged.glsl", "#pragma shader_stage(compute)\n" + include);
  for (const char* command : {"glslang-ext -V --spirv-val a.comp", "glslang-ext -V -O a.comp",
                              "glslang-ext -V falls.comp", "glslc-ext staged.glsl"}) {
    EXPECT_THAT(Output(std::string("echo 'const int kPiped = 3;' | ") + command),
                Not(HasSubstr("not generated")));
  }
}

}  // namespace
}  // namespace glslang_ext::test
