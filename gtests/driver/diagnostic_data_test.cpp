#include <gmock/gmock.h>

#include <memory>

#include "glslang-ext/api/c_api.h"
#include "glslang-ext/api/compile.h"
#include "glslang-ext/api/module.h"

namespace glslang_ext {
namespace {

using ::testing::HasSubstr;

constexpr const char* kFaulty = "#version 460\n#include \"k.glsl\"\nvoid main() {}\n";
constexpr const char* kHeader = "\nint /* é */ x = nothing;\n";
constexpr const char* kWarned = "#version 460\n#extension GL_ABC_absent : warn\nvoid main() {}\n";
// Its fifth instruction is a vector of one component.
constexpr const char* kInvalidModule = R"(OpCapability Shader
    OpCapability Linkage
    OpMemoryModel Logical GLSL450
    %float = OpTypeFloat 32
    %vector = OpTypeVector %float 1
    %void = OpTypeVoid)";

CompileResult CompileText(const char* text, CompileOptions options = {}) {
  options.include = [](const IncludeRequest&) { return IncludedFile{"k.glsl", kHeader}; };
  return Compile({"a.comp", text, Stage::kCompute}, options);
}

TEST(DiagnosticData, HasThePlaceAndTheNotesOfAnError) {
  const CompileResult result = CompileText(kFaulty);
  ASSERT_EQ(result.diagnostic_list.size(), 1);
  const Diagnostic& error = result.diagnostic_list[0];
  EXPECT_EQ(error.severity, Severity::kError);
  EXPECT_EQ(error.name, "undeclared-identifier");
  EXPECT_EQ(error.message, "`nothing` is not declared");
  EXPECT_EQ(error.file, "k.glsl");
  EXPECT_EQ(error.range, (SourceRange{2, 17, 24}));
  EXPECT_EQ(error.excerpt->text.substr(error.excerpt->offset, error.excerpt->length), "nothing");
  ASSERT_EQ(error.notes.size(), 1);
  EXPECT_EQ(error.notes[0].severity, Severity::kNote);
  EXPECT_EQ(error.notes[0].file, "a.comp");
  EXPECT_EQ(error.notes[0].range, (SourceRange{2, 10, 18}));
}

TEST(DiagnosticData, IsWhatTheTextIsMadeFrom) {
  using enum DiagnosticsFormat;
  const std::vector<Diagnostic> data = CompileText(kFaulty).diagnostic_list;
  for (const DiagnosticsFormat format : {kText, kColoredText, kJson}) {
    EXPECT_EQ(FormatDiagnostics(data, format),
              CompileText(kFaulty, {.diagnostics_format = format}).diagnostics);
  }
}

TEST(DiagnosticData, FollowsTheOptions) {
  EXPECT_EQ(CompileText(kWarned).diagnostic_list.at(0).severity, Severity::kWarning);
  EXPECT_TRUE(CompileText(kWarned, {.warnings = Warnings::kHidden}).diagnostic_list.empty());
  EXPECT_EQ(CompileText(kWarned, {.warnings = Warnings::kAsErrors}).diagnostic_list.at(0).severity,
            Severity::kError);
  const CompileResult absolute = CompileText(kFaulty, {.absolute_paths = true});
  EXPECT_THAT(absolute.diagnostic_list.at(0).notes.at(0).file, ::testing::EndsWith("/a.comp"));
}

TEST(DiagnosticData, ComesFromTheFallBackToo) {
  const CompileOptions options{.front_end = FrontEnd::kGlslang};
  const Diagnostic error = CompileText(kFaulty, options).diagnostic_list.at(0);
  EXPECT_EQ(error.name, "glslang");
  EXPECT_EQ(error.message, "`nothing`: undeclared identifier");
  EXPECT_EQ(error.file, "k.glsl");
  EXPECT_EQ(error.range.value().line, 2);

  const Diagnostic whole = CompileText("#version 460\n", options).diagnostic_list.at(0);
  EXPECT_EQ(whole.name, "glslang-link");
  EXPECT_EQ(whole.file, "a.comp");
  EXPECT_FALSE(whole.range);
}

TEST(DiagnosticData, NamesTheInstructionOfAnInvalidModule) {
  const Validation validation = Validate(*Assemble(kInvalidModule), {});
  ASSERT_EQ(validation.diagnostic_list.size(), 1);
  const Diagnostic& error = validation.diagnostic_list[0];
  EXPECT_EQ(error.name, "invalid-module");
  EXPECT_EQ(error.range, (SourceRange{.line = 5}));
  EXPECT_EQ("line 5: " + error.message, validation.errors.at(0));
  EXPECT_THAT(FormatDiagnostics({&error, 1}, DiagnosticsFormat::kText),
              ::testing::StartsWith("line 5: error: "));
}

TEST(DiagnosticData, NamesWhatTheInspectorWarnsOf) {
  const CompileResult result = CompileText(R"(#version 460
      #extension GL_EXT_structured_descriptor_heap : require
      resourceheap H { layout(offset = 16) texture2D map; layout(offset = 32) uint n; } h;
      layout(binding = 0) buffer B { uint copy; };
      void main() { copy = h.n; })");
  const Result<Inspection> inspection = InspectModule(result.module, {.image_size = 32});
  ASSERT_EQ(inspection->diagnostic_list.size(), 2);
  EXPECT_EQ(inspection->diagnostic_list[0].name, "misaligned-heap-member");
  EXPECT_EQ(inspection->diagnostic_list[1].name, "overlapping-heap-members");
  EXPECT_EQ(inspection->diagnostic_list[1].message, inspection->warnings.at(1));
}

using CResult = std::unique_ptr<const GlslangExtResult, decltype(&GlslangExtFree)>;

CResult Own(const GlslangExtResult* result) { return {result, GlslangExtFree}; }

TEST(DiagnosticDataForC, HasThePlaceAndTheNotesOfAnError) {
  const GlslangExtSource source{"a.comp", kFaulty};
  const GlslangExtOptions options{
      .include = [](void*, const char*, bool, const char*, GlslangExtSource* found) {
        found->text = kHeader;
        return true;
      }};
  const CResult result = Own(GlslangExtCompile(&source, &options));
  ASSERT_EQ(result->diagnostic_count, 1);
  const GlslangExtDiagnostic& error = result->diagnostic_list[0];
  EXPECT_EQ(error.severity, kGlslangExtError);
  EXPECT_STREQ(error.name, "undeclared-identifier");
  EXPECT_STREQ(error.message, "`nothing` is not declared");
  EXPECT_STREQ(error.file, "k.glsl");
  EXPECT_TRUE(error.has_range);
  EXPECT_EQ((SourceRange{error.line, error.column, error.end_column}), (SourceRange{2, 17, 24}));
  ASSERT_EQ(error.note_count, 1);
  EXPECT_EQ(error.notes[0].severity, kGlslangExtNote);
  EXPECT_STREQ(error.notes[0].file, "a.comp");
}

TEST(DiagnosticDataForC, ComesWithEveryFailure) {
  const GlslangExtSource nameless{"a", kWarned};
  const CResult refused = Own(GlslangExtCompile(&nameless, nullptr));
  ASSERT_EQ(refused->diagnostic_count, 1);
  EXPECT_STREQ(refused->diagnostic_list[0].name, "invalid-options");
  EXPECT_FALSE(refused->diagnostic_list[0].has_range);

  const std::vector<uint32_t> words = *Assemble(kInvalidModule);
  const CResult invalid = Own(GlslangExtValidate(words.data(), words.size(), nullptr, false));
  ASSERT_EQ(invalid->diagnostic_count, 1);
  EXPECT_EQ(invalid->diagnostic_list[0].line, 5);

  const CResult cut = Own(GlslangExtInspect(words.data(), 2, 0, 0, 0));
  ASSERT_EQ(cut->diagnostic_count, 1);
  EXPECT_THAT(cut->diagnostics, HasSubstr(cut->diagnostic_list[0].message));
}

TEST(DiagnosticDataForC, LeavesTheFieldsOfVersion010WhereTheyWere) {
  struct Released {
    bool succeeded;
    const char* diagnostics;
    const uint32_t* words;
    size_t word_count;
    const char* json;
  };
  EXPECT_EQ(offsetof(GlslangExtResult, succeeded), offsetof(Released, succeeded));
  EXPECT_EQ(offsetof(GlslangExtResult, diagnostics), offsetof(Released, diagnostics));
  EXPECT_EQ(offsetof(GlslangExtResult, words), offsetof(Released, words));
  EXPECT_EQ(offsetof(GlslangExtResult, word_count), offsetof(Released, word_count));
  EXPECT_EQ(offsetof(GlslangExtResult, json), offsetof(Released, json));
}

}  // namespace
}  // namespace glslang_ext
