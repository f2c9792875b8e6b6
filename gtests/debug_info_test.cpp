// What a debugger is told.

#include <gmock/gmock.h>

#include <sstream>

#include "glslang-ext/api/module.h"
#include "gtests/support/listing.h"
#include "gtests/support/modules.h"

namespace glslang_ext::test {
namespace {

using spirv::DebugInfo;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kWithLocals = R"(#extension GL_EXT_descriptor_heap : require
layout(descriptor_heap) buffer Tally { int total; } tallies[];
int twice(int value) { return value * 2; }
void main() {
  for (int round = 0; round < 2 && tallies[1].total > 0; ++round) {
    tallies[0].total = twice(round);
  }
})";

TEST(DebugInfoTest, NoneHasNoNames) {
  EXPECT_THAT(Listing(kWithLocals, kCompute, {.debug = DebugInfo::kNone}),
              Not(ContainsRegex("OpName|OpMemberName|OpSource")));
}

TEST(DebugInfoTest, LinesNameTheStatements) {
  const std::string listing = Listing(kWithLocals, kCompute, {.debug = DebugInfo::kLines});
  EXPECT_THAT(listing, ContainsRegex("OpLine %[0-9]+ 7 5\n"));
  EXPECT_THAT(listing, HasSubstr("twice(round);"));
}

TEST(DebugInfoTest, NonSemanticDescribesHeapsAndLocals) {
  const std::string listing = Listing(kWithLocals, kCompute, {.debug = DebugInfo::kNonSemantic});
  for (const std::string name : {"tallies", "total", "value", "round", "twice"})
    EXPECT_THAT(listing, HasSubstr("OpString \"" + name + '"'));
  EXPECT_THAT(listing, HasSubstr("DebugLexicalBlock"));
  EXPECT_THAT(listing, Not(HasSubstr("twice(round);")));
  EXPECT_THAT(Listing(kWithLocals, kCompute, {.debug = DebugInfo::kNonSemanticWithSource}),
              HasSubstr("twice(round);"));
}

TEST(DebugInfoTest, LongAndRenumberedSourcesStayValid) {
  const std::string body =
      "// " + std::string(600000, 'x') + "\nvoid main() {\n#line 9000\nint a = 1;\n}";
  EXPECT_THAT(Listing(body, kCompute, {.debug = DebugInfo::kLines}),
              HasSubstr("OpSourceContinued"));
  EXPECT_THAT(Listing(body, kCompute, {.debug = DebugInfo::kNonSemanticWithSource}),
              HasSubstr("DebugSourceContinued"));
}

// The line that is in force at the first instruction that holds `text`.
int LineOf(const std::string& listing, const std::string& text) {
  const size_t at = listing.find(text, listing.find("= OpFunction "));
  std::istringstream words(listing.substr(listing.rfind("OpLine", at)));
  std::string opcode;
  std::string file;
  int line = 0;
  words >> opcode >> file >> line;
  return at != std::string::npos ? line : 0;
}

TEST(DebugInfoTest, EachInstructionHasTheLineOfItsOwnExpression) {
  const std::string listing = Listing(R"(float a, b;
      void main() {
        if (a > 0.0) {
          a = sin(a);
        } else if (a < b) {
          a = cos(a);
        } else
          a = tan(a);
        b = exp(a) +
            log(b) *
            sqrt(a);
      })",
                                      kCompute, {.debug = DebugInfo::kLines});
  for (const auto& [instruction, line] : {std::pair{"OpFOrdGreaterThan", 4},
                                          {" Sin ", 5},
                                          {"OpFOrdLessThan", 6},
                                          {" Cos ", 7},
                                          {" Tan ", 9},
                                          {" Exp ", 10},
                                          {" Log ", 11},
                                          {" Sqrt ", 12},
                                          {"OpReturn", 13}}) {
    EXPECT_EQ(LineOf(listing, instruction), line) << instruction;
  }
}

TEST(DebugInfoTest, NamedConstantsAreDescribedAndAskForNoCapability) {
  const std::string listing = Listing(R"(const vec2 kScale = vec2(2, 3);
      const double kWide = 0.5;
      struct Pair { int a[2]; bool b; };
      const Pair kPair = {{1, 2}, true};
      layout(constant_id = 0) const int kTaps = 5;
      const int kRadius = kTaps / 2;
      void main() { const float kGain = 1.5; const int kLast = kTaps - 1; const Pair kCopy = kPair; })",
                                      kCompute, {.debug = DebugInfo::kNonSemantic});
  for (const std::string name : {"kScale", "kWide", "kPair", "kTaps", "kRadius", "kGain", "kLast"})
    EXPECT_THAT(listing, HasSubstr("OpString \"" + name + '"'));
  EXPECT_THAT(listing, ContainsRegex("DebugValue %[0-9]+ %float_1_5"));
  EXPECT_THAT(listing, Not(HasSubstr("Float64")));
}

TEST(DebugInfoTest, HoldsAllThatIsNeededToCompileAgain) {
  const TemporaryFolder folder;
  WriteText(folder / "macros.glsl", "#define SIZE (TAPS + 1)\n");
  WriteText(folder / "a.comp",
            "#version 460\n#include \"macros.glsl\"\nint a[SIZE]; void main() {}");
  for (const char* flag : {"-g", "-gVS"}) {
    for (const char* target : {"vulkan1.0", "vulkan1.3"}) {
      const std::vector<uint32_t> module =
          CompileFile("a.comp", folder.path(), {flag, "-DTAPS=4", "-USLOW", "--target-env", target})
              .module;
      ASSERT_EQ(OurComplaint(module, false), "");
      for (const char* text :
           {"#define SIZE (TAPS + 1)", "define-macro TAPS=4", "undef-macro SLOW"})
        EXPECT_THAT(*Disassemble(module), HasSubstr(text)) << flag << ' ' << target;
    }
  }
}

}  // namespace
}  // namespace glslang_ext::test
