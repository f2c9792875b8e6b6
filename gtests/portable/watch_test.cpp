// `build --watch`. A test waits for what it expects, since one edit may cause several rebuilds.

#include <optional>

#include "gtests/batch/build_fixture.h"

namespace glslang_ext::test {
namespace {

using ::testing::HasSubstr;

constexpr const char* kBlurModules =
    R"(["blur.comp.RADIUS-1.HDR-1.spv", "blur.comp.RADIUS-1.spv", )"
    R"("blur.comp.RADIUS-2.HDR-1.spv", "blur.comp.RADIUS-2.spv"])";
constexpr const char* kCopyModule = R"(["post/copy.vert.spv"])";

std::string Vertex(int value) {
  return "#version 450\nvoid main() { gl_Position = vec4(" + std::to_string(value) + "); }\n";
}

std::string Weights(int value) { return "const float kWeight = " + std::to_string(value) + ";\n"; }

std::string Changed(const std::string& modules) {
  return R"("succeeded": true, "changed": )" + modules;
}

class WatchTest : public BuildTest {
 protected:
  void Start(const std::string& input = "src/m.json", const Strings& flags = {}) {
    Strings words = {"build", input, "-o", "out", "--watch", "--json"};
    words.insert(words.end(), flags.begin(), flags.end());
    watch_.emplace(CommandFor(GLSLANG_EXT_EXECUTABLE, words), folder_.path());
    ASSERT_TRUE(Reports(R"({"version": 1, )"));
  }

  // In a whole line that it has printed since the last one that matched.
  testing::AssertionResult Reports(const std::string& text) {
    const bool has_matched = Eventually([&] {
      const std::string out = watch_->Out();
      const size_t end = out.find('\n', out.find(text, seen_));
      if (end != out.npos) seen_ = end + 1;
      return end != out.npos;
    });
    return testing::AssertionResult(has_matched) << watch_->Out().substr(seen_) << watch_->Err();
  }

  void Rename(const std::string& from, const std::string& to) {
    ASSERT_TRUE(platform::Folder().Rename(folder_ / from, folder_ / to));
  }

  void Remove(const std::string& name) { RemoveTree(folder_ / name); }

