#include <fcntl.h>
#include <unistd.h>

#include "Driver/batch/json.h"
#include "gtests/batch/build_fixture.h"

namespace glslang_ext::test {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

size_t CountOf(const std::string& text, const std::string& part) {
  size_t count = 0;
  for (size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++count;
  return count;
}

TEST_F(BuildTest, GivesWhatSingleCompilesGive) {
  EXPECT_THAT(
      Built({"--", "-g"}),
      ElementsAre("blur.comp.RADIUS-1.HDR-1.spv", "blur.comp.RADIUS-1.spv",
                  "blur.comp.RADIUS-2.HDR-1.spv", "blur.comp.RADIUS-2.spv", "post/copy.vert.spv"));
  EXPECT_EQ(Read("out/blur.comp.RADIUS-2.HDR-1.spv"),
            CompileAlone({"-Iinclude", "-g", "-DRADIUS=2", "-DHDR=1", "blur.comp"}));
  EXPECT_EQ(Read("out/blur.comp.RADIUS-1.spv"),
            CompileAlone({"-Iinclude", "-g", "-DRADIUS=1", "blur.comp"}));
  EXPECT_EQ(Read("out/post/copy.vert.spv"), CompileAlone({"-g", "post/copy.vert"}));
}

TEST_F(BuildTest, DependsOnNeitherThreadsNorLocation) {
  SetManifest(ManyRadii(60));
  Built({"-j1", "--", "-gVS"});
  fs::rename(folder_ / "src", folder_ / "moved");
  EXPECT_EQ(Run({"build", folder_ / "moved/m.json", "-o", "other", "-j7", "--", "-gVS"}).status, 0);
  EXPECT_EQ(TreeOf("other"), TreeOf("out"));
}

TEST_F(BuildTest, IndexMapsMacrosToFiles) {
  Built({"--reflection", "--header"});
  const std::string module = "blur.comp.RADIUS-2.spv";
  const std::string index = Read("out/index.json");
  EXPECT_THAT(
      index, HasSubstr(R"({"source": "blur.comp", "stage": "comp", )"
                       R"("macros": {"RADIUS": "2", "HDR": null}, "module": ")" +
                       module + R"(", "reflection": ")" + module + R"(.json", "header": ")" +
                       module + R"(.h", "hash": ")" + batch::DigestOf(Read("out/" + module)).Hex() +
                       R"(", "front_end": "native"})"));
  EXPECT_EQ(batch::ParseJson(index, "index.json")->items.at(2).items.size(), 5);
  EXPECT_EQ(Read("out/" + module + ".json"), Run({"inspect", "--json", "out/" + module}).out);
  EXPECT_EQ(Read("out/" + module + ".h"), Run({"inspect", "--header", "out/" + module}).out);

  Built();
  EXPECT_EQ(TreeOf("out"), CleanBuild());
}

TEST_F(BuildTest, ReadsCommentsNumbersExclusionsAndPatterns) {
  SetManifest("\xEF\xBB\xBF// Ours.\r\n" + ManifestOf(R"({"source": "blur.comp", /* none */
      "permutations": {"RADIUS": [1, 2, 3], "HDR": [null, "", 0.50]},
      "exclude": [{"RADIUS": [2, "3"], "HDR": null}, {"HDR": ""}, {"RADIUS": 3}]},
    {"source": "blur.comp", "permutations": {"RADIUS": [4]}, "output": "b/{RADIUS}.spv"},
    {"source": "post\\copy.vert", "flags": ["--vn", "kCopy", "-o", "copy.h"]})"));
  EXPECT_THAT(Built(),
              ElementsAre("b/4.spv", "blur.comp.RADIUS-1.HDR-0.50.spv", "blur.comp.RADIUS-1.spv",
                          "blur.comp.RADIUS-2.HDR-0.50.spv", "copy.h"));
  EXPECT_EQ(Read("out/copy.h"), CompileAlone({"--vn", "kCopy", "post/copy.vert"}));
}

TEST_F(BuildTest, DefaultNamesStayInTheFolderAndApart) {
  Write("shared.vert", Read("src/post/copy.vert"));
  SetManifest(ManifestOf(R"({"source": "../shared.vert", "permutations":
                             {"A": ["1/../../2", "1*..*..*2", "\"é\"", ")" +
                         std::string(300, 'x') + "\"]}}"));
  EXPECT_THAT(Built(), ::testing::Each(::testing::MatchesRegex("shared[-._A-Za-z0-9]*")));
  EXPECT_EQ(ModuleNames().size(), 4);
  EXPECT_THAT(Read("out/index.json"), HasSubstr(R"({"A": "\"é\""})"));
}

TEST_F(BuildTest, BuildsAFolder) {
  Write("src/.hidden/broken.frag", "broken");
  fs::create_directory_symlink("..", folder_ / "src/post/loop");
  const Finished finished =
      Run({"build", "src", "-o", "out", "-Isrc/include", "-DRADIUS=3", "--", "-g"});
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_THAT(ModuleNames(), ElementsAre("blur.comp.spv", "post/copy.vert.spv"));
  EXPECT_EQ(Read("out/blur.comp.spv"),
            CompileAlone({"-Iinclude", "-DRADIUS=3", "-g", "blur.comp"}));
  EXPECT_THAT(Run({"build", "src/include", "-o", "out"}).err, HasSubstr("has no shader"));
}

TEST_F(BuildTest, HonoursTheFrontEnd) {
  Write("src/rate.frag",
        "#version 450\n#extension GL_NV_shading_rate_image : require\n"
        "#include \"weights.glsl\"\nvoid main() { gl_FragmentSizeNV; }\n");
  SetManifest(ManifestOf(R"({"source": "rate.frag"}, )" + std::string(kPlainEntry)));
  EXPECT_THAT(Build({"--front-end", "native"}).out, HasSubstr("1 failed, 0 sent to glslang"));
  const Finished finished = Build({"--verbose"});
  EXPECT_THAT(finished.out, HasSubstr("2 built, 0 unchanged, 0 failed, 1 sent to glslang, in "));
  EXPECT_THAT(finished.out, HasSubstr("rate.frag.spv with glslang, because"));
  EXPECT_EQ(CountOf(Read("out/index.json"), R"("front_end": "glslang")"), 1);
  Write("src/include/weights.glsl", "const float kWeight = 0.75;\n");
  EXPECT_THAT(Built(), ElementsAre("rate.frag.spv"));
}

TEST_F(BuildTest, RebuildsByContentAndNotByTime) {
  Built();
  const auto time_of = [&](const char* name) { return fs::last_write_time(folder_ / name); };
  const auto index_time = time_of("out/index.json");
  const auto header_time = time_of("src/include/weights.glsl");
  Write("src/blur.comp", kBlur);
  EXPECT_THAT(Build().out, ::testing::StartsWith("0 built, 5 unchanged, 0 failed"));
  EXPECT_EQ(time_of("out/index.json"), index_time);

  Write("src/include/weights.glsl", "const float kWeight = 0.6;\n");
  fs::last_write_time(folder_ / "src/include/weights.glsl", header_time);
  EXPECT_EQ(Built().size(), 4);
  Write("src/post/copy.vert", Read("src/post/copy.vert") + "// A remark.\n");
  const auto module_time = time_of("out/post/copy.vert.spv");
  EXPECT_THAT(Built(), ElementsAre("post/copy.vert.spv"));
  EXPECT_EQ(time_of("out/post/copy.vert.spv"), module_time);
  EXPECT_EQ(TreeOf("out"), CleanBuild());
}

TEST_F(BuildTest, RebuildsForFlagsLimitsAndAnotherCompiler) {
  Write("limits.conf", "MaxDrawBuffers 8\n");
  Built();
  EXPECT_EQ(Built({"--", "limits.conf"}).size(), 5);
  EXPECT_THAT(Built({"--", "limits.conf"}), IsEmpty());
  Write("limits.conf", "MaxDrawBuffers 9\n");
  EXPECT_EQ(Built({"--", "limits.conf"}).size(), 5);
  EXPECT_EQ(Built().size(), 5);
  EXPECT_THAT(RunInShell("cp $0 other && echo >> other && ./other build src/m.json -o out").out,
              HasSubstr("5 built"));
}

TEST_F(BuildTest, NoticesALostOrDamagedOutput) {
  Built();
  fs::remove_all(folder_ / "out/post");
  fs::remove(folder_ / "out/index.json");
  std::string module = Read("out/blur.comp.RADIUS-1.spv");
  module.back() ^= 1;
  Write("out/blur.comp.RADIUS-1.spv", module);
  EXPECT_THAT(Built(), ElementsAre("blur.comp.RADIUS-1.spv", "post/copy.vert.spv"));
  EXPECT_EQ(TreeOf("out"), CleanBuild());
}

TEST_F(BuildTest, NoticesAHeaderThatShadowsAnother) {
  SetManifest(ManifestOf(kBlurEntry, R"("-Ifirst", "-Iinclude")"));
  Built();
  for (const std::string place : {"first/", ""}) {
    Write("src/" + place + "weights.glsl",
          "const float kWeight = " + std::to_string(place.size()) + ";");
    EXPECT_EQ(Built().size(), 4);
    EXPECT_EQ(TreeOf("out"), CleanBuild());
  }
}

TEST_F(BuildTest, RemovesOnlyItsOwnStaleFiles) {
  Built();
  Write("out/theirs.spv", "not ours");
  Write("out/blur.comp.RADIUS-2.spv", "no longer ours");
  SetManifest(ManifestOf(R"({"source": "blur.comp", "permutations": {"RADIUS": ["1"]}})"));
  EXPECT_THAT(Build().out, HasSubstr("0 built, 1 unchanged, 0 failed, 0 sent to glslang, 3 stale"));
  EXPECT_THAT(ModuleNames(),
              ElementsAre("blur.comp.RADIUS-1.spv", "blur.comp.RADIUS-2.spv", "theirs.spv"));
  EXPECT_FALSE(fs::exists(folder_ / "out/post"));
}

TEST_F(BuildTest, ShowsAnErrorOnceAndKeepsTheLastGoodModules) {
  Built();
  const Tree good = Modules();
  Write("src/blur.comp", std::string(kBlur) + "#ifdef HDR\nfloat x = missing;\n#endif\n");
  for (int run = 0; run < 2; ++run) {
    const Finished finished = Build();
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, ::testing::StartsWith("src/blur.comp:11:11: error: "));
    EXPECT_EQ(CountOf(finished.err, "error:"), 1);
    EXPECT_THAT(finished.err,
                HasSubstr("in 2 of 4 permutations of src/blur.comp: those with HDR=1"));
    EXPECT_THAT(finished.out, HasSubstr(run == 0 ? "2 built, 1 unchanged, 2 failed"
                                                 : "0 built, 3 unchanged, 2 failed"));
    EXPECT_EQ(Modules(), good);
    EXPECT_EQ(CountOf(Read("out/index.json"), R"("front_end": "native", "failed": true)"), 2);
  }
  // Even under their old names.
  SetManifest(ManifestOf(R"({"source": "blur.comp", "flags": ["-DHDR", "-DRADIUS=1"]})"));
  EXPECT_EQ(Build().status, 2);
  EXPECT_EQ(Modules(), good);
  EXPECT_THAT(Read("out/index.json"), HasSubstr(R"("macros": {}, "failed": true)"));
  Write("src/blur.comp", kBlur);
  Built();
  EXPECT_EQ(TreeOf("out"), CleanBuild());
}

TEST_F(BuildTest, ListsPermutationsThatHaveNothingInCommon) {
  Write("src/blur.comp", std::string(kBlur) + "#if RADIUS > 1\n#error too wide\n#endif\n");
  SetManifest(ManyRadii(12));
  const std::string errors = Build().err;
  EXPECT_THAT(errors, HasSubstr("in 11 of 12 permutations of src/blur.comp:\n    RADIUS=2\n"));
  EXPECT_THAT(errors, HasSubstr("    RADIUS=9\n    and 3 more"));
  EXPECT_THAT(Build({"--verbose"}).err, HasSubstr("    RADIUS=12\n"));
}

TEST_F(BuildTest, AMissingSourceFailsAlone) {
  fs::remove(folder_ / "src/blur.comp");
  const Finished finished = Build();
  EXPECT_THAT(finished.err, HasSubstr("src/blur.comp: error: cannot read this file: No such file"));
  EXPECT_THAT(finished.out, HasSubstr("1 built, 0 unchanged, 4 failed"));
}

TEST_F(BuildTest, RepeatsTheWarningsOfUnchangedShaders) {
  Write("src/include/weights.glsl", "#extension\tGL_none : warn\nconst float kWeight = 0.5;\n");
  const Finished first = Build();
  EXPECT_THAT(first.err, ::testing::StartsWith("src/include/weights.glsl:1:12: warning: "));
  EXPECT_THAT(first.err, HasSubstr("in all 4 permutations of src/blur.comp\n"));
  const Finished second = Build();
  EXPECT_THAT(second.out, HasSubstr("5 unchanged"));
  EXPECT_EQ(second.err, first.err);
}

TEST_F(BuildTest, RedrawsOneLineOnATerminal) {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  if (terminal < 0 || unlockpt(terminal) != 0) GTEST_SKIP() << "no terminal can be made here";
  RunInShell(std::string("TERM=xterm $0 build src/m.json -o out >") + ptsname(terminal));
  std::string shown;
  char piece[256];
  for (ssize_t count = 0; (count = read(terminal, piece, sizeof piece)) > 0;) {
    shown.append(piece, count);
  }
  close(terminal);
  EXPECT_THAT(shown, ::testing::StartsWith("\r\x1B[K[1/5] building"));
  EXPECT_THAT(shown, HasSubstr("\r\x1B[K5 built"));
  EXPECT_EQ(CountOf(shown, "\n"), 1);
}

TEST_F(BuildTest, RefusesAMistakeWithItsPlaceBeforeAnyWork) {
  const auto blur = [](const std::string& rest) {
    return ManifestOf(R"({"source": "blur.comp", )" + rest + '}');
  };
  const std::string two = R"("permutations": {"A": [1, 2]}, )";
  const std::string ten = ": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]";
  const std::pair<std::string, std::string> cases[] = {
      {"", "1:1: error: this is not JSON: the file is empty"},
      {R"({"version": one})", "1:13: error: this is not JSON: invalid literal"},
      {R"({"version": 1.0})", "1:1: error: `shaders` is missing"},
      {"[]", "1:1: error: a manifest must be an object, not a list"},
      {std::string(40, '['), "1:32: error: the nesting here passes the limit of 32"},
      {std::string("{\0}\0", 4), " error: this is not UTF-8"},
      {R"({"shaders": []})", "1:1: error: `version` is missing"},
      {R"({"new": 0, "version": 2})", "1:23: error: this manifest is of version 2"},
      {R"({"version": 1/* é */, "shader": []})", "1:23: error: `shader` is not a known key"},
      {"{\"version\": 1,\n  \"shaders\": [],}", "2:17: error: this is not JSON: remove the comma"},
      {ManifestOf("{}"), "3:1: error: `source` is missing"},
      {ManifestOf(R"({"source": "a.txt"})"), "3:1: error: the name `a.txt` gives no stage"},
      {ManifestOf("", R"("--nope")"), "1:25: error: `--nope` is not a known flag"},
      {blur(R"("source": "b.comp")"), "3:25: error: `source` is given twice"},
      {blur(R"("flags": "-g")"), "3:34: error: `flags` must be a list, not a string"},
      {blur(R"("flags": ["-E"])"), "3:34: error: a flag that prints"},
      {blur(R"("flags": ["b.comp"])"), "3:34: error: `b.comp` is neither a flag"},
      {blur(R"("permutations": {"A-B": [1]})"), "3:42: error: `A-B` is not a macro's name"},
      {blur(R"("permutations": {"A": []})"), "3:47: error: `A` has no values"},
      {blur(R"("permutations": {"A": [true]})"), "3:48: error: a macro's value must be a string"},
      {blur(R"("permutations": {"A": ["1\n"]})"), "3:48: error: a macro's value must be one line"},
      {blur(R"("permutations": {"A": [1, "1"]})"), "3:51: error: `A` has this value twice"},
      {blur(R"("permutations": {"A")" + ten + R"(, "B")" + ten + R"(, "C")" + ten + R"(, "D")" +
            ten + R"(, "E")" + ten + R"(, "F")" + ten + R"(, "G")" + ten + '}'),
       "3:1: error: with this shader, the build passes the limit of 4000000 combinations"},
      {blur(two + R"("flags": ["-DA"])"), "3:1: error: `A` is both in `permutations` and"},
      {blur(two + R"("exclude": [{"B": 1}])"), "3:69: error: `permutations` has no macro `B`"},
      {blur(two + R"("exclude": [{"A": 3}])"), "3:74: error: `permutations` does not give `A`"},
      {blur(two + R"("exclude": [{"A": [1, 2]}])"), "3:1: error: `exclude` leaves"},
      {blur(two + R"("output": "{B}")"), "3:1: error: the output's name has `{B}`"},
      {blur(two + R"("output": "a")"), "3:1: error: `blur.comp` (A=2) and `blur.comp` (A=1)"},
      {blur(R"("output": "a/../../b")"), "3:1: error: the output `a/../../b` would leave"},
      {blur(R"("flags": ["-o", ")" + folder_ / "b" + "\"]"), "3:1: error: the output `/"},
      {blur(R"("output": "index")"), "3:1: error: the output `index.json` is kept"},
      {blur(R"("output": ".glslang-ext/state")"), "3:1: error: the output `.glslang-ext/state`"},
      {blur(R"("output": "post"},)" + ("\n" + std::string(R"({"source": "post/copy.vert")"))),
       "4:1: error: `post/copy.vert` and `blur.comp`, from src/m.json:3:1, both need the name"},
      {blur(R"("output": "a"}, {"source": "blur.comp", "output": "a.json")"),
       "3:1: error: `blur.comp` and `blur.comp`, from src/m.json:3:41, both need the name "
       "`a.json`"},
  };
  for (const auto& [manifest, message] : cases) {
    SetManifest(manifest);
    const Finished finished = Build({"--reflection"});
    EXPECT_EQ(finished.status, 1) << manifest;
    EXPECT_THAT(finished.err, ::testing::StartsWith("src/m.json:" + message));
    EXPECT_FALSE(fs::exists(folder_ / "out"));
  }
}

TEST_F(BuildTest, ReplacesNoInputAndNoForeignIndex) {
  Write("out/index.json", "[\"mine\"]");
  EXPECT_THAT(Build().err, HasSubstr("index.json` is not from a build"));
  EXPECT_EQ(Read("out/index.json"), "[\"mine\"]");
  SetManifest(ManifestOf(R"({"source": "blur.comp", "output": "blur.comp"})"));
  EXPECT_THAT(Build({"-o", "src"}).err, HasSubstr("would replace the input `src/blur.comp`"));
  EXPECT_EQ(Read("src/blur.comp"), kBlur);
}

TEST_F(BuildTest, AnOutputMayBecomeAFolderAndAFileAgain) {
  for (const std::string name : {"post", "post/deep/copy.spv", "post/deep", "post"}) {
    SetManifest(ManifestOf(R"({"source": "post/copy.vert", "output": ")" + name + "\"}"));
    EXPECT_THAT(Built({"--header"}), ElementsAre(name));
    EXPECT_EQ(TreeOf("out"), CleanBuild({"--header"})) << name;
  }
}

