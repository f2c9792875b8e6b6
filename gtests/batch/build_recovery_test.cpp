#include <csignal>

#include "Driver/batch/batch.h"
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

// Version 0.1.0 wrote that folder, for an a.vert that had a warning and a b.vert that had none.
TEST_F(BuildTest, GoesOnFromTheStateOfTheFirstRelease) {
  fs::copy(GLSLANG_EXT_SOURCE_DIR "/gtests/batch/released_output", folder_ / "out",
           fs::copy_options::recursive);
  const batch::State state = batch::ReadState(folder_ / "out/.glslang-ext/state");
  EXPECT_EQ(state.size, Read("out/.glslang-ext/state").size());
  ASSERT_EQ(state.records.size(), 2);
  EXPECT_FALSE(state.records.find("a.vert.spv")->second.key);
  EXPECT_TRUE(state.records.find("b.vert.spv")->second.key);

  // Its files are known for a build's own, even after a failure has rewritten the state.
  SetManifest(ManifestOf(R"({"source": "a.vert"})"));
  EXPECT_EQ(Build().status, 2);
  EXPECT_THAT(Read("out/index.json"), HasSubstr(R"("module": "a.vert.spv")"));
  SetManifest(ManifestOf(kPlainEntry));
  EXPECT_THAT(Build().out, HasSubstr("2 stale removed"));
  EXPECT_EQ(TreeOf("out"), CleanBuild());
}

TEST_F(BuildTest, CompilesAgainRatherThanShowADamagedWarning) {
  Write("src/include/weights.glsl", "#extension GL_none : warn\nconst float kWeight = 0.5;\n");
  const std::string warning = Build().err;
  std::string state = Read("out/.glslang-ext/state");
  Write("out/.glslang-ext/state", state.replace(state.find("GL_none"), 2, "XX"));
  const Finished finished = Build();
  EXPECT_THAT(finished.out, HasSubstr("4 built, 1 unchanged"));
  EXPECT_EQ(finished.err, warning);
}

TEST_F(BuildTest, TrustsNothingIfTheCompilerIsUnknown) {
  const auto encode = [](std::span<const uint32_t>) { return "module"; };
  const Result<batch::Plan> plan = batch::Plan::Make(
      {{.source = folder_ / "src/post/copy.vert", .encode = encode}}, {true, false, false});
  const auto second_run = [&](const batch::Digest& compiler) {
    const batch::BatchOptions options{.folder = folder_ / "out", .compiler = compiler};
    RunBatch(*plan, options);
    return RunBatch(*plan, options).jobs.at(0).status;
  };
  EXPECT_EQ(second_run({1, 2}), batch::JobStatus::kUnchanged);
  EXPECT_EQ(second_run({}), batch::JobStatus::kBuilt);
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
  const Strings own_mounts = {"unshare", "--map-root-user", "--mount"};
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
