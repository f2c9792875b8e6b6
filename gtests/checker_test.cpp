// The checker's diagnostics, from the cases in diagnostics.txt, and its limits.

#include <gmock/gmock.h>

#include <functional>
#include <sstream>

#include "Driver/validate.h"
#include "glslang-ext/api/compile.h"
#include "glslang-ext/api/files.h"
#include "gtests/support/front_end.h"
#include "gtests/support/modules.h"
#include "gtests/support/small_stack.h"
#include "gtests/support/text.h"

namespace glslang_ext::test {
namespace {

using ::testing::HasSubstr;

struct Case {
  std::string name;
  LanguageOptions options{.target = kVulkan13};
  std::string source;
  int64_t line = 0;
};

Case StartCase(const std::string& heading) {
  std::istringstream words(heading.substr(3));
  Case started;
  std::string word;
  words >> started.name >> word;
  started.options.stage = StageFromFileName("case." + word).value();
  std::string version = "460";
  while (words >> word) {
    if (word == "es") version = "310 es";
    if (word == "es3.2") version = "320 es";
    if (word == "vulkan1.0") started.options.target = {.is_explicit = true};
    if (word == "vulkan1.2")
      started.options.target = {.vulkan_minor = 2, .spirv_minor = 5, .is_explicit = true};
    if (word.starts_with("GL_")) started.source += "#extension " + word + " : require\n";
  }
  started.source.insert(0, "#version " + version + "\n");
  return started;
}

std::vector<Case> ReadCases() {
  std::vector<Case> cases;
  std::istringstream lines(ReadText(GLSLANG_EXT_SOURCE_DIR "/gtests/diagnostics.txt"));
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("== ")) {
      cases.push_back(StartCase(line));
    } else if (!cases.empty() && !line.empty()) {
      std::string& source = cases.back().source;
      source += line + '\n';
      if (line.ends_with("// here"))
        cases.back().line = std::count(source.begin(), source.end(), '\n');
    }
  }
  for (Case& each : cases) {
    if (each.source.find(" main") == std::string::npos) each.source += "void main() {}\n";
  }
  return cases;
}

TEST(DiagnosticsTest, EachCaseGetsItsOneDiagnostic) {
  for (const Case& each : ReadCases()) {
    const FrontEndResult result = Translate(each.source, each.options);
    SCOPED_TRACE(each.source + result.text);
    EXPECT_EQ(result.findings.size(), 1);
    if (result.findings.empty()) continue;
    EXPECT_EQ(result.findings[0].name, each.name);
    EXPECT_EQ(result.findings[0].line, each.line);
    // What only warns must still give a valid module.
    EXPECT_EQ(result.module.empty() ? "" : OurComplaint(result.module, false), "");
  }
}

FrontEndResult Compute(const std::string& body) {
  return Translate("#version 460\n" + body, {Stage::kCompute, kVulkan13});
}

TEST(DiagnosticsTest, SuggestsNearNames) {
  EXPECT_THAT(Compute("int counter; void main() { conuter = 1; }").text,
              HasSubstr("did you mean `counter`?"));
  EXPECT_THAT(Compute("void main() { gl_GlobalInvocationId; }").text,
              HasSubstr("did you mean `gl_GlobalInvocationID`?"));
  EXPECT_THAT(Compute("void main() { normalise(vec2(1)); }").text,
              HasSubstr("did you mean `normalize`?"));
  EXPECT_THAT(Compute("struct Light { int a; }; Ligth sun;").text,
              HasSubstr("did you mean `Light`?"));
  EXPECT_THAT(Compute("int counter; void main() { total = 1; }").text,
              ::testing::Not(HasSubstr("did you mean")));
}

TEST(DiagnosticsTest, NamesCandidatesAndMissingExtensions) {
  EXPECT_THAT(Compute("void f(vec2 a, int b) {} void main() { f(1); }").text,
              HasSubstr("`f(vec2, int)`"));
  EXPECT_THAT(Compute("void main() { subgroupAdd(1); }").text,
              HasSubstr("`#extension GL_KHR_shader_subgroup_arithmetic : require`"));
}

