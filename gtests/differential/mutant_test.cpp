// Changes valid shaders a little, and compares whether we and glslang still accept them.

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "glslang-ext/api/files.h"
#include "gtests/differential/cases.h"
#include "gtests/differential/mutant_exceptions.h"
#include "gtests/differential/mutation.h"
#include "gtests/differential/text.h"
#include "gtests/support/process.h"

namespace glslang_ext::test {
namespace {

constexpr uint32_t kUsualMutants = 2000;
// One change in a larger shader takes long to judge, and shows no more.
constexpr size_t kLargestSeed = 6000;

struct Seed {
  std::string file;
  TestShader shader;
};

// A seed is for Vulkan 1.3 unless a comment in it says otherwise.
Target TargetOf(const std::string& text) {
  if (Contains(text, "// For Vulkan 1.0.")) return {0, 0, true};
  if (Contains(text, "// For Vulkan 1.1.")) return {1, 3, true};
  return TestShader().target;
}

std::vector<Seed> ReadSeeds(const std::string& folder) {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) paths.push_back(entry.path());
  }
  std::sort(paths.begin(), paths.end());
  std::vector<Seed> seeds;
  for (const std::string& path : paths) {
    if (const std::optional<Stage> stage = StageFromFileName(path)) {
      const std::string text = ReadText(path);
      if (text.size() > kLargestSeed) continue;
      seeds.push_back({path.substr(path.rfind('/') + 1), {text, *stage, TargetOf(text)}});
    }
  }
  return seeds;
}

std::string Opinion(const Judgement& judgement) {
  if (judgement.verdict == Verdict::kAccepted) return "accepted";
  return (judgement.verdict == Verdict::kInvalidModule ? "invalid module: " : "") +
         judgement.reason;
}

struct Verdicts {
  bool we_accept() const { return ours.verdict == Verdict::kAccepted; }
  bool glslang_accepts() const { return glslang.verdict == Verdict::kAccepted; }
  bool show_our_fault() const {
    return ours.verdict == Verdict::kCrashed || ours.verdict == Verdict::kInvalidModule;
  }
  // A glslang that crashes has no opinion to differ from.
  bool differ() const {
    return ours.verdict != Verdict::kUnsupported && glslang.verdict != Verdict::kCrashed &&
           we_accept() != glslang_accepts();
  }
  bool AreExplainedBy(const MutantException& exception, const std::string& change) const {
    return differ() && !show_our_fault() &&
           exception.Covers(!we_accept(), Opinion(we_accept() ? glslang : ours), change);
  }

  Judgement ours;
  Judgement glslang;
};

// With no modules. `shader` is called in another process.
std::vector<Verdicts> JudgeAll(size_t count, const std::function<TestShader(size_t)>& shader) {
  TestShader current;
  const auto answers = RunIsolated(2 * count, [&](size_t task) {
    const bool is_ours = task % 2 == 0;
    if (is_ours || current.text.empty()) current = shader(task / 2);
    const Judgement judgement = is_ours ? CompileNatively(current) : CompileWithGlslang(current);
    return static_cast<char>(judgement.verdict) + judgement.reason;
  });
  const auto read = [](const std::optional<std::string>& answer) -> Judgement {
    if (!answer) return {Verdict::kCrashed, "it crashed or hung"};
    return {static_cast<Verdict>(answer->front()), answer->substr(1)};
  };
  std::vector<Verdicts> verdicts;
  for (size_t at = 0; at < count; ++at) {
    verdicts.push_back({read(answers[2 * at]), read(answers[2 * at + 1])});
  }
  return verdicts;
}

