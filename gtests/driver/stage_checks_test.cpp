// The stages of one call, against each other.

#include <gmock/gmock.h>

#include <regex>

#include "SPIRV/link/matching.h"
#include "glslang-ext/api/compile.h"
#include "gtests/driver/program_fixture.h"

namespace glslang_ext::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using enum Stage;

// `text` is the declarations, then `|` and the body of `main`. `@1` is location 1, `#1` binding 1.
Shader ShaderOf(Stage stage, std::string text) {
  text = std::regex_replace(text, std::regex("@([0-9])"), "layout(location = $1)");
  text = std::regex_replace(text, std::regex("#([0-9])"), "layout(binding = $1)");
  text = std::regex_replace(text, std::regex("REFERENCE"), "layout(buffer_reference) buffer R");
  const size_t bar = text.find('|');
  std::string head = "#version 460\n";
  for (const char* extension : {"descriptor_heap", "buffer_reference",
                                "samplerless_texture_functions", "fragment_shader_barycentric"})
    head += std::string("#extension GL_EXT_") + extension + " : enable\n";
  if (stage == kMesh) head += "#extension GL_EXT_mesh_shader : require\n";
  if (stage == kTessControl) head += "layout(vertices = 3) out;\n";
  if (stage == kTessEvaluation || stage == kGeometry) head += "layout(triangles) in;\n";
  if (stage == kGeometry) head += "layout(points, max_vertices = 1) out;\n";
  if (stage == kMesh) head += "layout(triangles, max_vertices = 3, max_primitives = 1) out;\n";
  return {std::string(ToString(stage)),
          head + text.substr(0, bar) + "\nvoid main() {" +
              (bar == text.npos ? "" : text.substr(bar + 1)) + "}\n",
          stage};
}

struct Pair {
  const char* expected;  // The one diagnostic, or none.
  const char* first;
  const char* second;
  Stage first_stage = kVertex;
  Stage second_stage = kFragment;
};

ProgramResult CompilePair(const Pair& pair, CompileOptions options) {
  options.target = VulkanTarget(3);
  // The order of the files does not matter.
  const Shader shaders[] = {ShaderOf(pair.second_stage, pair.second),
                            ShaderOf(pair.first_stage, pair.first)};
  return CompileProgram(shaders, options);
}

std::string NamesOf(const Report& report) {
  std::string names;
  for (const Diagnostic& it : report.diagnostic_list) names += (names.empty() ? "" : " ") + it.name;
  return names;
}

constexpr const char* kByName = "stage-mismatch";
constexpr const char* kMissing = "input-without-output";
constexpr const char* kType = "input-output-mismatch";
constexpr const char* kDescriptor = "descriptor-type-mismatch";

