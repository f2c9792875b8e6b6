// Runs random shaders as we compile them and as glslang does, and compares what they store.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <iostream>
#include <map>

#include "gtests/differential/cases.h"
#include "gtests/differential/compilers.h"
#include "gtests/differential/device_fixture.h"
#include "gtests/differential/execution.h"
#include "gtests/differential/text.h"

namespace glslang_ext::test {
namespace {

struct Finding {
  std::string kind;  // One of those below.
  std::string detail;
};

constexpr const char* kAgree = "agree";
constexpr const char* kAgreeUnfolded = "agree once glslang has no constants and targets Vulkan 1.1";
constexpr const char* kNoReference = "glslang gives no valid module";
constexpr const char* kReferenceCrashes = "glslang, or the driver on its module, crashes";
constexpr const char* kFault = "UNEXPLAINED";

constexpr Target kVulkan11 = {.vulkan_minor = 1, .spirv_minor = 3, .is_explicit = true};

class Case {
 public:
  explicit Case(size_t number) : dice_(SeedOfRun(), number) {
    if (dice_.Percent(30)) target_ = kVulkan11;
    switch (number % 8) {
      case 0: shader_ = GenerateTextureShader(dice_); break;
      case 1: shader_ = GenerateGroupShader(dice_); break;
      default: shader_ = GenerateProgram(dice_);
    }
  }

  // glslang's heap support has faults, so it gets the same resources bound.
  Finding Examine() const {
    const Judgement ours = CompileNatively(Source("HEAP", target_));
    if (ours.verdict != Verdict::kAccepted) return {kFault, ours.reason};
    const Effects effects = Execute(shader_, ours.module, dice_);
    if (!effects.layer_message.empty()) return {kFault, effects.layer_message};
    Finding finding = Compare(effects, Source("BOUND", target_));
    if (finding.kind == kAgree) return finding;
    // glslang folds some constants wrongly, and misuses OpCopyLogical, which Vulkan 1.1 lacks.
    const Finding second = Compare(effects, Source("UNFOLDED", kVulkan11));
    if (second.kind == kAgree) return {kAgreeUnfolded, finding.detail};
    return finding.kind == kNoReference ? second : finding;
  }

  void RunReferenceAlone() const {
    const Judgement theirs = CompileWithGlslang(Source("BOUND", target_));
    if (theirs.verdict == Verdict::kAccepted) Execute(shader_, theirs.module, dice_);
  }

  // A reduced shader may have lost a line that made it well defined.
  std::string Reduced(const Finding& finding) const {
    Case smaller = *this;
    return Reduce(shader_.body, [&](const std::string& body) {
      smaller.shader_.body = body;
      if (CompileWithGlslang(smaller.Source("BOUND", target_)).verdict == Verdict::kRefused &&
          finding.kind == kFault) {
        return false;
      }
      return smaller.Examine().detail == finding.detail;
    });
  }

  const std::string& body() const { return shader_.body; }
  const char* suffix() const { return shader_.stage == Stage::kCompute ? ".comp" : ".frag"; }

 private:
  TestShader Source(const std::string& macro, Target target) const {
    return {Fill("#version 460\n#define $0\n$1", {macro, shader_.body}), shader_.stage, target};
  }

  Finding Compare(const Effects& ours, const TestShader& source) const {
    const Judgement theirs = CompileWithGlslang(source);
    if (theirs.verdict != Verdict::kAccepted) return {kNoReference, theirs.reason};
    // What the layer says of glslang's module is not ours to mend.
    const std::string difference =
        Difference(shader_, ours, Execute(shader_, theirs.module, dice_));
    return {difference.empty() ? kAgree : kFault, difference};
  }

  Dice dice_;
  GeneratedShader shader_;
  Target target_ = TestShader().target;
};

Finding ReadAnswer(const std::optional<std::string>& answer, size_t number) {
  if (answer)
    return {answer->substr(0, answer->find('\n')), answer->substr(answer->find('\n') + 1)};
  const auto alone = RunIsolated(1, [&](size_t) {
    Case(number).RunReferenceAlone();
    return "";
  });
  if (!alone[0]) return {kReferenceCrashes};
  return {kFault, "we, or the driver on our module, crashed"};
}

void KeepShader(size_t number, const Finding& finding) {
  const Case original(number);
  std::optional<std::string> body;
  if (Setting("GLSLANG_EXT_REDUCE", 0) != 0) {
    body = RunIsolated(1, [&](size_t) { return original.Reduced(finding); })[0];
  }
  Keep(std::to_string(number) + original.suffix(),
       Fill("#version 460\n$0// $1: $2\n",
            {body.value_or(original.body()), finding.kind, finding.detail}));
}

using GeneratedShaders = DeviceFixture;

// Else their agreement would prove nothing.
TEST_F(GeneratedShaders, ShowADifferenceInTheirInputs) {
  constexpr GeneratedShader (*kGenerators[])(Dice&) = {GenerateProgram, GenerateGroupShader,
                                                       GenerateTextureShader, GenerateFlowShader};
  const auto differences = RunIsolated(std::size(kGenerators), [&](size_t number) {
    Dice dice(0, number);
    const GeneratedShader shader = kGenerators[number](dice);
    const Judgement ours = CompileNatively({"#version 460\n" + shader.body, shader.stage});
    return Difference(shader, Execute(shader, ours.module, Dice(1, 0)),
                      Execute(shader, ours.module, Dice(2, 0)));
  });
  for (const std::optional<std::string>& difference : differences) {
    EXPECT_THAT(difference, ::testing::Optional(::testing::StartsWith("results[")));
  }
}

TEST_F(GeneratedShaders, ComputeWhatGlslangsDo) {
  const size_t first = Setting("GLSLANG_EXT_FIRST_SHADER", 0);
  const size_t count = Setting("GLSLANG_EXT_SHADERS", 240);
  const auto answers = RunIsolated(count, [&](size_t at) {
    const Finding finding = Case(first + at).Examine();
    return finding.kind + '\n' + finding.detail;
  });
  std::map<std::string, size_t> tally;
  for (size_t number = first; number < first + count; ++number) {
    const Finding finding = ReadAnswer(answers[number - first], number);
    ++tally[finding.kind];
    if (finding.kind == kAgree) continue;
    std::cout << "shader " << number << ": " << finding.kind << ": " << finding.detail << '\n';
    if (IsKeeping()) KeepShader(number, finding);
  }
  std::cout << count << " shaders\n";
  for (const auto& [kind, shaders] : tally) std::cout << "  " << shaders << ' ' << kind << '\n';
  EXPECT_EQ(tally[kFault], 0);
  // Else the generator has come to write shaders that prove nothing.
  EXPECT_GE(tally[kAgree] + tally[kAgreeUnfolded], count * 95 / 100);
}

}  // namespace
}  // namespace glslang_ext::test