  std::optional<RunningProgram> watch_;
  size_t seen_ = 0;
};

TEST_F(WatchTest, RebuildsWhatASourceOrAHeaderTouches) {
  Start("src/m.json", {"--header"});
  for (int value = 2; value < 5; ++value) {
    Write("src/post/copy.vert", Vertex(value));
    ASSERT_TRUE(Reports(Changed(kCopyModule) + R"(, "removed": [], "failed": []})"));
    Write("src/include/weights.glsl", Weights(value));
    ASSERT_TRUE(Reports(Changed(kBlurModules)));
  }
  EXPECT_EQ(TreeOf("out"), CleanBuild({"--header"}));
}

TEST_F(WatchTest, NamesNoModuleThatStaysTheSame) {
  Start();
  Write("src/post/copy.vert", Read("src/post/copy.vert") + "// A comment.\n");
  EXPECT_TRUE(Reports(Changed("[]")));
}

TEST_F(WatchTest, FollowsEditorsThatSaveByRenaming) {
  Start();
  for (int value = 2; value < 6; value += 2) {
    Write("src/post/copy.vert.tmp", Vertex(value));
    Rename("src/post/copy.vert.tmp", "src/post/copy.vert");
    ASSERT_TRUE(Reports(Changed(kCopyModule)));
    Rename("src/post/copy.vert", "src/post/copy.vert~");
    Write("src/post/copy.vert", Vertex(value + 1));
    ASSERT_TRUE(Reports(Changed(kCopyModule)));
  }
  EXPECT_EQ(TreeOf("out"), CleanBuild());
}

TEST_F(WatchTest, SeesAHeaderComeToShadowAnotherAndGo) {
  SetManifest(ManifestOf(kBlurEntry, R"("-I../later/on", "-Iinclude")"));
  Start();
  const Tree first = Modules();
  // Even its folder is not there yet.
  Write("later/on/weights.glsl", Weights(2));
  ASSERT_TRUE(Reports(Changed(kBlurModules)));
  Write("src/weights.glsl", Weights(3));
  ASSERT_TRUE(Reports(Changed(kBlurModules)));
  EXPECT_EQ(TreeOf("out"), CleanBuild());
  Remove("src/weights.glsl");
  ASSERT_TRUE(Reports(Changed(kBlurModules)));
  Remove("later/on/weights.glsl");
  ASSERT_TRUE(Reports(Changed(kBlurModules)));
  EXPECT_EQ(Modules(), first);
}

TEST_F(WatchTest, KeepsTheLastGoodModulesThroughAnError) {
  Start("src/m.json", {"--pack", "out/all.pack", "--project-header", "out/all.h"});
  const Tree first = Modules();
  const std::string pack = Read("out/all.pack");
  Write("src/include/weights.glsl", "#include \"missing.glsl\"\n");
  ASSERT_TRUE(Reports(R"("succeeded": false, "changed": [], "removed": [], "failed": )" +
                      std::string(kBlurModules)));
  EXPECT_THAT(watch_->Err(), HasSubstr("missing.glsl"));
  EXPECT_EQ(Modules(), first);

  Write("src/post/copy.vert", Vertex(2));
  ASSERT_TRUE(Reports(R"("succeeded": false, "changed": )" + std::string(kCopyModule)));
  EXPECT_THAT(Read("out/index.json"), HasSubstr(R"("module": "blur.comp.RADIUS-1.spv")"));
  EXPECT_EQ(Read("out/all.pack"), pack);

  Write("src/include/missing.glsl", Weights(2));
  ASSERT_TRUE(Reports(Changed(kBlurModules)));
  EXPECT_EQ(TreeOf("out"),
            CleanBuild({"--pack", "clean/all.pack", "--project-header", "clean/all.h"}));
}

TEST_F(WatchTest, FollowsTheManifestThroughAMistake) {
  SetManifest("{");
  Start();
  EXPECT_THAT(watch_->Err(), HasSubstr("src/m.json:1:"));
  SetManifest(ManifestOf(kBlurEntry));
  ASSERT_TRUE(Reports(Changed(kBlurModules)));
  SetManifest(ManifestOf(kPlainEntry, R"("limits.conf")"));
  ASSERT_TRUE(Reports(R"("succeeded": false)"));
  Write("src/limits.conf", "MaxLights 4\n");
  ASSERT_TRUE(Reports(Changed(kCopyModule) + R"(, "removed": )" + kBlurModules));
  EXPECT_EQ(TreeOf("out"), CleanBuild());
}

TEST_F(WatchTest, FindsNewShadersInAFolder) {
  Start("src/post");
  Write("src/post/deep/er/new.vert", Vertex(2));
  ASSERT_TRUE(Reports(Changed(R"(["deep/er/new.vert.spv"])")));
  Write("src/post/deep/er/next.vert", Vertex(3));
  ASSERT_TRUE(Reports(Changed(R"(["deep/er/next.vert.spv"])")));
  Remove("src/post/copy.vert");
  ASSERT_TRUE(Reports(Changed(R"([], "removed": ["copy.vert.spv"])")));
}

TEST_F(WatchTest, FindsANewShaderThatAnIncludeHasLookedFor) {
  Write("src/post/copy.vert", "#version 450\n#include \"part.vert\"\n");
  Start("src/post");
  Write("src/post/part.vert", "void main() {}\n");
  EXPECT_TRUE(Reports(R"("part.vert.spv")"));
}

TEST_F(WatchTest, MakesUpForWhatOthersDoToTheOutputFolder) {
  Start();
  Built({"--", "-g"});
  Write("src/post/copy.vert", Vertex(2));
  ASSERT_TRUE(Reports("copy.vert.spv"));
  EXPECT_EQ(TreeOf("out"), CleanBuild());
  Remove("out");
  Write("src/post/copy.vert", Vertex(3));
  ASSERT_TRUE(Reports("copy.vert.spv"));
  EXPECT_EQ(TreeOf("out"), CleanBuild());
}

TEST_F(WatchTest, ReplacesNoFileThatHasBecomeAnInput) {
  Start();
  const std::string text = "// Not a module.\n";
  Write("out/post/copy.vert.spv", text);
  Write("src/post/copy.vert", Vertex(2) + "#include \"../../out/post/copy.vert.spv\"\n");
  ASSERT_TRUE(Reports(R"("succeeded": false)"));
  EXPECT_THAT(watch_->Err(), HasSubstr("would replace the input"));
  EXPECT_EQ(Read("out/post/copy.vert.spv"), text);
  Write("src/post/copy.vert", Vertex(2));
  EXPECT_TRUE(Reports(Changed(kCopyModule)));
}

TEST_F(WatchTest, RefusesAtOnceWhatNoEditCouldMend) {
  EXPECT_THAT(Build({"--watch", "--", "--nonsense"}).err, HasSubstr("not a known flag"));
  EXPECT_THAT(Build({"--watch", "--stamp", "a", "--depfile", "b"}).err, HasSubstr("--watch"));
}

TEST_F(WatchTest, JsonNeedsNoWatching) {
  SetManifest(ManifestOf(kPlainEntry));
  EXPECT_EQ(Build({"--json"}).out, R"({"version": 1, )" + Changed(kCopyModule) +
                                       R"(, "removed": [], "failed": []})" + '\n');
}

// Wine cannot send an interrupt to one program, and Windows holds on to watched folders.
#ifndef _WIN32
TEST_F(WatchTest, EndsCleanlyAtAnInterrupt) {
  Start();
  watch_->Interrupt();
  EXPECT_EQ(watch_->Wait().status, 0);

  SetManifest(ManyRadii(3000));
  watch_.emplace(
      CommandFor(GLSLANG_EXT_EXECUTABLE, {"build", "src/m.json", "-o", "out", "--watch"}),
      folder_.path());
  ASSERT_TRUE(Eventually([&] { return !watch_->Out().empty(); }));
  watch_->Interrupt();
  const Finished finished = watch_->Wait();
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.err, "");
  EXPECT_THAT(ListFiles(folder_ / "out/.glslang-ext"), testing::ElementsAre("lock", "state"));
}

TEST_F(WatchTest, FollowsLinksAndFoldersThatAreReplaced) {
  Write("shared/one.glsl", Weights(2));
  Remove("src/include/weights.glsl");
  std::filesystem::create_symlink("../../shared/one.glsl", folder_ / "src/include/weights.glsl");
  Start();
  Write("shared/one.glsl", Weights(3));
  ASSERT_TRUE(Reports(Changed(kBlurModules)));

  Write("other/weights.glsl", Weights(4));
  Rename("src/include", "old");
  Rename("other", "src/include");
  ASSERT_TRUE(Reports(Changed(kBlurModules)));

  const std::string manifest = ManifestOf(kPlainEntry);
  Remove("src");
  ASSERT_TRUE(Reports(R"("succeeded": false)"));
  Write("src/post/copy.vert", Vertex(2));
  SetManifest(manifest);
  EXPECT_TRUE(Reports(Changed(kCopyModule)));
}

TEST_F(WatchTest, FollowsALinkAboveAnAbsoluteIncludeFolder) {
  Remove("src/include/weights.glsl");
  Write("v1/include/weights.glsl", Weights(2));
  Write("v2/include/weights.glsl", Weights(3));
  std::filesystem::create_directory_symlink("v1", folder_ / "sdk");
  std::filesystem::create_directory_symlink("v2", folder_ / "next");
  Start("src/m.json", {"-I" + (folder_ / "sdk/include")});
  Rename("next", "sdk");
  ASSERT_TRUE(Reports(Changed(kBlurModules)));
  Write("v2/include/weights.glsl", Weights(4));
  EXPECT_TRUE(Reports(Changed(kBlurModules)));
}
#endif

}  // namespace
}  // namespace glslang_ext::test