TEST_F(BuildTest, RemovesNoForeignFileToMakeWay) {
  SetManifest(ManifestOf(R"({"source": "post/copy.vert", "output": "post"})"));
  Write("out/post/notes.txt", "mine");
  EXPECT_THAT(Build().err, HasSubstr("out/post`: Is a directory"));
  EXPECT_EQ(Read("out/post/notes.txt"), "mine");
  fs::remove(folder_ / "out/post/notes.txt");
  EXPECT_THAT(Built(), ElementsAre("post"));
}

TEST_F(BuildTest, WaitsAtNoPipe) {
  const auto build = [&](const std::string& words) {
    return RunInShell("timeout 60 $0 build -o out " + words);
  };
  RunInShell("mkdir out; mkfifo src/post/pipe.frag src/pipe.glsl out/copy.vert.spv pipe.conf");
  EXPECT_THAT(build("src/post").out, HasSubstr("1 built, 0 unchanged, 0 failed"));
  EXPECT_THAT(build("src/post -- pipe.conf").err, HasSubstr("cannot read the pipe"));

  Write("src/blur.comp", "#version 450\n#include \"pipe.glsl\"\n");
  SetManifest(ManifestOf(R"({"source": "post/pipe.frag"}, {"source": "blur.comp"})"));
  const Finished finished = build("src/m.json");
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, HasSubstr("src/post/pipe.frag: error: a build cannot read a pipe"));
  EXPECT_THAT(finished.err, HasSubstr("a build cannot include a pipe"));
}

