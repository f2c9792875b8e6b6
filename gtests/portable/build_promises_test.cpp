// What `build` promises, without a shell, so that it is tested on every system.

#include <chrono>
#include <thread>

#include "Driver/platform/folder.h"
#include "gtests/batch/build_fixture.h"

#ifdef _WIN32
#include "Driver/platform/windows/system.h"
#endif

namespace glslang_ext::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class BuildPromisesTest : public BuildTest {
 protected:
  RunningProgram StartBuild() {
    return {CommandFor(GLSLANG_EXT_EXECUTABLE, {"build", "src/m.json", "-o", "out", "-j3"}),
            folder_.path()};
  }
};

TEST_F(BuildPromisesTest, ThreadsChangeNothing) {
  SetManifest(ManyRadii(60));
  EXPECT_EQ(Built({"-j4", "--header"}).size(), 60);
  EXPECT_EQ(TreeOf("out"), CleanBuild({"-j1", "--header"}));
}

TEST_F(BuildPromisesTest, RebuildsWhatChangedAndRemovesWhatIsStale) {
  Built();
  EXPECT_THAT(Built(), IsEmpty());
  Write("src/include/weights.glsl", "const float kWeight = 0.25;\n");
  EXPECT_EQ(Built().size(), 4);
  // A file takes the name of a folder, and then the other way round.
  for (const std::string name : {"post", "post/in/it.spv"}) {
    SetManifest(ManifestOf(R"({"source": "post/copy.vert", "output": ")" + name + "\"}"));
    EXPECT_THAT(Built(), ElementsAre(name));
    EXPECT_EQ(TreeOf("out"), CleanBuild());
  }
}

TEST_F(BuildPromisesTest, WaitsForTheLock) {
  Write("out/.glslang-ext/lock", "");
  platform::File lock(folder_ / "out/.glslang-ext/lock", platform::OpenMode::kLock);
  ASSERT_TRUE(lock.TryLock());
  RunningProgram build = StartBuild();
  ASSERT_TRUE(Eventually([&] { return !build.Err().empty(); }));
  EXPECT_THAT(build.Err(), HasSubstr("waiting for another build"));
  EXPECT_THAT(Modules(), IsEmpty());
  lock.Close();
  EXPECT_EQ(build.Wait().status, 0);
  EXPECT_EQ(Modules().size(), 5);
}

TEST_F(BuildPromisesTest, LeavesWholeFilesAndNoLockWhenKilled) {
  SetManifest(ManyRadii(300));
  Built();
  const Tree first = TreeOf("out");
  Write("src/include/weights.glsl", "const float kWeight = 0.25;\n");
  const Tree second = CleanBuild();
  {
    const RunningProgram killed = StartBuild();
    ASSERT_TRUE(Eventually([&] { return !killed.Out().empty(); }));
  }
  EXPECT_EQ(Modules().size(), 300);
  ExpectWholeModules(first, second);
  Built();
  EXPECT_EQ(TreeOf("out"), second);
}

TEST_F(BuildPromisesTest, EveryThreadHasTheStackForTheDeepestShader) {
  const std::string depth(200, '(');
  Write("src/blur.comp", "#version 450\nshared int i;\nvoid main() { i = " + depth + "RADIUS" +
                             std::string(depth.size(), ')') + "; }\n");
  EXPECT_EQ(Built({"-j4", "--", "-O"}).size(), 5);
}

#ifdef _WIN32
// As most programs open a file: no other may replace it.
platform::File Hold(const std::string& path) {
  return platform::File(
      reinterpret_cast<intptr_t>(CreateFileW(platform::NativePath(path).c_str(), GENERIC_READ,
                                             FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr)));
}

TEST_F(BuildPromisesTest, WaitsForAProgramThatHoldsAnOutput) {
  SetManifest(ManifestOf(kPlainEntry));
  Built();
  Write("src/post/copy.vert", "#version 450\nvoid main() {}\n");
  platform::File held = Hold(folder_ / "out/post/copy.vert.spv");
  ASSERT_TRUE(held.is_open());
  RunningProgram build = StartBuild();
  // The lock, the state, and the module that waits to be put in its place.
  ASSERT_TRUE(Eventually([&] { return ListFiles(folder_ / "out/.glslang-ext").size() > 2; }));
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  held.Close();
  EXPECT_EQ(build.Wait().status, 0);
  EXPECT_EQ(TreeOf("out"), CleanBuild());
}

TEST_F(BuildPromisesTest, GivesUpOnAProgramThatKeepsAnOutput) {
  Write("a.spv", "earlier");
  const platform::File held = Hold(folder_ / "a.spv");
  const Finished finished = Run({"-V", "src/post/copy.vert", "-o", "a.spv"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("cannot write `a.spv`: Another program has it open"));
  EXPECT_EQ(Read("a.spv"), "earlier");
  EXPECT_THAT(ListFiles(folder_.path()), ElementsAre("a.spv"));
}
#endif

// The answer comes from a worker process, which qemu-user cannot start.
TEST_F(BuildPromisesTest, ARunThatNeedsGlslangGetsItOrSaysSo) {
  if (CommandFor("", {}).size() > 1) GTEST_SKIP() << "under an emulator";
  for (const Strings& flags : {Strings{"--front-end", "glslang"}, Strings{"--", "--spirv-val"}}) {
    const Finished finished = Build(flags);
    EXPECT_EQ(finished.status, GLSLANG_EXT_HAS_GLSLANG ? 0 : 2);
    EXPECT_EQ(finished.err.find("was built without") == std::string::npos, GLSLANG_EXT_HAS_GLSLANG)
        << finished.err;
  }
}

}  // namespace
}  // namespace glslang_ext::test
