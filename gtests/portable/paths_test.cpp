// Paths, streams and response files as users of each system give them.

#include "Driver/platform/folder.h"
#include "Driver/platform/path.h"
#include "gtests/batch/build_fixture.h"
#include "gtests/support/text.h"

namespace glslang_ext::test {
namespace {

using platform::kIsWindows;
using platform::kNamesIgnoreCase;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr const char* kEmptyShader = "#version 450\nvoid main() {}\n";

class PathsTest : public BuildTest {
 protected:
  // With the system's own separator.
  static std::string Typed(std::string path) {
    if (kIsWindows) std::replace(path.begin(), path.end(), '/', '\\');
    return path;
  }

  void ExpectSuccess(const Strings& words) {
    const Finished finished = Run(words);
    EXPECT_EQ(finished.status, 0) << finished.err;
  }

  void ExpectRefusal(const Strings& words, const std::string& reason) {
    const Finished finished = Run(words);
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr(reason));
  }
};

TEST_F(PathsTest, MayHaveSpacesAndAnyLetters) {
  Write("größe 着色器/🙂 ь.comp",
        "#version 450\n#include \"näch ste.h\"\nvoid main() {}\n");
  Write("größe 着色器/näch ste.h", "\n");
  const Finished finished =
      Run({"-V", "-g", Typed("größe 着色器/🙂 ь.comp"), "-o", "出 力.spv"});
  EXPECT_EQ(finished.err, "größe 着色器/🙂 ь.comp\n");
  EXPECT_THAT(Read("出 力.spv"), HasSubstr("größe 着色器/näch ste.h"));

  ExpectSuccess({"build", "größe 着色器", "-o", Typed("ç/ü")});
  EXPECT_THAT(Read("ç/ü/index.json"), HasSubstr(R"("module": "🙂 ь.comp.spv")"));
  EXPECT_THAT(ListFiles(folder_ / "ç/ü"), ElementsAre("index.json", "🙂 ь.comp.spv"));
}

TEST_F(PathsTest, MayBeLong) {
  const std::string deep = Repeat(std::string(60, 'd') + '/', 7);
  Write(deep + "a.comp", "#version 450\n#include \"../b.h\"\nvoid main() {}\n");
  Write(deep + "../b.h", "\n");
  ExpectSuccess({"-V", Typed(deep + "a.comp"), "-o", Typed(folder_ / (deep + "a.spv"))});
  ExpectSuccess({"build", Typed(deep), "-o", Typed(deep + "out/of/it")});
  EXPECT_EQ(Read(deep + "out/of/it/a.comp.spv"), Read(deep + "a.spv"));
}

TEST_F(PathsTest, MayBeAbsolute) {
  const std::string include = Typed(folder_ / "src/include");
  Write("a.comp",
        "#version 450\n#include \"" + Typed(include + "/weights.glsl") + "\"\nvoid main() {}\n");
  ExpectSuccess({"-V", Typed(folder_ / "a.comp"), "-o", "a.spv", "--depfile", "a.d"});
  EXPECT_EQ(Read("a.d"),
            "a.spv: " + folder_ / "a.comp" + ' ' + folder_ / "src/include/weights.glsl\n");

  SetManifest(ManifestOf(R"({"source": ")" + folder_ / "src/blur.comp\"}", R"("-DRADIUS=1")"));
  EXPECT_THAT(Built({"-I", include, "-o", Typed(folder_ / "out")}), ElementsAre("blur.comp.spv"));
  EXPECT_THAT(ModuleNames(), ElementsAre("blur.comp.spv"));
}

TEST_F(PathsTest, AManifestWithBackslashesServesEverySystem) {
  Write("src/a/b/c.h", "\n");
  Write("src/post/d.comp", "#version 450\n#include <b\\c.h>\nvoid main() {}\n");
  SetManifest(ManifestOf(R"({"source": "post/d.comp", "output": "x/d.spv"})", R"("-g", "-I./a")"));
  const Tree with_slashes = CleanBuild();
  SetManifest(
      ManifestOf(R"({"source": "post\\d.comp", "output": "x\\d.spv"})", R"("-g", "-I.\\a")"));
  ExpectSuccess({"build", Typed("src/m.json"), "-o", "out"});
  EXPECT_EQ(TreeOf("out").at("x/d.spv"), with_slashes.at("x/d.spv"));
  EXPECT_EQ(TreeOf("out").at("index.json"), with_slashes.at("index.json"));
}

