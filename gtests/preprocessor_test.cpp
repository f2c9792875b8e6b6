#include "glslang-ext/preprocessor/preprocessor.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "glslang-ext/base/render.h"
#include "glslang-ext/preprocessor/limits.h"
#include "glslang-ext/preprocessor/print.h"
#include "gtests/support/small_stack.h"
#include "gtests/support/text.h"

namespace glslang_ext {
namespace {

using test::Repeat;
using namespace std::string_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

class PreprocessorTest : public ::testing::Test {
 protected:
  PreprocessorTest() {
    options_.stage = Stage::kFragment;
    options_.target = {3, 6};
    options_.include = [this](const IncludeRequest& request) -> std::optional<IncludedFile> {
      const auto found = headers_.find(std::string(request.header));
      if (found == headers_.end()) return std::nullopt;
      return IncludedFile{found->first, found->second};
    };
  }

  void Run(const std::string& source) {
    context_ = std::make_unique<Context>();
    test::RunOnSmallStack([&] { stream_ = Preprocess("a.frag", source, options_, *context_); });
    ASSERT_EQ(stream_.tokens.back().kind, TokenKind::kEnd);
  }

  std::string Log() const { return Render(context_->diagnostics, context_->sources, "a.frag"); }

  // The tokens of a whole source, with one space between each two.
  std::string TokensOf(const std::string& source) {
    Run(source);
    EXPECT_FALSE(context_->diagnostics.has_errors()) << Log();
    std::string text;
    for (size_t i = 0; i + 1 < stream_.tokens.size(); ++i) {
      text.append(i == 0 ? "" : " ").append(Spelling(stream_.tokens[i]));
    }
    return text;
  }

  std::string Tokens(const std::string& body) { return TokensOf("#version 450\n" + body); }

  // The names of all errors and warnings.
  std::vector<std::string> DiagnosticsOf(const std::string& source) {
    Run(source);
    std::vector<std::string> names;
    for (const DiagnosticEntry& diagnostic : context_->diagnostics.all()) {
      if (diagnostic.severity != Severity::kNote) names.emplace_back(diagnostic.name);
    }
    return names;
  }

  std::vector<std::string> Diagnose(const std::string& body) {
    return DiagnosticsOf("#version 450\n" + body);
  }

  bool Holds(const std::string& condition) {
    return Tokens("#if " + condition + "\nyes\n#endif") == "yes";
  }

  std::string Print(const std::string& source) {
    options_.for_printing = true;
    TokensOf(source);
    return PrintTokens(stream_, context_->sources, context_->diagnostics);
  }

