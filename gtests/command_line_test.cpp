#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include "glslang-ext/api/compile.h"
#include "gtests/support/process.h"

namespace glslang_ext::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

using Words = std::vector<std::string>;

constexpr const char* kEmptyShader = "#version 450\nvoid main() {}\n";
constexpr std::string_view kMagic = "\x03\x02\x23\x07";

class CommandLineTest : public ::testing::Test {
 protected:
  CommandLineTest() { Write("a.vert", kEmptyShader); }

  void Write(const std::string& name, std::string_view text) { WriteText(folder_ / name, text); }
  std::string Read(const std::string& name) { return ReadText(folder_ / name); }
  Finished Run(Words words) { return RunCompiler(std::move(words), folder_.path()); }

  // `script` calls the compiler "$0".
  Finished RunInShell(const std::string& script) {
    return RunProgram({"sh", "-c", script, GLSLANG_EXT_EXECUTABLE}, folder_.path());
  }

  // What a run that must succeed prints.
  std::string Output(Words words) {
    const Finished finished = Run(std::move(words));
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out;
  }

  Words Modules() {
    Words names = ListFiles(folder_.path());
    std::erase_if(names, [](const std::string& name) { return !name.ends_with(".spv"); });
    return names;
  }

  TemporaryFolder folder_;
};

TEST_F(CommandLineTest, NamesEachModuleAfterItsStage) {
  Write("my shaders/é.FRAG.glsl", kEmptyShader);
  const Finished finished = Run({"-V", "a.vert", "my shaders/é.FRAG.glsl"});
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.out, "");
  EXPECT_EQ(finished.err, "a.vert\nmy shaders/é.FRAG.glsl\n");
  EXPECT_THAT(Modules(), ElementsAre("frag.spv", "vert.spv"));
  EXPECT_THAT(Read("frag.spv"), StartsWith(kMagic));
}

TEST_F(CommandLineTest, TakesStageAndOutputFromFlags) {
  const Finished finished = Run({"a.vert", "-S", "comp", "-H", "--QUIET", "-o", "out.spv"});
  EXPECT_THAT(finished.out, HasSubstr("OpEntryPoint GLCompute"));
  EXPECT_EQ(finished.err, "");
  EXPECT_THAT(Modules(), ElementsAre("out.spv"));
}

TEST_F(CommandLineTest, RenamesTheEntryPoint) {
  EXPECT_THAT(Output({"-V", "--spirv-dis", "--spirv-val", "-e", "start", "a.vert"}),
              ::testing::ContainsRegex("OpEntryPoint Vertex %[^ ]+ \"start\""));
}

TEST_F(CommandLineTest, ChoosesTheSpirvVersion) {
  const auto minor_for = [&](Words words) {
    words.insert(words.end(), {"a.vert", "--front-end", "native"});
    Output(words);
    return static_cast<int>(Read("vert.spv").at(5));
  };
  EXPECT_EQ(minor_for({"-V"}), 0);
  EXPECT_EQ(minor_for({"--target-env", "vulkan1.1"}), 3);
  EXPECT_EQ(minor_for({"--target-env", "vulkan1.2"}), 5);
  EXPECT_EQ(minor_for({"--target-env", "vulkan1.4"}), 6);
  EXPECT_EQ(minor_for({"--target-env", "spirv1.4", "--target-env", "vulkan1.1"}), 4);

  Write("a.vert",
        "#version 450\n#extension GL_EXT_descriptor_heap : require\n"
        "layout(descriptor_heap) uniform U { vec4 v; } u[];\n"
        "void main() { gl_Position = u[1].v; }\n");
  EXPECT_EQ(minor_for({"-V", "--spirv-val"}), 3);
  EXPECT_EQ(Run({"--target-env", "vulkan1.0", "a.vert"}).status, 2);
}

TEST_F(CommandLineTest, MapsBindingsAndLocationsOnRequest) {
  Write("a.vert",
        "#version 450\nuniform U { vec4 u; };\nin vec4 v;\nvoid main() { gl_Position = u + v; }\n");
  EXPECT_EQ(Run({"-V", "--amb", "a.vert"}).status, 2);
  EXPECT_EQ(Run({"-V", "--aml", "a.vert"}).status, 2);
  const std::string text = Output({"-H", "--auto-map-bindings", "--auto-map-locations", "a.vert"});
  EXPECT_THAT(text, HasSubstr("Binding 0"));
  EXPECT_THAT(text, HasSubstr("Location 0"));
}