TEST_F(PathsTest, AFolderOfTheUserCountsFromWhereTheUserIs) {
  Write("other/weights.glsl", "const float kWeight = 2.0;\n");
  SetManifest(ManifestOf(kBlurEntry, R"("-g")"));
  Built({"-I", Typed("./other/")});
  EXPECT_THAT(Read("out/blur.comp.RADIUS-1.spv"), HasSubstr("../other/weights.glsl"));
}

TEST_F(PathsTest, NamesThatDifferInCase) {
  Write("once.h", "#pragma once\nconst int kOnce = 1;\n");
  Write("a.comp", "#version 450\n#include \"once.h\"\n#include \"ONCE.H\"\nvoid main() {}\n");
  Write("ä.comp", kEmptyShader);
  SetManifest(ManifestOf(R"({"source": "post/copy.vert", "permutations": {"M": ["a", "A"]}})"));
  if (!kNamesIgnoreCase) {
    EXPECT_THAT(Run({"-V", "a.comp"}).err, HasSubstr("ONCE.H"));
    EXPECT_THAT(Built(), ElementsAre("post/copy.vert.M-A.spv", "post/copy.vert.M-a.spv"));
    return;
  }
  ExpectSuccess({"-V", "a.comp"});
  ExpectRefusal({"-V", "a.comp", "-o", "Once.h"}, "would replace the input `once.h`");
  ExpectRefusal({"-V", "ä.comp", "-o", "Ä.COMP"}, "would replace the input `ä.comp`");
  ExpectRefusal({"-V", "a.comp", "-o", "new", "--depfile", "NEW"}, "would be one file");
  ExpectRefusal({"build", "src/m.json", "-o", "out"}, "as file names here ignore case");
  SetManifest(ManifestOf(R"({"source": "post/copy.vert", "output": "Index.JSON"})"));
  ExpectRefusal({"build", "src/m.json", "-o", "out"}, "is kept for the build itself");
  SetManifest(ManifestOf(kPlainEntry));
  ExpectRefusal({"build", "src/m.json", "-o", "out", "--stamp", "OUT/Post/copy.vert.SPV"},
                "would be one file");
}

TEST_F(PathsTest, AnOutputWhoseNameChangesCaseIsNotLostAsStale) {
  SetManifest(ManifestOf(R"({"source": "post/copy.vert", "output": "copy.spv"})"));
  Built();
  SetManifest(ManifestOf(R"({"source": "post/copy.vert", "output": "Copy.spv"})"));
  Built();
  EXPECT_THAT(ModuleNames(), ElementsAre("Copy.spv"));
  EXPECT_THAT(Built(), IsEmpty());
}

TEST_F(PathsTest, WindowsRefusesSomeNames) {
  for (const std::string name : {"aux.spv", "x/COM1", "what?.spv", "a.spv:b", "dot.", "C:/a.spv"}) {
    SetManifest(ManifestOf(R"({"source": "post/copy.vert", "output": ")" + name + "\"}"));
    const Finished finished = Build();
    EXPECT_EQ(finished.status, kIsWindows ? 1 : 0) << name;
    EXPECT_EQ(finished.err.find('`' + name + '`') != std::string::npos, kIsWindows) << name;
  }
}

TEST_F(PathsTest, AFolderIsNeitherReadNorReplaced) {
  ExpectRefusal({"-V", "-S", "comp", "src"}, "Is a directory");
  ExpectRefusal({"-V", "src/post/copy.vert", "-o", "src"}, "Is a directory");
  ExpectRefusal({"-V", "none.comp"}, "No such file or directory");
  ExpectSuccess({"-V", "src/post/copy.vert", "-o", kIsWindows ? "NUL" : "/dev/null"});
  EXPECT_THAT(ListFiles(folder_.path()), IsEmpty());
}

