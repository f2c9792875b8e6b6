#include <csignal>

#include "gtests/batch/build_fixture.h"

namespace glslang_ext::test {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// The build's lines fill a pipe that nobody reads, so it cannot end before it is killed.
TEST_F(BuildTest, RecoversFromAKill) {
  const std::string long_name(230, 'x');
  std::string manifest = ManyRadii(400);
  manifest.replace(manifest.find("blur.spv"), 4, long_name);
  SetManifest(manifest);
  const auto kill_after = [&](int lines) {
    const Finished finished = RunInShell(
        "rm -f pipe; mkfifo pipe; $0 build src/m.json -o out -j3 >pipe & exec <pipe; for i in "
        "$(seq " +
        std::to_string(lines) + "); do read -r line; done; kill -9 $!; wait $!");
    EXPECT_EQ(finished.status, 128 + SIGKILL);
  };
  const Tree first = CleanBuild();
  kill_after(20);
  ExpectWholeModules({}, first);
  EXPECT_THAT(Built().size(), ::testing::AllOf(::testing::Gt(0), ::testing::Le(380)));
  EXPECT_EQ(TreeOf("out"), first);

  // What the killed build wrote must not pass for the old once the edit is undone.
  const std::string weights = Read("src/include/weights.glsl");
  Write("src/include/weights.glsl", "const float kWeight = 0.25;\n");
  const Tree second = CleanBuild();
  kill_after(50);
  EXPECT_EQ(Modules().size(), 400);
  ExpectWholeModules(first, second);
  Write("src/include/weights.glsl", weights);
  Built();
  EXPECT_EQ(TreeOf("out"), first);

  // It also knows them for its own, when they become stale.
  fs::remove_all(folder_ / "out");
  kill_after(20);
  SetManifest(ManifestOf(kPlainEntry));
  Built();
  EXPECT_EQ(TreeOf("out"), CleanBuild());
}

TEST_F(BuildTest, RecoversFromAStateCutAnywhere) {
  Built();
  const Tree clean = TreeOf("out");
  const std::string state = Read("out/.glslang-ext/state");
  for (size_t size = 0; size < state.size(); size += 37) {
    for (const char* rest : {"", "\n", "\tjunk\n"}) {
      Write("out/.glslang-ext/state", state.substr(0, size) + rest);
      EXPECT_THAT(Built(), Not(IsEmpty()));
      ASSERT_EQ(TreeOf("out"), clean) << size;
    }
  }
  Write("out/.glslang-ext/state", "glslang-ext state 2" + state.substr(state.find('\n')));
  EXPECT_EQ(Built().size(), 5);
}

TEST_F(BuildTest, RecoversFromAFailedWriteOfEachKindOfFile) {
  SetManifest(ManyRadii(30));
  const Tree clean = CleanBuild();
  const auto check = [&](const std::string& lost, int blocks, const std::string& victim) {
    fs::remove_all(folder_ / lost);
    const Finished finished =
        RunInShell("ulimit -f " + std::to_string(blocks) + "; $0 build src/m.json -o out --quiet");
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr(victim + "`: File too large"));
    ExpectWholeModules({}, clean);
    Built();
    EXPECT_EQ(TreeOf("out"), clean);
  };
  check("out", 1, "blur.spv");
  check("out", 4, "state");
  check("out/index.json", 4, "index.json");
}

TEST_F(BuildTest, RecoversFromAFullDisk) {
  const Words own_mounts = {"unshare", "--map-root-user", "--mount"};
  const std::string mount = "mkdir -p disk && mount -t tmpfs -o size=512k none disk";
  if (RunInShell("unshare --map-root-user --mount sh -c '" + mount + "'").status != 0) {
    GTEST_SKIP() << "no small disk can be mounted here";
  }
  SetManifest(ManyRadii(30));
  const Tree first = CleanBuild();
  Write("more.json", ManyRadii(60));
  const Finished finished = RunInShell(mount + R"( && $0 build src/m.json -o disk/out --quiet &&
      echo 'const float kWeight = 0.25;' > src/include/weights.glsl && cp more.json src/m.json &&
      head -c 300k /dev/zero > disk/filler
      $0 build src/m.json -o disk/out; echo "status $?"; cp -r disk/out out
      rm disk/filler; $0 build src/m.json -o disk/out --quiet && cp -r disk/out after)",
                                       own_mounts);
  EXPECT_THAT(finished.err, HasSubstr("No space left on device"));
  EXPECT_THAT(finished.out, HasSubstr(" not done, in "));
  EXPECT_THAT(finished.out, HasSubstr("status 1"));
  const Tree second = CleanBuild();
  EXPECT_GE(Modules().size(), 30);
  ExpectWholeModules(first, second);
  EXPECT_EQ(TreeOf("after"), second);
}

TEST_F(BuildTest, WaitsForAnotherBuild) {
  SetManifest(ManyRadii(60));
  Write("out/.glslang-ext/lock", "");
  // Both say that they wait before the lock is let go, and then one finds the other's work done.
  const Finished finished = RunInShell(R"(exec 9< out/.glslang-ext/lock; flock 9; mkfifo a b
      $0 build src/m.json -o out 2>a 9<&- & $0 build src/m.json -o out 2>b 9<&- &
      exec 7<a 8<b; head -n1 <&7; head -n1 <&8; ls out; echo released; flock -u 9; wait)");
  EXPECT_THAT(finished.out,
              ::testing::StartsWith("waiting for another build in `out`\n"
                                    "waiting for another build in `out`\nreleased\n"));
  EXPECT_THAT(finished.out, HasSubstr("60 built, 0 unchanged"));
  EXPECT_THAT(finished.out, HasSubstr("0 built, 60 unchanged"));
  EXPECT_EQ(TreeOf("out"), CleanBuild());
}

}  // namespace
}  // namespace glslang_ext::test