TEST(DiagnosticsTest, AFailedCheckIsAnErrorThatAsksForAReport) {
  CompileOptions options;
  options.include = [](const IncludeRequest& request) -> std::optional<IncludedFile> {
    CHECK(request.header.empty());
    return std::nullopt;
  };
  const CompileResult result =
      Compile({"a.comp", "#version 460\n#include \"b\"", Stage::kCompute}, options);
  EXPECT_THAT(result.error_names, ::testing::ElementsAre("internal-error"));
  EXPECT_THAT(result.diagnostics,
              HasSubstr("`request.header.empty()` does not hold at checker_test.cpp"));
  EXPECT_THAT(result.diagnostics, HasSubstr("please report it"));
}

FrontEndResult ComputeOnSmallStack(const std::string& body) {
  FrontEndResult result;
  RunOnSmallStack([&] { result = Compute(body); });
  return result;
}

TEST(LimitsTest, DeepNestingIsRefusedByName) {
  constexpr size_t kDeep = 200000;
  for (const std::string& body :
       {"int a = " + Repeat("(", kDeep), "void main() " + Repeat("{", kDeep),
        "int a = " + Repeat("- ", kDeep), "int a" + Repeat("[1]", kDeep),
        "int a[1] = " + Repeat("{", kDeep),
        "void main() { vec2 v; v" + Repeat(".yx", kDeep) + "; }",
        "void main() { int a; " + Repeat("a = ", kDeep),
        "void main() { " + Repeat("if (true) ", kDeep), Repeat("struct { ", kDeep)}) {
    EXPECT_THAT(
        ComputeOnSmallStack(body).text,
        ::testing::AnyOf(HasSubstr("exceeds the limit of"), HasSubstr("cannot be defined inside")))
        << body.substr(0, 40);
  }
}

TEST(LimitsTest, NestingJustWithinTheLimitsCompiles) {
  const std::string calls = Repeat("abs(1 + ", 240) + "a" + Repeat(")", 240);
  const FrontEndResult result =
      ComputeOnSmallStack("void main() { int a = 1; a = " + calls + "; vec2 v; v = v" +
                          Repeat(".yx", 500) + ";" + Repeat("if (a > 0) ", 240) + "a++; }");
  ASSERT_EQ(result.text, "");
  EXPECT_EQ(OurComplaint(result.module, false), "");
}

TEST(LimitsTest, LongGeneratedCodeCompiles) {
  for (const std::string& statement :
       {"a = a" + Repeat(" + a", 50000) + ";", Repeat("if (a == 1) a = 2; else ", 5000) + "a = 3;",
        "if (a > 0" + Repeat(" && a++ > 0", 20000) + ") a = 1;"}) {
    const FrontEndResult result =
        ComputeOnSmallStack("void main() { int a = 1; " + statement + " }");
    EXPECT_EQ(result.text, "");
    EXPECT_GT(result.module.size(), 50000);
  }
}

// The validator takes too long on chains that would reach SPIR-V's own limit, so it is lowered.
TEST(LimitsTest, ChainsOfElseIfNestLessThanTheyAreLong) {
  const auto is_valid = [](const std::string& statement, uint32_t depth) {
    return Validate(Compute("void main() { int a = 1; " + statement + " }").module,
                    {.max_control_flow_nesting_depth = depth})
        .is_valid();
  };
  EXPECT_TRUE(is_valid(Repeat("if (a == 1) ; else ", 150) + "a = 3;", 70));
  EXPECT_TRUE(is_valid(
      Repeat(Repeat("if (a == 1) ; else ", 40) + "{", 7) + "a = 3;" + Repeat("}", 7), 220));
}

// Each line uses the one before it twice.
std::string Doubling(
    const std::function<std::string(const std::string& now, const std::string& before)>& line) {
  std::string text;
  for (int i = 1; i <= 40; ++i) text += line(std::to_string(i), std::to_string(i - 1));
  return text;
}