TEST_F(BuildTest, RefusesANameThatTheIndexCannotHold) {
  const auto expect_refused = [&](Strings flags) {
    flags.insert(flags.begin(), {"build", "src/post", "-o", "out"});
    const Finished finished = Run(flags);
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("is not UTF-8, so index.json cannot hold it"));
    EXPECT_FALSE(fs::exists(folder_ / "out"));
  };
  expect_refused({"--", "-o", "caf\xE9.spv"});
  Write("src/post/caf\xE9/a.vert", Read("src/post/copy.vert"));
  expect_refused({});
}

TEST_F(BuildTest, ReflectsBeforeItStripsTheNames) {
  Built({"--header", "--reflection"});
  const std::string module = "out/blur.comp.RADIUS-1.spv";
  const std::string header = Read(module + ".h");
  const std::string reflection = Read(module + ".json");
  EXPECT_THAT(header, HasSubstr("Pixels_values"));
  const Strings stripping = {"--header", "--reflection", "--", "-g0"};
  Built(stripping);
  EXPECT_EQ(Read(module + ".h"), header);
  EXPECT_EQ(Read(module + ".json"), reflection);
  EXPECT_EQ(Read(module), CompileAlone({"-Iinclude", "-g0", "-DRADIUS=1", "blur.comp"}));

  // A new name changes no module, and what waits on the index must still learn of it.
  const std::string index = Read("out/index.json");
  std::string shader = kBlur;
  Write("src/blur.comp", shader.replace(shader.find("Pixels"), 1, "V"));
  Built(stripping);
  EXPECT_NE(Read("out/index.json"), index);
}