TEST_F(CommandLineTest, AppliesMacrosAndPreamblesInOrder) {
  Write("m.frag", "#version 450\n[A] B C(2) D E VULKAN __VERSION__");
  const Words flags = {"-E",    "m.frag",        "-DA", "--define-macro", "B=x=1", "-DC(n)=n+n",
                       "-DD=1", "-P#define E D", "-UD"};
  EXPECT_EQ(Output(flags), "#version 450\n[] x=1 2+2 D D VULKAN 450\n");
  EXPECT_EQ(Output({"-E", "-V", "--glsl-version", "320es", "m.frag"}),
            "#version 320 es\n[A] B C(2) D E 100 320\n");
}

TEST_F(CommandLineTest, PreprocessedTextCompilesToTheSameModule) {
  Write("h.glsl", "#define NEGATE(x) -x\nfloat f(float x) { return -NEGATE(x); }");
  Write("a.vert", "#version 450\n#include \"h.glsl\"\nvoid main() { gl_PointSize = f(__LINE__); }");
  Write("b.vert", Output({"-E", "-V", "a.vert"}));
  EXPECT_EQ(Output({"-H", "b.vert"}), Output({"-H", "a.vert"}));
}

TEST_F(CommandLineTest, SearchesForIncludesInOrder) {
  Write("src/m.frag", "#version 450\n#include \"x\"\n#include <x>\n#include \"sub\\nested\"");
  Write("src/x", "beside");
  Write("src/y", "beside_outer");
  Write("first/x", "first");
  Write("first/y", "wrong");
  Write("second/x", "wrong");
  Write("second/sub/nested", "#include \"y\"");
  const std::string text = Output({"-E", "src/m.frag", "-Ifirst", "-Isecond/"});
  EXPECT_THAT(text, ::testing::ContainsRegex("beside\n.*first\n.*beside_outer\n"));
  EXPECT_THAT(text, Not(HasSubstr("wrong")));
}

TEST_F(CommandLineTest, PragmaOnceKnowsAFileByAnyPath) {
  Write("d/h", "#pragma once\n#ifdef SEEN\n#error twice\n#endif\n#define SEEN\nonce");
  ASSERT_EQ(symlink("d/h", (folder_ / "link").c_str()), 0);
  Write("m.frag", "#include \"d/h\"\n#include \"d/../d/h\"\n#include \"link\"");
  EXPECT_THAT(Output({"-E", "m.frag"}), HasSubstr("once"));
}

TEST_F(CommandLineTest, AnErrorWritesNoModule) {
  Write("bad.frag", "#version 450\n#error no\n");
  Write("vert.spv", "old");
  const Finished finished = Run({"-V", "--quiet", "a.vert", "bad.frag"});
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, StartsWith("bad.frag:2:1: error: #error no"));
  EXPECT_THAT(Modules(), ElementsAre("vert.spv"));
  EXPECT_EQ(Read("vert.spv"), "old");
  EXPECT_EQ(Run({"-E", "bad.frag"}).status, 2);
}

TEST_F(CommandLineTest, ExitsAsGlslangDoes) {
  const std::pair<const char*, const char*> shaders[] = {
      {"s.vert", "void f() {}"},
      {"s.vert", "void f();\nvoid main() { f(); }"},
      {"s.vert", "void f() { f(); }\nvoid main() { f(); }"},
      {"s.geom", "void main() {}"},
      {"s.tesc", "void main() {}"},
      {"s.vert", "void main() { x; }"},
      {"s.vert", "#extension GL_EXT_absent : warn\nvoid main() {}"},
  };
  for (const auto& [name, body] : shaders) {
    Write(name, std::string("#version 450\n") + body);
    const Finished theirs = RunProgram({GLSLANG_EXT_REFERENCE_GLSLANG, "-V", name}, folder_.path());
    const Finished ours = Run({"-V", name});
    EXPECT_EQ(ours.status, theirs.status) << body << '\n' << ours.err;
    EXPECT_EQ(ours.out, theirs.out);
  }
}