// clang-format off
constexpr Pair kByNames[] = {
    {kByName, "@0 out vec4 a;", "@0 in vec3 a;"},
    {kByName, "@0 out vec4 a;", "@1 in vec4 a;"},
    {kByName, "@0 out float a;", "@0 layout(component = 1) in float a;"},
    {kByName, "@0 out vec4 a[2];", "@0 in vec4 a[3];"},
    {kByName, "@0 out vec4 a[]; | a[4] = vec4(0);", "@0 in vec4 a[3];"},
    {kByName, "struct S { vec4 x; }; @0 out S a;", "struct T { vec4 x; }; @0 in T a;"},
    {kByName, "@0 out V { vec4 x; } a;", "@0 in V { vec4 y; } b;"},
    {kByName, "@0 out V { vec4 x; vec4 y; } a;", "@0 in V { vec4 x; };"},
    {kByName, "out V { @0 vec4 x; @1 vec4 y; };", "in V { @0 vec4 x; @2 vec4 y; };"},
    {kByName, "@0 out V { vec4 x; } a;", "@0 in vec4 a;"},
    {kByName, "@0 out vec4 a;", "@0 in vec3 a[];", kVertex, kGeometry},
    {kByName, "| gl_Position = vec4(0);", "in gl_PerVertex { vec4 gl_Position; } gl_in[];",
     kVertex, kTessControl},
    {kByName, "#0 uniform sampler2D t;", "#0 uniform sampler3D t;", kVertex, kCompute},
    {kByName, "#0 uniform sampler2D t;", "#1 uniform sampler2D t;"},
    {kByName, "#0 uniform lowp sampler2D t;", "#0 uniform sampler2D t;"},
    {kByName, "#0 buffer B { vec4 x; } b;", "#0 readonly buffer B { vec4 x; } b;"},
    {kByName, "#0 buffer B { vec4 x; } b;", "#0 layout(std140) buffer B { vec4 x; } b;"},
    {kByName, "#0 uniform U { vec4 x; } u;", "#0 uniform U { vec4 x; };"},
    {kByName, "#0 uniform U { vec4 x; };", "#0 uniform U { layout(offset = 16) vec4 x; };"},
    {kByName, "#0 uniform U { mat4 x; };", "#0 uniform U { layout(row_major) mat4 x; };"},
    {kByName, "#0 uniform U { vec4 x; };", "layout(push_constant) uniform U { vec4 x; };"},
    {kByName, "#0 uniform U { vec4 x; };", "#1 uniform W { vec4 x; };"},
    {kByName, "layout(descriptor_heap) uniform U { vec4 x; } u[];",
     "layout(descriptor_heap) uniform U { vec3 x; } u[];"},
    {kByName, "REFERENCE { int x; }; #0 uniform U { R r; };",
     "REFERENCE { uint x; }; #0 uniform U { R r; };"},
    {"", "REFERENCE { int x; }; #0 uniform U { R r; };",
     "REFERENCE { int x; }; #0 uniform U { R r; };"},
    {"", "@0 out vec4 a;", "@0 flat in mediump vec4 a;"},
    {"", "@0 out vec4 a[]; | a[1] = vec4(0);", "@0 in vec4 a[3];"},
    {"", "@0 out V { vec4 x; } a;", "@0 in V { vec4 x; };"},
    {"", "@0 out V { vec4 x; } a;", "@0 in W { vec3 x; } a;"},
    {"", "@0 out vec4 a[];", "@0 in vec3 a;", kMesh},
    {"", "#0 uniform U { vec4 x; } a;", "#0 uniform U { vec4 x; } b;"},
    {"", "#0 uniform U { vec4 x; } a;", "#0 buffer U { vec3 x; } a;"},
    {"", "#0 buffer B { vec4 x[]; };", "#0 buffer B { vec4 x[3]; };"},
    {"", "#0 uniform sampler2D t;", "layout(set = 1, binding = 0) uniform sampler2D t;"},
};

constexpr Pair kByPlaces[] = {
    {kMissing, "", "@0 in vec4 b; @0 out vec4 o; | o = b;"},
    {kMissing, "@0 out vec4 a;", "@0 layout(component = 1) in float b; @0 out float o; | o = b;"},
    {kMissing, "@0 out mat2 a;", "@1 in vec2 b; @0 out vec2 o; | o = b;"},
    {kMissing, "@0 out vec4 a;", "@0 in V { vec4 x; vec4 y; }; @0 out vec4 o; | o = y;"},
    {kMissing, "", "@0 in vec4 b; @0 out vec4 o; | o = interpolateAtCentroid(b);"},
    {kMissing, "", "@0 in V { vec4 x; }; @0 out vec4 o; | o = interpolateAtSample(x, 1);"},
    {kType, "@0 out vec3 a;", "@0 in vec4 b; @0 out vec4 o; | o = b;"},
    {kType, "@0 out ivec4 a;", "@0 flat in uvec4 b; @0 out uvec4 o; | o = b;"},
    {kType, "@0 out vec4 a;", "@0 in float b; @0 out float o; | o = b;"},
    {kType, "@0 out vec4 a[2];", "@0 in vec4 b[3]; @0 out vec4 o; | o = b[0];"},
    {kType, "@0 out V { vec4 x; int y; };", "@0 in W { vec4 p; float q; }; @0 out vec4 o; | o = p;"},
    {kType, "@0 out vec3 a[];", "@0 in vec4 a; @0 out vec4 o; | o = a;", kMesh},
    {kType, "@0 perprimitiveEXT out vec4 a[];", "@0 in vec4 a; @0 out vec4 o; | o = a;", kMesh},
    {kType, "@0 patch out vec4 a;", "@0 in vec4 b[]; | gl_Position = b[0];",
     kTessControl, kTessEvaluation},
    {"", "", "@0 in vec4 unread;"},
    {"", "@0 out vec4 a;", "@0 in vec2 b; @0 out vec2 o; | o = b;"},
    {"", "@0 out vec4 a;", "@0 in V { vec4 x; vec4 unread; }; @0 out vec4 o; | o = x;"},
    {"", "@0 out V { dvec4 x; vec2 y; };", "@2 in vec2 b; @0 out vec2 o; | o = b;"},
    {"", "struct S { vec2 x; }; @0 out S a[2];",
     "struct T { vec2 y; }; @0 in T b[2]; @0 out vec2 o; | o = b[1].y;"},
    {"", "@0 out vec4 a;", "@0 pervertexEXT in vec4 b[]; @0 out vec4 o; | o = b[1];"},
    {"", "@0 out vec4 a[];", "@0 in vec4 b[]; | gl_Position = b[0];", kTessControl, kTessEvaluation},
    {kDescriptor, "#0 uniform U { vec4 x; }; | gl_Position = x;",
     "#0 buffer B { vec4 y; }; @0 out vec4 o; | o = y;"},
    {"", "#0 uniform U { vec4 x; }; | gl_Position = x;", "#0 buffer Unused { vec4 y; };"},
    {"", "#0 uniform U { vec4 x; }; | gl_Position = x;", "#0 buffer B { vec4 y; }; | y *= 2;",
     kVertex, kCompute},
    {"", "#0 uniform texture2D t; | gl_Position = texelFetch(t, ivec2(0), 0);",
     "#0 uniform sampler2D s; @0 out vec4 o; | o = texture(s, vec2(0));"},
};
// clang-format on

