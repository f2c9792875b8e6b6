// Every shader in Test/ is a test, and Test/baseResults/NAME.out is what the compiler says of it.
// With GLSLANG_EXT_UPDATE_BASELINES set, this program rewrites that folder.

#include <gmock/gmock.h>

#include <algorithm>
#include <cstdio>
#include <sstream>
#include <stdexcept>

#include "glslang-ext/api/module.h"
#include "gtests/support/modules.h"

namespace glslang_ext::test {
namespace {

constexpr const char* kBaselineFolder = GLSLANG_EXT_SOURCE_DIR "/Test/baseResults/";
constexpr const char* kHowToUpdate =
    "If the change is meant, run: GLSLANG_EXT_UPDATE_BASELINES=1 " GLSLANG_EXT_BINARY_DIR
    "/gtests/baseline_test";

std::string Disassembly(std::span<const uint32_t> module) {
  const Result<std::string> text = Disassemble(module, {.header = false});
  EXPECT_TRUE(text) << text.failure().message;
  return text ? *text : "";
}

// `longer` must have all the lines of `text`, in their order.
std::string LinesAdded(std::string_view text, const std::string& longer) {
  std::string added;
  std::istringstream lines(longer);
  for (std::string line; std::getline(lines, line);) {
    line += '\n';
    if (text.starts_with(line)) {
      text.remove_prefix(line.size());
    } else {
      added += line;
    }
  }
  EXPECT_EQ(text, "") << "the legacy form lacks the first of these lines";
  return added;
}

// Validates both heap forms. The text is the default form, and then what the legacy one adds.
std::string DescribeBothForms(const std::string& name, const std::string& source,
                              std::span<const uint32_t> module) {
  std::vector<std::string> flags = FlagsOfTestShader(source);
  flags.emplace_back("--legacy-heap-blocks");
  const Compiled legacy = CompileFile(name, kTestShaderFolder, flags);
  if (legacy.module.empty()) throw std::runtime_error("no legacy form: " + legacy.process.err);
  EXPECT_EQ(OurComplaint(module, AsksForScalarLayout(source), AsksForVariableOffsets(source)), "");
  EXPECT_EQ(
      StockComplaint(legacy.module, AsksForScalarLayout(source), AsksForVariableOffsets(source)),
      "");
  const std::string text = Disassembly(module);
  const std::string added = LinesAdded(text, Disassembly(legacy.module));
  return added.empty() ? text : text + "\n; --legacy-heap-blocks adds:\n" + added;
}

void CheckDebugBuildsAreValid(const std::string& name, const std::string& source) {
  for (const char* debug_flag : {"-g", "-gVS"}) {
    std::vector<std::string> flags = FlagsOfTestShader(source);
    std::erase_if(flags, [](const std::string& flag) { return flag.starts_with("-g"); });
    flags.emplace_back(debug_flag);
    const Compiled compiled = CompileFile(name, kTestShaderFolder, flags);
    ASSERT_EQ(compiled.process.status, 0) << debug_flag << ": " << compiled.process.err;
    EXPECT_EQ(
        OurComplaint(compiled.module, AsksForScalarLayout(source), AsksForVariableOffsets(source)),
        "")
        << debug_flag;
  }
}

using BaselineTest = ::testing::TestWithParam<std::string>;

TEST_P(BaselineTest, Matches) {
  const std::string& name = GetParam();
  const std::string source = ReadText(kTestShaderFolder + name);
  const std::string after_version = source.substr(source.find('\n') + 1);
  EXPECT_TRUE(after_version.starts_with("// ") && !after_version.starts_with("// flags:"))
      << "the line after `#version` must be a comment that names the shader's subject";
  const Compiled compiled = CompileFile(name, kTestShaderFolder, FlagsOfTestShader(source));
  std::string actual = compiled.process.err;
  if (name.starts_with("fail_")) {
    ASSERT_THAT(compiled.process.status, ::testing::AnyOf(2, 3)) << actual;
    EXPECT_TRUE(compiled.module.empty());
  } else {
    ASSERT_EQ(compiled.process.status, 0) << actual;
    actual += DescribeBothForms(name, source, compiled.module);
    CheckDebugBuildsAreValid(name, source);
  }
  const std::string baseline = kBaselineFolder + name + ".out";
  if (IsUpdatingBaselines()) WriteText(baseline, actual);
  ASSERT_THAT(ListFiles(kBaselineFolder), ::testing::Contains(name + ".out")) << kHowToUpdate;
  EXPECT_EQ(ReadText(baseline), actual) << kHowToUpdate;
}

INSTANTIATE_TEST_SUITE_P(Test, BaselineTest, ::testing::ValuesIn(ListTestShaders()),
                         [](const auto& each) { return TestNameFor(each.param); });

TEST(BaselineFolderTest, HasNoOrphans) {
  std::vector<std::string> expected = ListTestShaders();
  for (std::string& name : expected) name += ".out";
  for (const std::string& name : ListFiles(kBaselineFolder)) {
    if (std::find(expected.begin(), expected.end(), name) != expected.end()) continue;
    const bool is_removed =
        IsUpdatingBaselines() && std::remove((kBaselineFolder + name).c_str()) == 0;
    EXPECT_TRUE(is_removed) << name << " belongs to no shader. " << kHowToUpdate;
  }
}

}  // namespace
}  // namespace glslang_ext::test