TEST_F(CommandLineTest, RefusesMisuseInOneLine) {
  Write("bad.conf", "MaxLights many");
  Write("c.glsl", kEmptyShader);
  const std::pair<Words, const char*> cases[] = {
      {{}, "no input"},
      {{"a.vert", "-o", "a.spv"}, "-V"},
      {{"a.vert", "--target-env", "spirv1.3"}, "-V"},
      {{"a.vert", "-q"}, "-l"},
      {{"-V", "--stdin"}, "-S"},
      {{"-V", "a.vert", "--hlsl-iomap"}, "HLSL"},
      {{"-V", "a.vert", "--vn", "a.vert"}, "C identifier"},
      {{"-V", "a.vert", "--vn", "2d"}, "C identifier"},
      {{"-V", "a.vert", "--vn", "int"}, "C identifier"},
      {{"-V", "--sub", "frag", "a.vert"}, "a number"},
      {{"-V", "a.vert", "--sub", "1", "0", "2"}, "SET"},
      {{"-V", "a.vert", "--set-block-backing", "b", "heap"}, "`heap`"},
      {{"-V", "a.vert", "-uname"}, "NAME:LOCATION"},
      {{"-V", "a.vert", "bad.conf"}, "`MaxLights`"},
      {{"-V", "a.vert", "--frobnicate"}, "`--frobnicate`"},
      {{"-V", "a.vert", "-D"}, "HLSL"},
      {{"-V", "a.frag.hlsl"}, "HLSL"},
      {{"-V", "-I", "a.vert"}, "no space"},
      {{"-V", "a.vert", "-o"}, "-o needs"},
      {{"-V", "a.vert", "-S", "pixel"}, "`pixel`"},
      {{"-V", "a.vert", "-e", ""}, "entry point"},
      {{"-V", "a.vert", "--target-env", "vulkan1.5"}, "`vulkan1.5`"},
      {{"-V", "a.vert", "--glsl-version", "310"}, "`310`"},
      {{"-V", "a.vert", "--heap-stride", "0"}, "`0`"},
      {{"-V", "a.vert", "--heap-stride", "64k"}, "`64k`"},
      {{"-V", "a.vert", "--front-end", "other"}, "`other`"},
      {{"-V", "c.glsl"}, "-S"},
      {{"-V", "absent.vert"}, "cannot read `absent.vert`"},
      {{"-V", "-S", "vert", "."}, "cannot read `.`"},
      {{"-V", "a.vert", "--quiet", "-o", "absent/a.spv"}, "cannot write `absent/a.spv`"},
      {{"-E", "a.vert", "-o", "a.spv"}, "no -o"},
  };
  for (const auto& [words, message] : cases) {
    const Finished finished = Run(words);
    EXPECT_EQ(finished.status, 1) << message;
    EXPECT_THAT(finished.err, HasSubstr(message));
    EXPECT_EQ(finished.err.find('\n'), finished.err.size() - 1) << finished.err;
  }
  EXPECT_THAT(Modules(), ElementsAre());
}

TEST_F(CommandLineTest, PrintsHelpAndVersion) {
  EXPECT_THAT(Output({"--help"}), HasSubstr("--legacy-heap-blocks"));
  EXPECT_EQ(Output({"--version"}),
            "glslang-ext " GLSLANG_EXT_VERSION "\nGlslang Version: 11:16.6.0\n");
}

TEST_F(CommandLineTest, AFailedWriteLeavesTheOldFile) {
  Write("vert.spv", "old");
  EXPECT_EQ(RunInShell("trap '' XFSZ; ulimit -f 0; \"$0\" -V --quiet a.vert").status, 1);
  EXPECT_EQ(Read("vert.spv"), "old");
  EXPECT_THAT(ListFiles(folder_.path()), ElementsAre("a.vert", "vert.spv"));
}

TEST_F(CommandLineTest, KeepsALinkAndPermissions) {
  Write("real.spv", "old");
  ASSERT_EQ(chmod((folder_ / "real.spv").c_str(), 0640), 0);
  ASSERT_EQ(symlink("real.spv", (folder_ / "vert.spv").c_str()), 0);
  Output({"-V", "a.vert"});
  EXPECT_THAT(Read("real.spv"), StartsWith(kMagic));
  struct stat status {};
  ASSERT_EQ(stat((folder_ / "real.spv").c_str(), &status), 0);
  EXPECT_EQ(status.st_mode & 0777, 0640U);
}

TEST_F(CommandLineTest, WritesToDevicesAndPipes) {
  Output({"-V", "a.vert", "-o", "/dev/null"});
  EXPECT_THAT(Modules(), ElementsAre());
  EXPECT_THAT(RunInShell("cat a.vert | \"$0\" -V -S vert /dev/stdin -o /dev/stdout | cat").out,
              StartsWith(kMagic));
  EXPECT_THAT(RunInShell("printf before; \"$0\" -V a.vert -o /dev/stdout").out,
              StartsWith("before" + std::string(kMagic)));
}

TEST_F(CommandLineTest, SaysWhichFrontEndRanAndWhy) {
  Write("v.frag",
        "#version 450\n#extension GL_AMD_gcn_shader : enable\nvoid main() { "
        "cubeFaceIndexAMD(vec3(1)); }");
  EXPECT_EQ(Run({"-V", "--quiet", "--verbose", "a.vert", "v.frag"}).err,
            "a.vert: using the native front end\n"
            "v.frag: using glslang, because the native front end does not implement "
            "GL_AMD_gcn_shader\n");
  EXPECT_THAT(Modules(), ElementsAre("frag.spv", "vert.spv"));
}