  PreprocessOptions options_;
  std::map<std::string, std::string> headers_;
  std::unique_ptr<Context> context_;
  TokenStream stream_;
};

TEST_F(PreprocessorTest, TakesTheLongestOperator) {
  EXPECT_EQ(Tokens("a<<=b>>=c+++d^^e^=f<=g&&&h|||i!==j"),
            "a <<= b >>= c ++ + d ^^ e ^= f <= g && & h || | i != = j");
  for (int kind = static_cast<int>(TokenKind::kLeftParen);
       kind < static_cast<int>(TokenKind::kHash); ++kind) {
    Tokens(std::string(ToString(static_cast<TokenKind>(kind))));
    EXPECT_EQ(static_cast<int>(stream_.tokens[0].kind), kind);
  }
}

TEST_F(PreprocessorTest, EndsNumbersWhereGlslDoes) {
  EXPECT_EQ(Tokens("0xe+1 1e+5-1 1.0.x .5f v.x 1.e-3lf"),
            "0xe + 1 1e+5 - 1 1.0 . x .5f v . x 1.e-3lf");
}

TEST_F(PreprocessorTest, DropsComments) {
  EXPECT_EQ(Tokens("a/**/b /*/ c */ d // e /* f\ng /* // */ h / * i // ünï"), "a b d g h / * i");
  EXPECT_EQ(Tokens("#define A 1 /*\n*/ 2\n/* \n */ # /**/ define B 3\nA B"), "1 2 3");
}

TEST_F(PreprocessorTest, JoinsContinuedLinesAnywhere) {
  EXPECT_EQ(Tokens("a\\\nb +\\\r\n= /\\\n* x *\\\n/ // y \\\n z\n#def\\\nine C \\\n 1\nC __LINE__"),
            "ab += 1 11");
  Diagnose("a \\\n  b\\\n\\\n $");
  EXPECT_THAT(Log(), StartsWith("a.frag:5:2: error"));
}

TEST_F(PreprocessorTest, ReadsSourcesAsEditorsSaveThem) {
  headers_["h"] = "\xEF\xBB\xBF#define H 1";
  EXPECT_EQ(TokensOf("\xEF\xBB\xBF#version 310 es\r\n#include \"h\"\r\nH __LINE__\r// c\r__LINE__"),
            "1 3 5");
}

TEST_F(PreprocessorTest, ResolvesEscapesInStrings) {
  EXPECT_EQ(Tokens(R"("a\n\"\\\x0041\101\0" "// /*")"), "a\n\"\\AA\0 // /*"s);
}

TEST_F(PreprocessorTest, ExpandsMacros) {
  EXPECT_EQ(Tokens("#define A B + 1\n#define B 2\nA\n#undef B\nA"), "2 + 1 B + 1");
  EXPECT_EQ(Tokens("#define F(a, b) [b|a]\nF((1,2), F(3,4)) F\n(\n,) F"),
            "[ [ 4 | 3 ] | ( 1 , 2 ) ] [ | ] F");
  EXPECT_EQ(Tokens("#define N() 1\n#define O (x)\n#define I(x) <x>\nN() O I()"), "1 ( x ) < >");
  EXPECT_EQ(Tokens("#define F(x) x\n#define G F\n#define L (\nG(1) F(G)(2) F L 3)"),
            "1 F ( 2 ) F ( 3 )");
  EXPECT_EQ(Tokens("#define F(x) x\nF\n#define G 1\n(G)"), "F ( 1 )");
}

TEST_F(PreprocessorTest, NeverExpandsAMacroInsideItself) {
  EXPECT_EQ(Tokens("#define A A B\n#define B A\n#define I(x) x\nA I(I(A))"), "A A A A");
  EXPECT_EQ(Tokens("#define F(a) a*G\n#define G(a) F(a)\nF(2)(9)"), "2 * 9 * G");
  EXPECT_EQ(Tokens("#define I(x) x\n#define OPEN I(OPEN\nOPEN)"), "OPEN");
}

TEST_F(PreprocessorTest, SplitsArgumentsAlikeInTheSourceAndInAnExpansion) {
  const std::string macros = "#define SWAP(a, b) b a\n#define ID(x) x\n";
  const std::string call = "SWAP(f(1, (2)) /* , */ + x\\\ny, \"(\" g(3,\n4))";
  EXPECT_EQ(Tokens(macros + call), "( g ( 3 , 4 ) f ( 1 , ( 2 ) ) + xy");
  EXPECT_EQ(Tokens(macros + "ID(" + call + ")"), "( g ( 3 , 4 ) f ( 1 , ( 2 ) ) + xy");
  EXPECT_EQ(Tokens(macros + "#define OPEN SWAP((a,\nOPEN b), c)"), "c ( a , b )");
  EXPECT_EQ(Tokens(macros + "#define SELF ID(a SELF b)\nSELF"), "a SELF b");
  EXPECT_THAT(Diagnose(macros + "#if ID(1 +\n1)\n#endif"),
              ElementsAre("unterminated-macro-call", ::testing::_));
}

TEST_F(PreprocessorTest, PastesUnexpandedOperands) {
  const std::string macros =
      "#define P(a,b) a##b\n#define Q(a,b) P(a,b)\n#define T(a,b,c) a ## b ## c\n"
      "#define X 1\n#define XY 7\n#define O vec##4\n";
  EXPECT_EQ(Tokens(macros + "P(X,Y) Q(v,X) P(+,=) P(1,u) P(1.,5f) O"), "7 v1 += 1u 1.5f vec4");
  EXPECT_EQ(Tokens(macros + "w P(,a) P(b,) T(a b,c d,e f) T(a,,c) T(,,c) T(,,)"),
            "w a b a bc de f ac c");
}

TEST_F(PreprocessorTest, QuotesArguments) {
  EXPECT_EQ(Tokens("#define S(x) #x\n#define V 3\n#define T(x) S(x)\nS( a  +b\"\\n\") S(V) T(V)"),
            "a +b\"\\n\" V 3");
  EXPECT_EQ(stream_.tokens[0].kind, TokenKind::kString);
}

TEST_F(PreprocessorTest, PlacesBodyTokensAtTheUseAndArgumentsAtThemselves) {
  Tokens("#define G -\n#define F(x) G x\nF(abc)");
  const auto text_of = [&](const Token& token) {
    const SourceFile& file = *context_->sources.FileAt(token.span.begin);
    return file.text().substr(token.span.begin - file.begin(), token.span.end - token.span.begin);
  };
  EXPECT_EQ(text_of(stream_.tokens[0]), "F(abc)");
  EXPECT_EQ(text_of(stream_.tokens[1]), "abc");
}

TEST_F(PreprocessorTest, AllowsTheSameDefinitionAgain) {
  EXPECT_EQ(Tokens("#define F(a) a + 1\n#define F( a )  a /**/ + 1 \nF(2)"), "2 + 1");
}

TEST_F(PreprocessorTest, PredefinesByProfileVersionAndStage) {
  const std::string names =
      "\n__VERSION__ VULKAN GL_ES GL_core_profile GL_FRAGMENT_SHADER GL_VERTEX_SHADER "
      "GL_EXT_descriptor_heap GL_NV_ray_tracing GL_EXT_nontemporal_keyword";
  EXPECT_EQ(TokensOf("#version 450" + names),
            "450 100 GL_ES 1 1 GL_VERTEX_SHADER 1 1 GL_EXT_nontemporal_keyword");
  EXPECT_EQ(TokensOf("#version 320 es" + names),
            "320 100 1 GL_core_profile GL_FRAGMENT_SHADER GL_VERTEX_SHADER 1 "
            "GL_NV_ray_tracing 1");
  EXPECT_EQ(Tokens("#undef VULKAN\nVULKAN"), "VULKAN");
}

TEST_F(PreprocessorTest, EvaluatesConditions) {
  for (const char* condition : {"1 + 2 * 3 == 7",
                                "(1 + 2) * 3 == 9",
                                "10 - 3 - 2 == 5",
                                "-7 / 2 == -3",
                                "-7 % 2 == -1",
                                "1 << 4 >> 2 == 4",
                                "-8 >> 1 == -4",
                                "(6 & 3 | 8 ^ 1) == 11",
                                "~0 == -1",
                                "!0 == +1",
                                "1 < 2 == 2 > 1",
                                "2 <= 2 && 2 >= 2 && 1 != 2",
                                "1 || 0 && 0",
                                "010 + 0x10 == 24",
                                "0xffffffff < 0",
                                "2147483647 + 1 < 0",
                                "-2147483648 / -1 < 0",
                                "(1 << 32) == 0",
                                "1 || 1 / 0",
                                "!UNDEFINED",
                                "defined VULKAN && !defined(X)",
                                "__LINE__ == 2"}) {
    EXPECT_TRUE(Holds(condition)) << condition;
    EXPECT_FALSE(Holds("!("s + condition + ")")) << condition;
  }
}

TEST_F(PreprocessorTest, TakesOneBranch) {
  EXPECT_EQ(Tokens("#if 0\na\n#elif 1\nb\n#elif 1/0\nc\n#else\nd\n#endif\n#\ne"), "b e");
  EXPECT_EQ(Tokens("#ifdef X\n#if 1\na\n#else\nb\n#endif\n#else\n#ifndef X\nc\n#endif\n#endif"),
            "c");
}

TEST_F(PreprocessorTest, SkipsAnyTextButSeesCommentsAndStrings) {
  EXPECT_EQ(Tokens("#if 0\n$ ' 08 \"open\n#bogus\n#error no\n/*\n#endif\n*/ a #endif\n"
                   "\"/*\" // /*\n  /**/ # endif\nb"),
            "b");
}

TEST_F(PreprocessorTest, RenumbersLines) {
  EXPECT_EQ(Tokens("#define L 7\n__FILE__\n#line L+1 3\n__LINE__ __FILE__\n__LINE__"), "0 8 3 9");
  EXPECT_EQ(TokensOf("#version 150\n#line 10\n__LINE__"), "11");
  EXPECT_EQ(Tokens("#extension GL_GOOGLE_include_directive : enable\n__FILE__"), "a.frag");
  Diagnose("#line 40 \"C:\\x.h\"\n\n#line 7\n $");
  EXPECT_THAT(Log(), StartsWith("C:\\x.h:7:2: error"));
}

TEST_F(PreprocessorTest, IncludesFiles) {
  headers_ = {{"a/b.h", "#pragma once\nb __LINE__\n#include <c.h>"}, {"c.h", "#line 90\nc"}};
  EXPECT_EQ(Tokens("#include \"a/b.h\"\n#include \"a/b.h\" // again\n#include <c.h>\n__LINE__"),
            "b 2 c c 5");
}

TEST_F(PreprocessorTest, TellsTheCallbackWhoAsks) {
  std::vector<std::string> requests;
  options_.include = [&](const IncludeRequest& request) {
    std::string& text = requests.emplace_back(request.is_system ? "<>" : "\"\"");
    for (const std::string_view includer : request.includers) text.append(" ").append(includer);
    return IncludedFile{"found", request.header == "x" ? "#include <y>" : ""};
  };
  Tokens("#line 1 \"other\"\n#include \"x\"");
  EXPECT_THAT(requests, ElementsAre("\"\" a.frag", "<> found a.frag"));
}

TEST_F(PreprocessorTest, ReadsThePreambleAfterTheVersion) {
  options_.preamble = "#define GL_MINE __VERSION__\nfirst";
  EXPECT_EQ(Tokens("GL_MINE __LINE__"), "first 450 2");
}

TEST_F(PreprocessorTest, OverridesTheVersion) {
  options_.version = {310, true};
  EXPECT_EQ(TokensOf("// comment\n#version 100\n__VERSION__"), "310");
  EXPECT_EQ(TokensOf("#define A GL_ES\nA"), "1");
}

TEST_F(PreprocessorTest, RecordsExtensionsWithWhatTheyImply) {
  Tokens(
      "a\n#extension GL_EXT_structured_descriptor_heap : require\nb c\n"
      "#extension GL_EXT_multiview : warn\n#extension GL_EXT_structured_descriptor_heap : disable\n"
      "#extension all : disable\n#extension all : warn\n#extension GL_NV_mesh_shader : disable");
  using enum Extension;
  const std::vector<ExtensionChange>& changes = stream_.extension_changes;
  ASSERT_EQ(changes.size(), 6U);
  EXPECT_EQ(changes[0].token_index, 1U);
  EXPECT_TRUE(changes[0].enabled == (kStructuredDescriptorHeap | kDescriptorHeap));
  EXPECT_EQ(changes[2].token_index, 3U);
  EXPECT_TRUE(changes[2].enabled == kMultiview);
  EXPECT_TRUE(changes[3].enabled.empty());
  EXPECT_TRUE(changes[5].enabled == ExtensionSet::All());
}

TEST(ExtensionsTest, EveryExtensionIsFoundByItsName) {
  for (int i = 1; i < kExtensionCount; ++i) {
    const auto extension = static_cast<Extension>(i);
    EXPECT_EQ(FindExtension(ToString(extension))->native, extension);
    EXPECT_EQ(ExtensionSet(extension).First(), extension);
    EXPECT_TRUE(WithImplied(WithImplied(extension)) == WithImplied(extension));
  }
}

TEST_F(PreprocessorTest, RecordsPragmasUnexpanded) {
  Tokens("#define on off\na\n#pragma optimize(on)\n#pragma\nb");
  ASSERT_EQ(stream_.pragmas.size(), 1U);
  EXPECT_EQ(stream_.pragmas[0].token_index, 1U);
  EXPECT_EQ(Spelling(stream_.pragmas[0].tokens[2]), "on");
}

TEST_F(PreprocessorTest, PrintsTextThatKeepsLinesAndTokens) {
  headers_["h"] = "int h;";
  EXPECT_EQ(
      Print("#version 450\n#define N -1\n#define E\n#define D /\n  a -N D/ E\nE b(\"\\n\\1\");\n"
            "#extension GL_GOOGLE_include_directive:enable\n#include \"h\"\n#pragma  x(y)\n"),
      "#version 450\n\n\n\n  a - -1 / /\nb(\"\\n\\001\");\n"
      "#extension GL_GOOGLE_include_directive : enable\n#line 1 \"h\"\nint h;\n"
      "#line 9 \"a.frag\"\n#pragma x(y)\n");
}

struct Refusal {
  const char* name;
  const char* source;
};

TEST_F(PreprocessorTest, ReportsEachMistakeOnce) {
  headers_ = {{"opens", "#if 1"}, {"closes", "#endif"}, {"self", "#include \"self\""}};
  constexpr Refusal kRefusals[] = {
      {"branch-after-else", "#if 1\n#else\n#elif 1\n#endif"},
      {"branch-after-else", "#if 0\n#if 1\n#else\n#else\n#endif\n#endif"},
      {"defined-from-macro", "#define D defined(X)\n#if D\n#endif"},
      {"directive-divides-by-zero", "#if 1 % 0\n#endif"},
      {"double-underscore-macro", "#define A__B"},
      {"duplicate-macro-parameter", "#define F(a, a)"},
      {"enable-all-extensions", "#extension all : enable"},
      {"error-directive", "#error don't"},
      {"include-depth-limit", "#include \"self\""},
      {"include-not-found", "#include \"absent\"\n#error consequence"},
      {"invalid-escape", "\"\\q\""},
      {"invalid-escape", "\"\\777\""},
      {"invalid-paste", "#define P(a, b) a##b\nP(x, +)"},
      {"invalid-paste", "#define P(a, b) a##b\nP(/, /)"},
      {"macro-argument-count", "#define F(a, b)\nF(1)"},
      {"macro-argument-count", "#define F()\nF(1, 2, 3)"},
      {"macro-redefined", "#define A a+b\n#define A a + b"},
      {"macro-redefined", "#define A(x) 1\n#define A(y) 1"},
      {"macro-redefined", "#define VULKAN 1"},
      {"malformed-directive", "#define 1"},
      {"malformed-directive", "#extension GL_EXT_multiview enable"},
      {"malformed-directive", "#extension GL_EXT_multiview : on"},
      {"malformed-directive", "#if\n#endif"},
      {"malformed-directive", "#if (1\n#endif"},
      {"malformed-directive", "#if 1.0\n#endif"},
      {"malformed-directive", "#if defined(A\n#endif"},
      {"malformed-directive", "#define M 1 2 3\n#if M\n#endif"},
      {"malformed-directive", "#ifdef A B\n#endif"},
      {"malformed-directive", "#if 1\n#endif A"},
      {"malformed-directive", "#include <open"},
      {"malformed-directive", "#line 1 2 3"},
      {"malformed-macro-parameters", "#define F(a,) a"},
      {"malformed-macro-parameters", "#define F(...)"},
      {"malformed-number", "#if 09\n#endif"},
      {"paste-at-end", "#define A ## b"},
      {"paste-at-end", "#define A a ##"},
      {"reserved-macro-name", "#define GL_MINE"},
      {"reserved-macro-name", "#undef defined"},
      {"stray-character", "a # b"},
      {"stray-character", "#define H #\nH define A"},
      {"stray-character", "#define E\nE # define A"},
      {"stray-character", "float π;"},
      {"unknown-directive", "#warning no"},
      {"unknown-extension", "#extension GL_EXT_absent : require"},
      {"unmatched-conditional", "#else"},
      {"unmatched-conditional", "#if 1\n#include \"closes\"\n#endif"},
      {"unterminated-comment", "a /*/"},
      {"unterminated-conditional", "#if 0\n#if 1"},
      {"unterminated-conditional", "#include \"opens\""},
      {"unterminated-macro-call", "#define F(a)\nF((1)"},
      {"unterminated-macro-call", "#define F(a)\nF(\n#if 1\n#endif\n)"},
      {"unterminated-string", "\"open\\\"\n"},
      {"version-not-first", "#version 450"},
  };
  for (const Refusal& refusal : kRefusals) {
    EXPECT_THAT(Diagnose(refusal.source), ElementsAre(refusal.name)) << refusal.source;
  }
  EXPECT_THAT(Diagnose("a\0b"s), ElementsAre("stray-character"));
  EXPECT_THAT(Diagnose("#a\n#b\n$"), ::testing::SizeIs(3));
}

TEST_F(PreprocessorTest, OnlyWarnsOfAnUnknownExtensionThatIsNotRequired) {
  EXPECT_EQ(Tokens("#extension GL_EXT_absent : enable\na"), "a");
  EXPECT_THAT(Log(), HasSubstr("warning: extension not supported: GL_EXT_absent"));
}

TEST_F(PreprocessorTest, ChecksTheVersion) {
  constexpr Refusal kRefusals[] = {
      {"compatibility-profile", "#version 450 compatibility"},
      {"malformed-directive", "#version"},
      {"malformed-directive", "#version 450 core x"},
      {"missing-version", ""},
      {"missing-version", "#define A\n#version 450"},
      {"reserved-macro-name", "#version 310 es\n#undef __LINE__"},
      {"undefined-macro", "#version 310 es\n#if A\n#endif"},
      {"unknown-version", "#version 451"},
      {"version-not-first", "\n#version 310 es"},
      {"version-too-low", "#version 130"},
      {"version-too-low", "#version 300 es"},
      {"version-too-low", "#version 440\n#extension GL_EXT_mesh_shader : enable"},
      {"wrong-profile", "#version 140 core"},
      {"wrong-profile", "#version 310"},
      {"wrong-profile", "#version 450 es"},
  };
  for (const Refusal& refusal : kRefusals) {
    EXPECT_THAT(DiagnosticsOf(refusal.source), ElementsAre(refusal.name)) << refusal.source;
  }
  EXPECT_THAT(DiagnosticsOf("/* c */\n # version 140"), IsEmpty());
  EXPECT_THAT(DiagnosticsOf(" #version 310 es\n#if defined(A) && A\n#endif"), IsEmpty());
}

TEST_F(PreprocessorTest, ChecksStageAndTarget) {
  options_.stage = Stage::kCompute;
  EXPECT_THAT(DiagnosticsOf("#version 410"), ElementsAre("version-too-low"));
  EXPECT_THAT(DiagnosticsOf("#version 420"), ElementsAre("stage-needs-extension"));
  EXPECT_THAT(DiagnosticsOf("#version 420\n#extension GL_ARB_compute_shader : enable"), IsEmpty());
  EXPECT_THAT(Diagnose("#extension GL_EXT_mesh_shader : enable"),
              ElementsAre("extension-not-in-stage"));
  options_.target = {1, 3};
  EXPECT_THAT(Diagnose("#extension GL_EXT_ray_tracing : enable"), ElementsAre("target-too-low"));
}

TEST_F(PreprocessorTest, NamesWideEncodings) {
  for (const std::string& source : {"\xFF\xFE#\0v\0"s, "\xFE\xFF\0#\0v"s, "#\0v\0"s}) {
    EXPECT_THAT(DiagnosticsOf(source), ElementsAre("wide-encoding"));
    EXPECT_THAT(Log(), HasSubstr("UTF-16"));
  }
  DiagnosticsOf("\xFF\xFE\0\0#\0\0\0"s);
  EXPECT_THAT(Log(), HasSubstr("UTF-32"));
}

// M0 is `first`, and each further macro is the one before it twice.
std::string Doubling(const std::string& first, int times) {
  std::string text = "#define M0 " + first + "\n";
  for (int i = 1; i <= times; ++i) {
    text += "#define M" + ToString(i) + Repeat(" M" + ToString(i - 1), 2) + "\n";
  }
  return text;
}

TEST_F(PreprocessorTest, BoundsExpansion) {
  const auto is_limit = ElementsAre("macro-expansion-limit");
  EXPECT_THAT(Diagnose(Doubling("x", 40) + "M40"), is_limit);
  EXPECT_THAT(Diagnose(Doubling("", 40) + "#if M40\n#endif"), is_limit);
  EXPECT_THAT(Diagnose("#define D(x) x x\n" + Repeat("D(", 40) + "x" + Repeat(")", 40)), is_limit);
  EXPECT_THAT(Diagnose(Doubling("", 19) + Repeat("M19 ", 100)), is_limit);
  EXPECT_THAT(Diagnose(Doubling("x", 19) + Repeat("M19 ", 20)), ElementsAre("token-limit"));
}

TEST_F(PreprocessorTest, BoundsNesting) {
  const auto nest = [](std::string_view open, size_t depth) {
    return Repeat(open, depth) + "1" + Repeat(")", depth);
  };
  EXPECT_EQ(Tokens("#define F(x) x\n" + nest("F(", kMaxMacroNesting)), "1");
  EXPECT_THAT(Diagnose("#define F(x) x\n" + nest("F(", kMaxMacroNesting + 1)),
              ElementsAre("macro-nesting-limit"));
  EXPECT_TRUE(Holds(nest("0||1&&0|0^1&1==0<0<<0+1*(", kMaxConditionNesting) + "||1"));
  EXPECT_THAT(Diagnose("#if " + nest("(", 200'000) + "\n#endif"),
              ElementsAre("condition-nesting-limit"));
}

TEST_F(PreprocessorTest, BoundsSizes) {
  EXPECT_THAT(Diagnose(std::string(kMaxTokenLength + 1, 'a')), ElementsAre("token-too-long"));
  EXPECT_THAT(
      Diagnose("#define P(x) x##x\n#define D(x) P(x)\n" + Repeat("D(", 40) + "a" + Repeat(")", 40)),
      ElementsAre("token-too-long"));
  std::string parameters = "p";
  for (size_t i = 0; i < kMaxMacroParameters; ++i) parameters += ",p" + ToString(i);
  EXPECT_THAT(Diagnose("#define F(" + parameters + ")"), ElementsAre("too-many-macro-parameters"));
  headers_ = {{"empty", ""}, {"large", "//" + std::string(kMaxSourceBytes / 8, ' ')}};
  EXPECT_THAT(Diagnose(Repeat("#include <large>\n", 8)), ElementsAre("source-size-limit"));
  EXPECT_THAT(Diagnose(Repeat("#include <empty>\n", kMaxIncludes + 1)),
              ElementsAre("include-count-limit"));
}

TEST_F(PreprocessorTest, TakesLongGeneratedCode) {
  EXPECT_TRUE(Holds(Repeat("1+", 50'000) + "0 == 50000"));
  EXPECT_EQ(Tokens(Repeat("#if 1\n", 50'000) + "a\n" + Repeat("#endif\n", 50'000)), "a");
  std::string chain = "#define M0 end\n";
  for (int i = 1; i <= 50'000; ++i)
    chain += "#define M" + ToString(i) + " M" + ToString(i - 1) + "\n";
  EXPECT_EQ(Tokens(chain + "M50000"), "end");
}

}  // namespace
}  // namespace glslang_ext
