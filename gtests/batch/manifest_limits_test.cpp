#include <gmock/gmock.h>

#include "Driver/batch/manifest.h"
#include "Driver/batch/plan.h"
#include "gtests/support/small_stack.h"
#include "gtests/support/text.h"

namespace glslang_ext::batch {
namespace {

using test::Repeat;
using ::testing::HasSubstr;

// `keys` follow the manifest's version.
std::string Complaint(const std::string& keys) {
  Result<Manifest> manifest = Failure{};
  test::RunOnSmallStack(
      [&] { manifest = ParseManifest("{\"version\": 1, " + keys + '}', "m.json"); });
  if (!manifest) return manifest.failure().message;
  std::vector<ShaderSet> sets;
  for (const Manifest::Entry& entry : manifest->shaders) sets.push_back(entry.set);
  const Result<Plan> plan = Plan::Make(std::move(sets), {true});
  return plan ? "" : plan.failure().message;
}

std::string Shaders(const std::string& keys, size_t copies = 1) {
  const std::string shader = "{\"source\": \"a.comp\", " + keys + '}';
  return "\"shaders\": [" + Repeat(shader + ',', copies - 1) + shader + ']';
}

// Of the macros M1, M2 and so on, each with the same `values`.
std::string Permutations(int macros, const std::string& values) {
  std::string text = "\"permutations\": {";
  for (int i = 1; i <= macros; ++i) {
    text += "\"M" + std::to_string(i) + "\": " + values + (i < macros ? ',' : '}');
  }
  return text;
}

TEST(ManifestLimits, Nesting) {
  EXPECT_THAT(Complaint("\"flags\": " + Repeat("[", 200000)), HasSubstr("limit of 32"));
}

TEST(ManifestLimits, Macros) {
  EXPECT_EQ(Complaint(Shaders(Permutations(256, "[1]"))), "");
  EXPECT_THAT(Complaint(Shaders(Permutations(257, "[1]"))), HasSubstr("limit of 256 macros"));
}

TEST(ManifestLimits, CombinationsOfAllShaders) {
  EXPECT_THAT(Complaint(Shaders(Permutations(20, "[0, 1]"), 4)),
              HasSubstr("limit of 4000000 combinations"));
  EXPECT_THAT(Complaint(Shaders(Permutations(200, "[0, 1]"))),
              HasSubstr("limit of 4000000 combinations"));
}

TEST(ManifestLimits, Exclusions) {
  const std::string exclude = ", \"exclude\": [" + Repeat("{\"M1\": 0},", 1000) + "{\"M2\": 0}]";
  EXPECT_THAT(Complaint(Shaders(Permutations(20, "[0, 1]") + exclude)),
              HasSubstr("`exclude` pass the limit"));
}

TEST(ManifestLimits, CopiesOfFlags) {
  const std::string flags = "\"flags\": [\"-D" + Repeat("A", 1 << 20) + "\"], ";
  EXPECT_THAT(Complaint(flags + Shaders("\"flags\": []", 200)), HasSubstr("limit of 128 MiB"));
}

TEST(ManifestLimits, Names) {
  const std::string values = "[\"" + Repeat("a", 100000) + "\", \"" + Repeat("b", 100000) + "\"]";
  EXPECT_THAT(Complaint(Shaders(Permutations(12, values) + ", \"output\": \"a\"")),
              HasSubstr("limit of 512 MiB"));
  EXPECT_THAT(Complaint(Shaders(Permutations(1, values) + ", \"output\": \"{M1}\"")),
              HasSubstr("too long"));
  EXPECT_THAT(Complaint(Shaders("\"output\": \"" + Repeat("a/", 64) + "a\"")),
              HasSubstr("too long for a path"));
}

}  // namespace
}  // namespace glslang_ext::batch