TEST_F(CommandLineTest, ACopyOfTheProgramAloneCompilesNatively) {
  const Finished finished = RunInShell("cp \"$0\" alone && ./alone -V a.vert && ./alone -G a.vert");
  EXPECT_THAT(Modules(), ElementsAre("vert.spv"));
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, HasSubstr("cannot load libglslang-ext-bridge.so"));
}

// A second process then does a part of the work, which must not show.
TEST_F(CommandLineTest, ReadsAndPrintsEachThingOnceWhenItNeedsALibrary) {
  Write("warns.vert", "#version 450\n#define A__B\nvoid main() {}");
  for (const char* command :
       {"\"$0\" -V -O --optimizer spirv-tools warns.vert", "\"$0\" -V -H warns.vert",
        "\"$0\" -V --spirv-val warns.vert",
        "cat warns.vert | \"$0\" -V --spirv-val --stdin -S vert",
        "cat warns.vert | \"$0\" -V --spirv-val -S vert /dev/stdin",
        "mkfifo p.conf; echo MaxDrawBuffers 4 >p.conf & \"$0\" -V --spirv-val p.conf warns.vert"}) {
    const Finished finished = RunInShell(std::string("rm -f vert.spv; ") + command);
    EXPECT_EQ(finished.status, 0) << command;
    EXPECT_THAT(Modules(), ElementsAre("vert.spv")) << command;
    EXPECT_THAT(finished.err, testing::MatchesRegex("[a-z/.]+\n[^\n]*warning:[^:]*")) << command;
  }
}

TEST_F(CommandLineTest, RunsItsSubcommandsThroughALink) {
  const Finished finished =
      RunInShell("ln -s \"$0\" link && ./link -V a.vert && ./link validate vert.spv");
  EXPECT_EQ(finished.status, 0) << finished.err;
}

TEST_F(CommandLineTest, KeepsNamesIntactInADepfile) {
  Write("é #1$.h", "");
  Write("my a.vert", "#version 450\n#include \"é #1$.h\"\nvoid main() {}");
  Output({"-V", "my a.vert", "-o", "c:d.spv", "--depfile", "rule"});
  EXPECT_EQ(Read("rule"), "c\\:d.spv: my\\ a.vert é\\ \\#1$$.h\n");
}

TEST_F(CommandLineTest, HasColorOnlyOnATerminal) {
  Write("bad.vert", "#version 450\n#error");
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
  ASSERT_TRUE(terminal >= 0 && unlockpt(terminal) == 0);
  const auto shown = [&](const std::string& no_color) {
    RunInShell("TERM=xterm NO_COLOR=" + no_color + " \"$0\" -V bad.vert 2>" + ptsname(terminal));
    std::string text;
    char byte = 0;
    while (read(terminal, &byte, 1) == 1) text += byte;
    return text;
  };
  EXPECT_THAT(shown(""), HasSubstr("\x1B[1mbad.vert:2:1:"));
  EXPECT_THAT(shown("1"), HasSubstr("bad.vert:2:1: error"));
  close(terminal);
  EXPECT_THAT(Run({"-V", "bad.vert"}).err, Not(HasSubstr("\x1B")));
  EXPECT_THAT(Run({"-V", "bad.vert", "--diagnostics-format", "json"}).err, StartsWith("[{"));
}

TEST(LibraryTest, HasThreeOutcomes) {
  CompileOptions options{.front_end = FrontEnd::kNative};
  options.include = [](const IncludeRequest& request) {
    return IncludedFile{std::string(request.header), "void main() {}"};
  };
  const auto compile = [&](const std::string& body) {
    return Compile({"memory", "#version 450\n" + body, Stage::kFragment}, options);
  };
  const CompileResult good = compile("#include <anything>");
  EXPECT_EQ(good.outcome, Outcome::kSuccess);
  EXPECT_EQ(good.module.at(0), 0x07230203U);

  const std::string vendor =
      "#extension GL_NV_shading_rate_image : enable\nivec2 size = gl_FragmentSizeNV;\n";
  const CompileResult unsupported = compile(vendor);
  EXPECT_EQ(unsupported.outcome, Outcome::kUnsupported);
  EXPECT_EQ(unsupported.unsupported_feature, "GL_NV_shading_rate_image");

  const CompileResult bad = compile("#error first\n" + vendor);
  EXPECT_EQ(bad.outcome, Outcome::kError);
  EXPECT_THAT(bad.diagnostics, StartsWith("memory:2:1: error"));
  EXPECT_TRUE(bad.module.empty());
}

}  // namespace
}  // namespace glslang_ext::test