TEST(StageChecksTest, RefusesByNameWhatGlslangRefuses) {
  for (const Pair& pair : kByNames) {
    SCOPED_TRACE(std::string(pair.first) + " / " + pair.second);
    const ProgramResult result =
        CompilePair(pair, {.front_end = FrontEnd::kNative, .debug = DebugLevel::kNone});
    EXPECT_EQ(NamesOf(result), pair.expected) << result.diagnostics;
    EXPECT_EQ(result.modules.empty(), *pair.expected != '\0');
    EXPECT_EQ(result.outcome, CompilePair(pair, {.front_end = FrontEnd::kGlslang}).outcome);
  }
}

TEST(StageChecksTest, AReferenceMayLeadBackToItself) {
  const char* list = "REFERENCE { R next; int x; }; #0 uniform U { R r; };";
  EXPECT_EQ(NamesOf(CompilePair({"", list, list}, {})), "");
}

TEST(StageChecksTest, WarnsByLocationAndBinding) {
  for (const Pair& pair : kByPlaces) {
    SCOPED_TRACE(std::string(pair.first) + " / " + pair.second);
    const ProgramResult result = CompilePair(pair, {.front_end = FrontEnd::kNative});
    EXPECT_EQ(NamesOf(result), pair.expected) << result.diagnostics;
    EXPECT_EQ(result.outcome, Outcome::kSuccess);
    for (const Diagnostic& warning : result.diagnostic_list)
      EXPECT_TRUE(warning.excerpt && warning.notes.at(0).excerpt);
    const ProgramResult strict =
        CompilePair(pair, {.front_end = FrontEnd::kNative, .glslang_flags = {{"--validate-io"}}});
    EXPECT_EQ(strict.outcome, *pair.expected != '\0' ? Outcome::kError : Outcome::kSuccess);
  }
}

TEST(StageChecksTest, StrippedAndOptimisedModulesGiveTheSameVerdicts) {
  for (const Pair& pair : kByPlaces) {
    if (pair.second_stage == kCompute) continue;
    SCOPED_TRACE(std::string(pair.first) + " / " + pair.second);
    const auto interface_of = [](Stage stage, const char* text) {
      const CompileResult result =
          Compile(ShaderOf(stage, text), {.target = VulkanTarget(3),
                                          .debug = DebugLevel::kNone,
                                          .optimization = Optimization::kPerformance});
      return *spirv::ReadStageInterface(result.module, stage);
    };
    const spirv::StageInterface first = interface_of(pair.first_stage, pair.first);
    const spirv::StageInterface second = interface_of(pair.second_stage, pair.second);
    EXPECT_EQ(
        spirv::MatchVaryings(first, second).size() + spirv::MatchDescriptors(first, second).size(),
        *pair.expected != '\0' ? 1 : 0);
  }
}

TEST(StageChecksTest, AnInputIsMatchedWithTheStageJustBefore) {
  const Shader shaders[] = {ShaderOf(kVertex, "@0 out vec4 a; @1 out vec4 c;"),
                            ShaderOf(kGeometry, "@0 in vec4 a[]; @0 out vec2 b; | b = a[0].xy;"),
                            ShaderOf(kFragment,
                                     "@0 in vec2 a; @1 in vec4 c; @0 out vec4 o;"
                                     "| o = a.x * c;")};
  const ProgramResult result = CompileProgram(shaders, {.target = VulkanTarget(3)});
  EXPECT_EQ(NamesOf(result), kMissing);
  EXPECT_THAT(result.diagnostics, HasSubstr("`c` at location 1 is read, but the geometry stage"));
}