// Those that the compilers accept. Every one of our own must be.
std::vector<Seed> UsableSeeds(const std::string& own_folder, bool asks_glslang) {
  const char* other_folder = std::getenv("GLSLANG_EXT_SEED_FOLDER");
  std::vector<Seed> seeds = ReadSeeds(
      other_folder != nullptr ? other_folder
                              : GLSLANG_EXT_SOURCE_DIR "/gtests/differential/" + own_folder);
  std::erase_if(seeds, [&](const Seed& seed) {
    // In this process, so that its copies find glslang's built-ins ready.
    Judgement judgement = CompileNatively(seed.shader);
    if (asks_glslang && judgement.verdict == Verdict::kAccepted) {
      judgement = CompileWithGlslang(seed.shader);
    }
    const bool is_refused = judgement.verdict != Verdict::kAccepted;
    EXPECT_FALSE(is_refused && other_folder == nullptr) << seed.file << ": " << judgement.reason;
    return is_refused;
  });
  return seeds;
}

// What a reduced shader must keep of a message: its words, but not its line numbers and ids.
std::string Gist(const Judgement& judgement) {
  std::string gist = static_cast<char>(judgement.verdict) + judgement.reason;
  std::erase_if(gist, [](char c) { return c >= '0' && c <= '9'; });
  return gist;
}

// The shader is left whole if a compiler crashes on the way.
std::string Reduced(const TestShader& shader, const Verdicts& verdicts) {
  const auto still_shows = [&](const std::string& text) {
    const TestShader smaller{text, shader.stage, shader.target};
    return text.starts_with(shader.text.substr(0, shader.text.find('\n'))) &&
           Gist(CompileNatively(smaller)) == Gist(verdicts.ours) &&
           (verdicts.ours.verdict == Verdict::kInvalidModule ||
            Gist(CompileWithGlslang(smaller)) == Gist(verdicts.glslang));
  };
  return RunIsolated(1, [&](size_t) { return Reduce(shader.text, still_shows); })[0].value_or(
      shader.text);
}

std::string Describe(const std::string& name, const Mutant& mutant, const Verdicts& verdicts) {
  return Fill("// $0: $1\n//   we: $2\n//   glslang: $3\n",
              {name, mutant.change, Opinion(verdicts.ours), Opinion(verdicts.glslang)});
}

struct Tally {
  void Add(const Verdicts& verdicts) {
    if (verdicts.ours.verdict == Verdict::kUnsupported) {
      ++unsupported;
    } else {
      ++by_acceptance[verdicts.we_accept()][verdicts.glslang_accepts()];
    }
    our_crashes += verdicts.ours.verdict == Verdict::kCrashed;
    our_invalid_modules += verdicts.ours.verdict == Verdict::kInvalidModule;
    glslang_crashes += verdicts.glslang.verdict == Verdict::kCrashed;
    glslang_invalid_modules += verdicts.glslang.verdict == Verdict::kInvalidModule;
  }

  double PercentAgreed() const {
    const int agreed = by_acceptance[0][0] + by_acceptance[1][1];
    return 100.0 * agreed / (agreed + by_acceptance[0][1] + by_acceptance[1][0]);
  }

  void Print() const {
    std::cout << PercentAgreed() << "% agree: both accept " << by_acceptance[1][1]
              << ", both refuse " << by_acceptance[0][0] << ", only we accept "
              << by_acceptance[1][0] << ", only glslang accepts " << by_acceptance[0][1] << "; "
              << unsupported << " need the fall-back\nwe: " << our_crashes << " crashes, "
              << our_invalid_modules << " invalid modules\nglslang: " << glslang_crashes
              << " crashes, " << glslang_invalid_modules << " invalid modules\n";
  }

  int by_acceptance[2][2] = {};  // Ours, then glslang's.
  int unsupported = 0;
  int our_crashes = 0;
  int our_invalid_modules = 0;
  int glslang_crashes = 0;
  int glslang_invalid_modules = 0;
};