TEST(LimitsTest, DoublingIsRefusedOrShared) {
  const std::string structs = Doubling([](const auto& now, const auto& before) {
    return "struct S" + now + " { S" + before + " a, b; };";
  });
  EXPECT_THAT(Compute("struct S0 { bool a; };" + structs + "void main() { S40 a; a == a; }").text,
              HasSubstr("members at all depths exceeds"));
  const std::string blocks = Doubling([](const auto& now, const auto& before) {
    return "layout(heap_offset = x" + before + " + x" + before + ") resourceheap H" + now +
           " { uint x" + now + "; };";
  });
  EXPECT_THAT(Compute("#extension GL_EXT_structured_descriptor_heap : require\nconst uint x0 = 0;" +
                      blocks + "void main() {}")
                  .text,
              HasSubstr("heap reads"));
  const std::string sizes = Doubling([](const auto& now, const auto& before) {
    return "int a" + now + "[(a" + before + ".length() + a" + before + ".length()) / 2];";
  });
  EXPECT_EQ(OurComplaint(Compute("layout(constant_id = 0) const int n = 2; int a0[n];" + sizes +
                                 "void main() { a40[0] = 1; }")
                             .module,
                         false),
            "");
}

std::string Lines(int count, const std::function<std::string(const std::string& number)>& line) {
  std::string text;
  for (int i = 1; i <= count; ++i) text += line(std::to_string(i));
  return text;
}

TEST(LimitsTest, LargeConstantsAreRefusedByName) {
  // `a18` has 2^19 scalars.
  std::string tables = "const int a0[2] = {1, 2};";
  for (int i = 1; i <= 18; ++i) {
    const std::string half = "a" + std::to_string(i - 1);
    tables += "const int a" + std::to_string(i) + Repeat("[2]", i + 1) + " = {" + half + ", " +
              half + "};";
  }
  EXPECT_THAT(Compute(tables + "const int b[3]" + Repeat("[2]", 19) + " = {a18, a18, a18};").text,
              HasSubstr("scalars in this constant exceeds the limit of 1048576"));
  for (const std::string& use :
       {"{ const int b" + Repeat("[2]", 20) + " = {a18, a18}; }", std::string("a18 == a18;")}) {
    EXPECT_THAT(Compute(tables + "void main() {" + Repeat(use, 1000) + "}").text,
                HasSubstr("all constant arrays and structs exceeds the limit of 16777216"));
  }
  EXPECT_THAT(Compute("int a[1 << 30] = {1};").text, HasSubstr("needs 1073741824 parts"));
}

TEST(LimitsTest, WarningsAreCounted) {
  const FrontEndResult result = Compute(Repeat("#extension unknown : warn\n", 5000) + "missing a;");
  ASSERT_EQ(result.findings.size(), 1002);
  EXPECT_EQ(result.findings[1000].name, "too-many-warnings");
  EXPECT_EQ(result.findings[1001].name, "unknown-type");
}

TEST(LimitsTest, PrintedTextIsBounded) {
  const std::string source =
      "#version 460\n#define LONG " + Repeat("n", 4000) + '\n' + Repeat("LONG\n", 40000);
  const Report report = PreprocessToText({"shader", source}, {});
  EXPECT_THAT(report.error_names, ::testing::ElementsAre("printed-size-limit"));
  EXPECT_EQ(report.text, "");
}

TEST(LimitsTest, VariablesAreCounted) {
  EXPECT_THAT(
      Compute("#define F void f(" + Repeat("int, ", 199) + "int);\n" + Repeat("F ", 10500)).text,
      HasSubstr("variables exceeds the limit of 2097152"));
}

TEST(LimitsTest, OverloadsAreCounted) {
  const auto overload = [](const std::string& n) { return "void f(int a[" + n + "]) {}"; };
  EXPECT_THAT(Compute(Lines(4097, overload)).text,
              HasSubstr("overloads exceeds the limit of 4096"));
}

TEST(LimitsTest, AShortSourceCannotMakeAHugeModule) {
  std::string structs = "struct S0 { bool a; };";
  for (int i = 1; i <= 16; ++i) {
    structs += "struct S" + std::to_string(i) + " { S" + std::to_string(i - 1) + " a, b; };";
  }
  const FrontEndResult comparisons = ComputeOnSmallStack(
      structs + "void main() { S16 a, b; bool same;" + Repeat("same = a == b;", 1000) + "}");
  EXPECT_THAT(comparisons.text, HasSubstr("id bound of the module exceeds the limit of 4194303"));
  EXPECT_TRUE(comparisons.module.empty());

  // Each function hands its images on with one of two formats added, so there are 2^30 forms.
  const std::string parameters =
      "(readonly writeonly image2D p0" +
      Lines(29, [](const std::string& n) { return ", readonly writeonly image2D p" + n; }) + ")";
  const std::string shifted = "(" + Lines(29, [](const std::string& n) { return "p" + n + ", "; });
  std::string calls =
      "layout(binding = 0, r32f) uniform image2D a; layout(binding = 1, rgba8) uniform image2D b;"
      "void f0" +
      parameters + "{}";
  for (int i = 1; i <= 30; ++i) {
    const std::string call = "f" + std::to_string(i - 1) + shifted;
    calls += "void f" + std::to_string(i) + parameters + "{" + call + "a);" + call + "b); }";
  }
  EXPECT_THAT(Compute(calls + "void main() { f30(" + Repeat("a, ", 29) + "a); }").text,
              HasSubstr("functions are called, exceeds the limit of 1048576"));
}