TEST(StageChecksTest, OnlyWrittenBindingsAndLocationsMustAgree) {
  const Pair pair{"", "#0 uniform sampler2D t; out vec4 b; out vec4 a;",
                  "#0 uniform sampler2D t; in vec4 a;"};
  const CompileOptions options{.auto_map_locations = true,
                               .shifts = {{ResourceClass::kCombinedSampler, 4, {}, kFragment}}};
  EXPECT_THAT(CompilePair(pair, options).diagnostic_list, IsEmpty());
}

TEST(StageChecksTest, TheMutableBindingOfEmulatedHeapsTakesAnyType) {
  const Pair pair{"", "layout(descriptor_heap) buffer B { vec4 x; } b[]; | gl_Position = b[1].x;",
                  "layout(descriptor_heap) uniform texture2D t[]; @0 out vec4 o;"
                  "| o = texelFetch(t[0], ivec2(0), 0);"};
  EXPECT_EQ(NamesOf(CompilePair(pair, {.heap_emulation = {HeapForm::kMutable}})), "");
}

TEST(StageChecksTest, ManyMismatchesAreCutShort) {
  std::string inputs = "@0 out float o;";
  std::string body = "|";
  for (int i = 0; i < 60; ++i) {
    const std::string number = std::to_string(i);
    inputs.append("layout(location = ").append(number).append(") in float a").append(number) += ';';
    body.append("o += a").append(number) += ';';
  }
  EXPECT_EQ(CompilePair({"", "", (inputs + body).c_str()}, {}).diagnostic_list.size(), 50);
}

class StageProgramTest : public ProgramTest {};

TEST_F(StageProgramTest, ANameWithTwoTypesIsALinkError) {
  WriteShader("a.vert", "layout(location = 0) out vec4 tint;");
  WriteShader("a.frag", "layout(location = 0) in vec3 tint;");
  const Finished finished = Run("glslang-ext -V --front-end native a.vert a.frag");
  EXPECT_EQ(finished.status, 3);
  EXPECT_THAT(finished.err,
              AllOf(HasSubstr("a.frag:2:30: error: `tint` is `vec3` here, but `vec4` in the vertex "
                              "stage [stage-mismatch]"),
                    HasSubstr("a.vert:2:31: note: the vertex stage declares it here")));
  EXPECT_EQ(Output("ls"), "a.frag\na.vert\n");
}

TEST_F(StageProgramTest, ValidateIoMakesErrorsOfTheWarnings) {
  WriteShader("a.vert", "layout(location = 0) out vec2 coords;");
  Write("a.frag",
        "#version 460\nlayout(location = 0) in vec3 uv;\nlayout(location = 0) out vec3 color;\n"
        "void main() { color = uv; }\n");
  const std::string command = "glslang-ext -V --front-end native -g0 -O a.vert a.frag";
  const Finished warned = Run(command);
  EXPECT_EQ(warned.status, 0);
  EXPECT_THAT(warned.err,
              AllOf(HasSubstr("a.frag:2:30: warning: the input `uv` at location 0 is `vec3`, which "
                              "does not match the output of the vertex stage"),
                    HasSubstr("a.vert:2:31: note: the output `coords` is `vec2`, at location 0")));
  EXPECT_EQ(Run(command + " --validate-io").status, 3);
  EXPECT_EQ(Run(command + " --validate-io -w").status, 3);
  EXPECT_EQ(Run(command + " --quiet -w").err, "");
}

TEST(StageChecksTest, AStageThatFallsBackIsCheckedToo) {
  const auto compile = [](const std::string& input) {
    const Shader shaders[] = {
        ShaderOf(kVertex, "@0 out vec2 a;"),
        ShaderOf(kFragment, "#extension GL_AMD_gcn_shader : require\n" + input +
                                "@0 out vec2 o; | o = cubeFaceCoordAMD(value);")};
    return CompileProgram(shaders, {.target = VulkanTarget(3)});
  };
  EXPECT_EQ(NamesOf(compile("@0 in vec3 value;")), kType);
  EXPECT_THAT(compile("@0 in vec3 a; vec3 value;").error_names, ElementsAre("glslang-link"));
}

}  // namespace
}  // namespace glslang_ext::test
