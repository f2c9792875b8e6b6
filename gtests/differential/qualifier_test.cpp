// Compares our modules with glslang's in what execution on lavapipe cannot show.

#include <fnmatch.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "glslang-ext/api/files.h"
#include "gtests/differential/cases.h"
#include "gtests/differential/module_traits.h"
#include "gtests/differential/qualifier_exceptions.h"
#include "gtests/differential/qualifier_shaders.h"
#include "gtests/differential/text.h"
#include "gtests/support/process.h"

namespace glslang_ext::test {
namespace {

std::vector<NamedShader> ShadersIn(const std::string& folder) {
  std::vector<NamedShader> shaders;
  for (const std::string& file : ListFiles(folder)) {
    if (const std::optional<Stage> stage = StageFromFileName(file))
      shaders.push_back({file, {ReadText(folder + '/' + file), *stage}});
  }
  return shaders;
}

std::vector<NamedShader> AllShaders() {
  std::vector<NamedShader> shaders = QualifierShaders();
  for (const std::string folder : {"seeds", "extension_seeds"}) {
    std::ranges::move(ShadersIn(GLSLANG_EXT_SOURCE_DIR "/gtests/differential/" + folder),
                      std::back_inserter(shaders));
  }
  return shaders;
}

constexpr std::string_view kBothRefuse = "both refuse";

std::string DifferencesIn(const NamedShader& named) {
  const Judgement ours = CompileNatively(named.shader);
  if (!ours.module.empty() && !named.property.empty() &&
      !IsAlwaysAccessedAs(ours.module, named.resource, named.property))
    return Fill("lost: an access to $0 is not $1", {named.resource, named.property});
  const Judgement theirs = CompileWithGlslang(named.shader);
  if (ours.verdict > Verdict::kRefused) return "ours: fails: " + ours.reason;
  if (ours.module.empty() && theirs.module.empty()) return std::string(kBothRefuse);
  if (ours.module.empty()) return "ours: refuses: " + ours.reason;
  if (theirs.verdict == Verdict::kInvalidModule) return "glslang: is invalid: " + theirs.reason;
  if (theirs.module.empty()) return "glslang: refuses: " + theirs.reason;
  return Join(TraitDifferences(ours.module, theirs.module), "\n");
}

// "SHADER: SIDE: TRAIT" for each difference, and "SHADER: both refuse".
std::vector<std::string> Compare(const std::vector<NamedShader>& shaders) {
  const auto answers =
      RunIsolated(shaders.size(), [&](size_t i) { return DifferencesIn(shaders[i]); });
  std::vector<std::string> lines;
  for (size_t i = 0; i < shaders.size(); ++i) {
    for (const std::string& line : Split(answers[i].value_or("a compiler crashes"), '\n'))
      lines.push_back(shaders[i].name + ": " + line);
  }
  return lines;
}

// Notes in `used` each pattern that explains `difference`.
bool IsIntended(const std::string& difference, std::set<std::string>& used) {
  bool is_intended = false;
  for (const QualifierException& exception : kQualifierExceptions) {
    for (const char* pattern : exception.patterns) {
      if (fnmatch(pattern, difference.c_str(), FNM_EXTMATCH) != 0) continue;
      used.insert(pattern);
      is_intended = true;
    }
  }
  return is_intended;
}

TEST(QualifierTest, EachDifferenceFromGlslangIsIntended) {
  const std::vector<NamedShader> shaders = AllShaders();
  size_t refused = 0;
  std::set<std::string> used;
  for (const std::string& line : Compare(shaders)) {
    if (line.ends_with(kBothRefuse)) {
      ++refused;
    } else if (!IsIntended(line, used)) {
      const auto shader = std::ranges::find_if(
          shaders, [&](const NamedShader& each) { return line.starts_with(each.name + ": "); });
      ADD_FAILURE() << line << '\n' << shader->shader.text;
    }
  }
  std::cout << shaders.size() << " shaders, of which both compilers refuse " << refused << '\n';
  EXPECT_LT(refused, shaders.size() / 5) << "too few of the shaders test anything";
  for (const QualifierException& exception : kQualifierExceptions) {
    for (const char* pattern : exception.patterns)
      EXPECT_TRUE(used.contains(pattern)) << "no longer needed: " << pattern;
  }
}

TEST(QualifierTest, TheOptimizerLosesNothing) {
  for (NamedShader named : AllShaders()) {
    SCOPED_TRACE(named.name);
    const Judgement plain = CompileNatively(named.shader);
    if (plain.module.empty()) continue;
    named.shader.optimization = Optimization::kPerformance;
    const Judgement optimized = CompileNatively(named.shader);
    ASSERT_EQ(optimized.reason, "");
    std::vector<std::string> lost = TraitsLost(plain.module, optimized.module);
    // These only permit. One that a parameter adds need not hold outside its function.
    if (Contains(named.name, "/ added")) {
      std::erase_if(lost, [](const std::string& trait) {
        return trait.ends_with("Restrict") || trait.ends_with("NonReadable");
      });
    }
    EXPECT_THAT(lost, ::testing::IsEmpty());
    EXPECT_TRUE(named.property.empty() ||
                IsAlwaysAccessedAs(optimized.module, named.resource, named.property));
  }
}

TEST(QualifierTest, ALostQualifierIsSeen) {
  const auto module = [](const std::string& qualifier) {
    return CompileNatively({"#version 460\nlayout(binding = 0) " + qualifier +
                            " buffer B { int n; }; void main() { n = 1; }"})
        .module;
  };
  EXPECT_THAT(TraitDifferences(module(""), module("coherent")),
              ::testing::Contains("glslang: store of B.n is Coherent in QueueFamily"));
  EXPECT_FALSE(IsAlwaysAccessedAs(module("coherent"), "B", "Volatile"));
  EXPECT_TRUE(IsAlwaysAccessedAs(module("volatile"), "B", "Volatile"));
}

}  // namespace
}  // namespace glslang_ext::test