TEST(LimitsTest, TheEntryPointListsAsManyGlobalsAsAnInstructionHolds) {
  const auto with_globals = [](int count) {
    return Compute(Lines(count, [](const std::string& n) { return "int a" + n + ";"; }) +
                   "void main() {" +
                   Lines(count, [](const std::string& n) { return "a" + n + " = 1;"; }) + "}");
  };
  EXPECT_EQ(with_globals(65530).text, "");
  EXPECT_THAT(with_globals(65531).text, HasSubstr("global variables, exceeds the limit of 65535"));
}

TEST(LimitsTest, ColumnsAreCountedInCharactersOnALongLine) {
  EXPECT_THAT(Compute("/*" + Repeat("\u00e9", 1000) + "*/ missing a;").text,
              HasSubstr("shader:2:1006: error"));
}

TEST(AcceptedTest, TheMemoryModelRaisesTheDefaultTarget) {
  const FrontEndResult result =
      Translate("#version 460\n#pragma use_vulkan_memory_model\nvoid main() {}", {Stage::kCompute});
  ASSERT_EQ(result.text, "");
  EXPECT_EQ(result.module[1], 0x10300);
}

TEST(AcceptedTest, UnusualButLegalShadersAreValid) {
  for (const char* body : {
           "layout(constant_id = 0) const int n = 2; const int m = n; void f(int a[n]) {} void "
           "main() { int a[m]; f(a); }",
           "int g(int a) { return a; } void main() { int g = 1; { int g(int); g(2); } }",
           "void main() { { int g(int); } } float g = 1.0;",
           "#extension GL_EXT_structured_descriptor_heap : require\n"
           "resourceheap H { layout(offset = 256) texture2D t; layout(offset = 16) int a; "
           "layout(offset = 0) int b; }; void main() { int c = a + b; }",
       }) {
    const FrontEndResult result = Compute(body);
    ASSERT_EQ(result.text, "");
    EXPECT_EQ(OurComplaint(result.module, true), "") << body;
  }
  EXPECT_EQ(OurComplaint(Translate("#version 460\nvoid main() { float depth = gl_FragDepth; }",
                                   {Stage::kFragment, kVulkan13})
                             .module,
                         false),
            "");
}

TEST(AcceptedTest, AWriteOnlyImageNeedsNoFormatInEssl) {
  EXPECT_EQ(
      Translate(
          "#version 310 es\nlayout(binding = 0) writeonly uniform highp image2D i; void main() {}",
          {Stage::kCompute, kVulkan13})
          .text,
      "");
}

TEST(LimitsTest, MembersOfALargeStructAreFoundByName) {
  std::string block = "layout(binding = 0) buffer B {";
  for (int i = 0; i < 1000; ++i)
    block += " int[" + std::to_string(i + 1) + "] m" + std::to_string(i) + ";";
  EXPECT_EQ(Compute(block + "} b; void main() { int exact[778] = b.m777; }").text, "");
  EXPECT_THAT(Compute(block + "} b; void main() { b.m1000; }").text,
              HasSubstr("no member `m1000`"));
}

TEST(LimitsTest, LargeArraysAreCopiedAndComparedByLoops) {
  const FrontEndResult result = Compute(
      "layout(binding = 0) buffer B { bool flags[100000]; bool same; };"
      "void main() { bool copy[100000] = flags; same = copy == flags; flags = copy; }");
  ASSERT_EQ(result.text, "");
  EXPECT_LT(result.module.size(), 1000);
  EXPECT_EQ(OurComplaint(result.module, false), "");
}

}  // namespace
}  // namespace glslang_ext::test