TEST(Mutants, AreJudgedAsGlslangJudgesThem) {
  const std::vector<Seed> seeds = UsableSeeds("seeds", /*asks_glslang=*/true);
  ASSERT_FALSE(seeds.empty());
  const auto mutant = [&](size_t number) {
    Dice dice(SeedOfRun(), number);
    return Mutate(seeds[number % seeds.size()].shader, dice, /*may_empty_main=*/true);
  };
  const std::vector<Verdicts> all = JudgeAll(Setting("GLSLANG_EXT_MUTANTS", kUsualMutants),
                                             [&](size_t number) { return mutant(number).shader; });
  const std::vector<MutantException> exceptions = ReadMutantExceptions();
  Tally tally;
  for (size_t number = 0; number < all.size(); ++number) {
    const Verdicts& verdicts = all[number];
    tally.Add(verdicts);
    if (!verdicts.show_our_fault() && !verdicts.differ()) continue;
    const Mutant differing = mutant(number);
    const auto explains = [&](const MutantException& exception) {
      return verdicts.AreExplainedBy(exception, differing.change);
    };
    if (std::any_of(exceptions.begin(), exceptions.end(), explains)) continue;
    const std::string name = std::to_string(number) + '_' + seeds[number % seeds.size()].file;
    const std::string description = Describe(name, differing, verdicts);
    ADD_FAILURE() << description << "Fix it, or give its reason in mutant_exceptions.txt.";
    if (IsKeeping()) Keep(name, Reduced(differing.shader, verdicts) + description);
  }
  std::cout << all.size() << " mutants of " << seeds.size() << " shaders, ";
  tally.Print();
}

// An exception that no longer occurs would only hide the next fault of its kind.
TEST(MutantExceptions, EachHasAReasonAndStillOccurs) {
  const std::vector<MutantException> exceptions = ReadMutantExceptions();
  ASSERT_FALSE(exceptions.empty());
  const std::vector<Verdicts> all =
      JudgeAll(exceptions.size(), [&](size_t number) { return exceptions[number].sample; });
  for (size_t number = 0; number < all.size(); ++number) {
    const MutantException& exception = exceptions[number];
    const std::string& text = exception.sample.text;
    EXPECT_NE(exception.reason, "") << text;
    EXPECT_TRUE(all[number].AreExplainedBy(exception, text))
        << Describe(exception.refusal_pattern, {exception.sample, text}, all[number]);
  }
}

// glslang is no judge of these. Instead each change that we accept is built upon, which reaches
// shaders far from their seed.
void ExpectChainsRefusedOrValid(const std::string& folder) {
  constexpr int kChangesPerChain = 20;
  const std::vector<Seed> seeds = UsableSeeds(folder, /*asks_glslang=*/false);
  ASSERT_FALSE(seeds.empty());
  const size_t chains = Setting("GLSLANG_EXT_MUTANTS", kUsualMutants) / kChangesPerChain;
  const auto faults = RunIsolated(chains, [&](size_t number) -> std::string {
    Dice dice(SeedOfRun(), number);
    const Seed& seed = seeds[number % seeds.size()];
    TestShader shader = seed.shader;
    for (int count = 0; count < kChangesPerChain; ++count) {
      const Mutant mutant = Mutate(shader, dice, /*may_empty_main=*/count == 0);
      // Should we crash, this file is left.
      const std::string file = "chain_" + std::to_string(number) + '_' + seed.file;
      if (IsKeeping()) Keep(file, mutant.shader.text);
      const Judgement ours = CompileNatively(mutant.shader);
      if (ours.verdict == Verdict::kInvalidModule) return mutant.change + '\n' + ours.reason;
      if (IsKeeping()) Discard(file);
      if (ours.verdict == Verdict::kAccepted) shader = mutant.shader;
    }
    return "";
  });
  for (size_t number = 0; number < chains; ++number) {
    EXPECT_EQ(faults[number].value_or("a crash"), "") << "in chain " << number;
  }
  std::cout << chains << " chains of " << kChangesPerChain << " mutants\n";
}

TEST(Mutants, OfHeapShadersAreRefusedOrValid) { ExpectChainsRefusedOrValid("heap_seeds"); }
TEST(Mutants, OfRarerExtensionsAreRefusedOrValid) { ExpectChainsRefusedOrValid("extension_seeds"); }

}  // namespace
}  // namespace glslang_ext::test