TEST_F(PathsTest, TheStandardStreamsCarryAnyByte) {
  // The constant's bytes are a carriage return, a line feed, Ctrl-Z and a line feed.
  const std::string shader =
      "#version 450\r\nshared uint u;\r\nvoid main() { u = 0x0A1A0A0D; }\r\n";
  Write("a.comp", shader);
  ExpectSuccess({"-V", "a.comp", "-o", "a.spv"});
  const auto filter = [&](const Strings& words, const std::string& input) {
    return RunningProgram(CommandFor(GLSLANG_EXT_EXECUTABLE, words), folder_.path(), input)
        .Wait()
        .out;
  };
  EXPECT_EQ(filter({"-V", "--stdin", "-S", "comp", "-o", "-"}, shader), Read("a.spv"));
  EXPECT_EQ(filter({"rewrite", "--heap-blocks", "add", "-", "-o", "-"}, Read("a.spv")),
            Read("a.spv"));
}

TEST_F(PathsTest, AResponseFileStandsForItsWords) {
  Write("my shaders/a.comp", "#version 450\nshared int i;\nvoid main() { i = SUM; }\n");
  ExpectSuccess({"-V", "-DSUM=1 + 2", "my shaders/a.comp", "-o", "direct.spv"});
  Write("inner.rsp", "-DSUM=\"1 + 2\"");
  Write("outer.rsp", "\xEF\xBB\xBF-V\r\n\t@inner.rsp \"" + Typed("my shaders/a.comp") + "\"\r\n");
  ExpectSuccess({"@outer.rsp", "-o", "a.spv"});
  EXPECT_EQ(Read("a.spv"), Read("direct.spv"));

  const std::string glslc = GLSLANG_EXT_BINARY_DIR "/bin/glslc-ext";
  EXPECT_EQ(
      RunProgram(CommandFor(glslc, {"@inner.rsp", "my shaders/a.comp", "-o", "-"}), folder_.path())
          .out.substr(0, 4),
      "\x03\x02\x23\x07");

  Write("build.rsp", "build src/m.json -o out --stamp done --depfile done.d");
  ExpectSuccess({"@build.rsp"});
  EXPECT_THAT(Read("done.d"), ::testing::Not(HasSubstr("build.rsp")));
}

TEST_F(PathsTest, AResponseFileQuotesAsTheSystemDoes) {
  const auto read = [&](const char* quoted) {
    Write("flags", quoted);
    return Run({"-V", "@flags"}).err;
  };
  // The message repeats the word.
  EXPECT_THAT(read(R"(--\"x\")"), HasSubstr(R"(`--"x"`)"));
  EXPECT_THAT(read(kIsWindows ? R"("--a b\\")" : R"('--a b\')"), HasSubstr(R"(`--a b\`)"));
  EXPECT_THAT(read(kIsWindows ? R"(--it's\n)" : R"(--it\'s\\n)"), HasSubstr(R"(`--it's\n`)"));
}

TEST_F(PathsTest, AFaultyResponseFileIsRefused) {
  Write("circle", "@circle @circle");
  Write("open", "\"-V");
  Write("wide", std::string("\xFF\xFE-\0V\0", 6));
  Write("flags", "-V src/post/copy.vert");
  Write("none", "");
  ExpectRefusal({"@circle"}, "`circle` names itself");
  ExpectRefusal({"@open"}, "`open` has a quote that is not closed");
  ExpectRefusal({"@wide"}, "`wide` is UTF-16");
  ExpectRefusal({"-V", "@missing"}, "cannot read `@missing`");
  ExpectRefusal({"@flags", "-o", "flags"}, "would replace the input `flags`");
  ExpectRefusal({"build", "src", "@none", "-o", "out", "--stamp", "none"},
                "would replace the input");
}

TEST_F(PathsTest, AFileMayStillStartWithAnAtSign) {
  Write("@a.comp", kEmptyShader);
  Write("a.comp", "not flags");
  ExpectSuccess({"-V", "@a.comp", "-o", "@a.spv"});
  EXPECT_THAT(ListFiles(folder_.path()), ::testing::Contains("@a.spv"));
}

}  // namespace
}  // namespace glslang_ext::test