TEST_F(BuildTest, WritesAStampAndItsRuleOnlyOnSuccess) {
  const Strings flags = {"--stamp", "done", "--depfile", "done.d"};
  for (int run = 0; run < 2; ++run) {
    Built(flags);
    EXPECT_EQ(Read("done.d"),
              "done: src/blur.comp src/include/weights.glsl src/m.json src/post/copy.vert\n");
    EXPECT_TRUE(fs::remove(folder_ / "done"));
  }
  Write("src/blur.comp", "broken");
  EXPECT_EQ(Build(flags).status, 2);
  EXPECT_FALSE(fs::exists(folder_ / "done"));
}

TEST_F(BuildTest, TheBenchmarksShaderIsValidInEveryBranch) {
  std::string shaders;
  for (int i = 0; i < 5; ++i) {
    const std::string n = std::to_string(i);
    shaders += std::string(i == 0 ? "" : ",") + R"({"output": ")" + n + R"(.spv", "source": ")" +
               GLSLANG_EXT_SOURCE_DIR R"(/benchmark/permutations/forward.frag", "flags": [)" +
               (i % 2 ? R"("-DNORMAL_MAP", "-DPARALLAX", "-DCLEAR_COAT", "-DSHEEN", )" : "") +
               R"("-DFOG=)" + n + R"(", "-DTONE_MAP=)" + n + R"(", "-DSHADOW_TAPS=)" + n + "\"]}";
  }
  SetManifest(ManifestOf(shaders, R"("--spirv-val", "-DMAX_LIGHTS=4")"));
  EXPECT_EQ(Built({"--target-env", "vulkan1.3", "--front-end", "native"}).size(), 5);
}

}  // namespace
}  // namespace glslang_ext::test
