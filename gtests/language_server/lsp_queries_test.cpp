// Hover, completion, signature help and document symbols, in whole code and in broken code.

#include "gtests/language_server/editor_fixture.h"

namespace glslang_ext::test {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;

constexpr const char* kHeaps = "#extension GL_EXT_structured_descriptor_heap : require\n";

class HoverTest : public EditorTest {
 protected:
  std::string Hover() {
    return std::string(AskAtCursor("hover")["result"]["contents"]["value"].text());
  }
  std::string Hover(const std::string& text) {
    OpenShader(text);
    return Hover();
  }
};

TEST_F(HoverTest, ShowsTypeQualifiersAndComment) {
  EXPECT_EQ(
      Hover("// Not this.\n\n// The sky,\n// at *night*.\n"
            "layout(set = 1, binding = 2) uniform sampler2D a, sky[3];\nvoid main() { s@ky; }"),
      "```glsl\nlayout(set = 1, binding = 2) uniform sampler2D sky[3]\n```\n\n"
      "The sky,\nat \\*night\\*.");
  EXPECT_EQ(RangeText(AskAtCursor("hover")["result"]["range"]), "6:14-6:17");
  EXPECT_THAT(
      Hover("/**\n * Halves.\n */\nfloat f(in float x,\n  out int y);\n"
            "float f(in float x, out int y) { return x; }\nvoid main() { int i; @f(1, i); }"),
      AllOf(HasSubstr("float f(in float x, out int y)\n"), HasSubstr("\n\nHalves.")));
  EXPECT_THAT(Hover("struct S {\n  int a;  // Apples.\n  int b;\n};\nvoid f(S s) { s.@a; }"),
              AllOf(HasSubstr("int a\n"), HasSubstr("Apples."), HasSubstr("`struct S`")));
  EXPECT_THAT(Hover("struct S { int a; vec2 b[2]; };\n@S s;"),
              HasSubstr("  int a;\n  vec2 b[2];\n}"));
  EXPECT_THAT(Hover("float x;\nvoid f(inout ivec2 x) { @x; }"), HasSubstr("inout ivec2 x"));
  EXPECT_THAT(Hover("void f(vec4 v) { v.@zy; }"), HasSubstr("vec2 zy"));
  EXPECT_THAT(Hover("void main() { @gl_FragCoord; }"), HasSubstr("in vec4 gl_FragCoord"));
  EXPECT_EQ(Hover("int location;\nlayout(@location = 0) in float a;"), "");
  EXPECT_EQ(Hover("int a; // @a"), "");
}

TEST_F(HoverTest, KeepsACommentText) {
  EXPECT_THAT(Hover("// ``` _a_b_ &lt; <b> [c](d)\nint @a;"),
              HasSubstr(R"(\`\`\` \_a_b_ \&lt; \<b\> \[c](d))"));
}

TEST_F(HoverTest, IsPlainUnlessTheClientShowsMarkdown) {
  Start("null", "{}");
  EXPECT_EQ(Hover("// *A*\nint @a;"), "int a\n\n*A*");
}

TEST_F(HoverTest, ShowsAConstantsValue) {
  EXPECT_THAT(Hover("const int kA = 6;\nconst uint @kB = kA * 7;"),
              HasSubstr("const uint kB = 42u\n"));
  EXPECT_THAT(Hover("const vec2 @kA[] = {vec2(0.1, 2), vec2(sqrt(9.0))};"),
              HasSubstr("kA[2] = vec2[2](vec2(0.1, 2.0), vec2(3.0, 3.0))"));
  EXPECT_THAT(Hover("struct S { bool b; int i; };\nconst S kS = S(true, -1);\nint a = kS.@i;"),
              HasSubstr("int i = -1"));
  EXPECT_THAT(Hover("layout(constant_id = 3) const int @kA = 8;"),
              AllOf(HasSubstr("kA = 8"), HasSubstr("specializes")));
  EXPECT_THAT(Hover("int a = @gl_MaxDrawBuffers;"), HasSubstr("const int gl_MaxDrawBuffers = 32"));
}

TEST_F(HoverTest, ShowsAMacrosExpansion) {
  const std::string macros =
      "#define TWO 2\n// Scales.\n#define SCALE(x, n) (x * TWO + a##n)\nint a1;\n";
  EXPECT_EQ(Hover(macros + "int b = 1 + @SCALE(3 + TWO, 1);"),
            "```glsl\n#define SCALE(x, n) (x * TWO + a##n)\n```\n\nScales.\n\n"
            "Here it expands to:\n\n```glsl\n(3 + 2 * 2 + a1)\n```");
  EXPECT_THAT(Hover(macros + "int b = SCALE(@TWO, 1);"), HasSubstr("to:\n\n```glsl\n2\n"));
  EXPECT_THAT(Hover(macros + "int b = SCALE(@a1, 1);"), HasSubstr("int a1"));
  EXPECT_THAT(Hover(macros + "#ifdef @TWO\n#endif\n#undef TWO\n#define TWO 3"), HasSubstr("TWO 2"));
  EXPECT_THAT(Hover("#if @VULKAN\n#endif"), HasSubstr("#define VULKAN 100"));
}

TEST_F(HoverTest, ShowsABuiltinsOverloads) {
  EXPECT_THAT(Hover("void f(vec3 v) { @mix(v, v, 0.5); }"),
              AllOf(::testing::StartsWith("```glsl\nvec3 mix(vec3, vec3, float)\n```"),
                    HasSubstr("\nvec2 mix(vec2, vec2, bvec2)\n"), HasSubstr("\ndouble mix(double,"),
                    Not(HasSubstr("f16vec"))));
  EXPECT_THAT(Hover("void f() { @textureLod("),
              HasSubstr("\nvec4 textureLod(samplerCube, vec3 coordinate, float lod)\n"));
  EXPECT_THAT(Hover("void f() { @outerProduct("), HasSubstr("mat4x2 outerProduct(vec2, vec4)"));
}

TEST_F(HoverTest, ShowsABlockMembersOffsetAndSize) {
  const std::string light = "struct Light { float power; vec3 color; };\n";
  const std::string block =
      light +
      "layout(binding = 0) uniform Scene { float time; Light lights[4]; } scene;\n"
      "layout(binding = 1) buffer Data { int count; vec3 points[]; };\n";
  EXPECT_THAT(Hover("layout(push_constant) uniform P { float a; mat3 @m; };"),
              HasSubstr("offset 16 in `P`, size 48 (std430 layout)"));
  EXPECT_THAT(Hover(block + "void f() { scene.@lights; }"),
              HasSubstr("offset 16 in `Scene`, size 128 (std140 layout)"));
  EXPECT_THAT(Hover(block + "void f() { scene.lights[2].@color; }"),
              HasSubstr("offset 96 in `Scene`, size 12"));
  EXPECT_THAT(Hover(block + "void f(int i) { scene.lights[i].@color; }"),
              HasSubstr("offset 16 in each element of `lights`, size 12"));
  EXPECT_THAT(Hover(block + "void f() { @points; }"), HasSubstr("offset 16 in `Data`, stride 16"));
  EXPECT_THAT(Hover(light + "void f(Light l) { l.@color; }"), Not(HasSubstr("offset")));
  EXPECT_THAT(Hover("#extension GL_EXT_buffer_reference : require\n"
                    "layout(buffer_reference) buffer Node { Node next; int value; };\n"
                    "void f(Node n) { n.next.@value; }"),
              HasSubstr("offset 8 in `Node`, size 4"));
}

TEST_F(HoverTest, ShowsAHeapMembersOffsetAsANumberOrAFormula) {
  const std::string scene = std::string(kHeaps) + R"(
      struct Material { vec4 tint; texture2D albedo; };
      layout(push_constant) uniform Push { uint table; } push;
      layout(heap_offset = push.table) resourceheap Scene {
        uint count; float scale; texture2D sky; textureCube probe; Material materials[];
      } scene;
      void f(int i) { scene.)";
  EXPECT_THAT(Hover(scene + "@scale; }"), HasSubstr("offset 4 in `Scene`, size 4 (heap layout)"));
  EXPECT_THAT(Hover(scene + "@sky; }"),
              AllOf(HasSubstr("offset `align(8, image)` in `Scene`, size `image`"),
                    HasSubstr("offset `push.table + align(8, image)` in the heap")));
  EXPECT_THAT(Hover(scene + "materials[i].@albedo; }"),
              HasSubstr("offset `align(16, image)` in each element of `materials`"));
  EXPECT_THAT(
      Hover(std::string(kHeaps) + "layout(heap_offset = 64) samplerheap S { sampler a, @b; };"),
      HasSubstr("offset `sampler + 64` in the heap"));

  client_.Notify("workspace/didChangeConfiguration", JsonText::Verbatim(R"({"settings":
      {"flags": ["--emulate-heaps", "typed", "--heap-slot", "32"]}})"));
  EXPECT_THAT(Hover(scene + "@probe; }"), HasSubstr("offset 64 in `Scene`, size 32"));
}

TEST_F(HoverTest, WorksInBrokenCode) {
  for (const char* before : {"float a = (1 +;",
                             "f(1,",
                             "if (true) {",
                             "v.",
                             "v.x = ",
                             "vec3",
                             "foo",
                             "for (int i = 0; i <",
                             "M(1,",
                             "M(1);",
                             "} }",
                             "#if",
                             "#if 0",
                             "\"open",
                             "int k[] = {1, 2",
                             "switch (1) { case",
                             "if (v.x >",
                             "for (int i = 0",
                             "int k[][] = {{1",
                             "v.x > 0 ?",
                             "#include \"gone.h\"",
                             "$ `"}) {
    const std::string start = "#define M(a, b) a\nvoid f(vec4 v) {\n  " + std::string(before);
    EXPECT_THAT(Hover(start + "\n  ivec2 late;\n}\nuint global;\nvoid g() {\n  @global;\n}"),
                HasSubstr("uint global"))
        << before;
    EXPECT_THAT(Hover(start + "\n  ivec2 late;\n  @late;\n}"), HasSubstr("ivec2 late")) << before;
  }
  EXPECT_THAT(Hover("void f() { vec2 x = nothing(; @x; }"), HasSubstr("vec2 x"));
  EXPECT_THAT(Hover("void f(int a, flo) { @a; }"), HasSubstr("int a"));
  EXPECT_THAT(Hover("#if 0\nfloat a;\n#if 0\nvoid f() { @a; }\n#endif\n#else\nint a;\n#endif"),
              HasSubstr("float a"));
  Open("a.frag", "#versio\nint @a;");
  EXPECT_THAT(Hover(), HasSubstr("int a"));
}

class CompletionTest : public EditorTest {
 protected:
  Lines Labels() {
    const ServerMessage response = AskAtCursor("completion");
    Lines labels;
    for (const JsonView item : response["result"]["items"].items())
      labels.emplace_back(item["label"].text());
    return labels;
  }
  Lines Labels(const std::string& text, const std::string& name = "a.frag") {
    Open(name, text.starts_with("#version") ? text : "#version 460\n" + text);
    return Labels();
  }
};

auto HasNone(const std::vector<std::string>& labels) {
  return ::testing::Each(Not(::testing::AnyOfArray(labels)));
}

TEST_F(CompletionTest, OffersTheNamesInScope) {
  EXPECT_THAT(
      Labels(R"(
      #define KEPT 1
      #define GONE 1
      #undef GONE
      struct Light { int member; };
      layout(binding = 0) uniform Block { float loose; };
      // Helps.
      void helper(int other) { int elsewhere; }
      void f(int parameter) {
        { int closed; }
        for (int i = 0; i < 2; ++i) { int local; lo@ int later; }
      }
      #define LATER 1
      int after;)"),
      AllOf(IsSupersetOf({"KEPT", "Light", "loose", "helper", "f", "parameter", "i", "local",
                          "vec3", "sampler2DShadow", "dmat3x2", "return", "clamp"}),
            HasNone({"GONE", "member", "Block", "other", "elsewhere", "closed", "later", "LATER",
                     "after"})));
  EXPECT_THAT(AskAtCursor("completion").text,
              HasSubstr(R"("kind":3,"detail":"void helper(int other))"
                        R"(","documentation":"Helps.")"));
}

TEST_F(CompletionTest, OffersNothingForCommentsLiteralsAndNewNames) {
  for (const char* text : {"// a@", "/* a@ */", "float a = 1.@", "void f() { vec3 a@", "#define A@",
                           "void f() { nothing.@ }", "#error \"a@"}) {
    EXPECT_THAT(Labels(text), IsEmpty()) << text;
  }
  EXPECT_THAT(Labels("/* a */ @"), Contains("float"));
  Labels("bool b = 1 <@");
  const JsonText context = JsonText::Object({{"triggerKind", 2}, {"triggerCharacter", "<"}});
  EXPECT_THAT(AskAtCursor("completion", {{"context", context}})["result"]["items"].items(),
              IsEmpty());
}

TEST_F(CompletionTest, OffersOnlyWhatTheStageVersionAndExtensionsAllow) {
  EXPECT_THAT(Labels("void main() { @ }"),
              AllOf(IsSupersetOf({"gl_FragCoord", "dFdx", "discard", "subpassInput", "double"}),
                    HasNone({"gl_Position", "gl_in", "barrier", "shared", "subgroupAdd",
                             "float16_t", "resourceheap", "rayQueryEXT", "attribute", "goto"})));
  EXPECT_THAT(Labels("void main() { @ }", "a.vert"),
              AllOf(IsSupersetOf({"gl_Position", "gl_VertexIndex"}),
                    HasNone({"gl_FragCoord", "dFdx", "discard", "subpassInput"})));
  EXPECT_THAT(Labels("#version 310 es\nvoid main() { @ }", "a.comp"),
              AllOf(IsSupersetOf({"shared", "barrier", "gl_WorkGroupSize"}),
                    HasNone({"double", "sampler1D", "fma"})));
  EXPECT_THAT(Labels("@"), AllOf(IsSupersetOf({"flat", "sample"}), HasNone({"patch"})));
  EXPECT_THAT(Labels("@", "a.tesc"), IsSupersetOf({"patch"}));
  EXPECT_THAT(Labels("@", "a.comp"), HasNone({"flat", "centroid", "patch", "invariant"}));
  const std::string extensions = std::string(kHeaps) +
                                 "#extension GL_KHR_shader_subgroup_arithmetic : require\n"
                                 "#extension GL_EXT_shader_explicit_arithmetic_types : require\n";
  EXPECT_THAT(
      Labels(extensions + "void main() { @ }"),
      IsSupersetOf({"subgroupAdd", "gl_SubgroupSize", "f16mat2", "u32vec2", "resourceheap"}));
  EXPECT_THAT(Labels("void main() { @ }\n" + extensions), HasNone({"subgroupAdd"}));
}

TEST_F(CompletionTest, OffersMembersAndSwizzles) {
  const std::string start = std::string(kHeaps) + R"(#extension GL_EXT_buffer_reference : require
      struct S { vec2 uv; int n[2]; };
      layout(buffer_reference) buffer Node { Node next; S s; };
      layout(buffer_type) buffer Payload { uint size; };
      resourceheap Heap { Payload payloads[]; } heap;
      S make();
      void f(S s, Node node, mat3 m) {
      )";
  EXPECT_THAT(Labels(start + "s.@"), ElementsAre("uv", "n"));
  EXPECT_THAT(Labels(start + "make().u@v; }"), ElementsAre("uv", "n"));
  EXPECT_THAT(Labels(start + "node.next.@\n  int a; }"), ElementsAre("next", "s"));
  EXPECT_THAT(Labels(start + "heap.payloads[s.n[0]].@ }"), ElementsAre("size"));
  EXPECT_THAT(Labels(start + "s.n.@ }"), ElementsAre("length"));
  EXPECT_THAT(Labels(start + "s.uv.@ }"),
              ElementsAre("x", "y", "xy", "r", "g", "rg", "s", "t", "st", "length"));
  EXPECT_THAT(Labels(start + "(m[0] * 2).zy@ }"),
              AllOf(IsSupersetOf({"zy", "zyx", "xyz"}), HasNone({"w", "zyw"})));
  EXPECT_THAT(Labels("void main() { gl_in[0].@", "a.geom"), Contains("gl_Position"));
}

TEST_F(CompletionTest, OffersLayoutQualifiers) {
  EXPECT_THAT(
      Labels("layout(@"),
      AllOf(IsSupersetOf({"location", "binding", "early_fragment_tests", "rgba8", "std430"}),
            HasNone({"local_size_x", "heap_offset", "scalar", "vertices", "float", "r64i"})));
  EXPECT_THAT(Labels(std::string(kHeaps) + "layout(set = (1), he@) uniform", "a.comp"),
              AllOf(IsSupersetOf({"local_size_x", "heap_offset", "descriptor_heap"}),
                    HasNone({"location", "depth_any"})));
  EXPECT_THAT(Labels("const int kSet = 1;\nlayout(set = @"),
              AllOf(Contains("kSet"), HasNone({"binding"})));
}

TEST_F(CompletionTest, OffersAttributes) {
  const std::string start =
      "#extension GL_EXT_control_flow_attributes : require\nvoid f(int a[2]) { ";
  EXPECT_THAT(Labels(start + "[[un@"), AllOf(IsSupersetOf({"unroll", "flatten"}),
                                             HasNone({"a", "float", "maximally_reconverges"})));
  EXPECT_THAT(Labels(start + "[[peel_count(2), @]]"), Contains("dependency_length"));
  EXPECT_THAT(Labels(start + "a[a[@"), AllOf(Contains("a"), HasNone({"unroll"})));
  EXPECT_THAT(Labels("void f() { [[@"), IsEmpty());
}

TEST_F(CompletionTest, OffersWhatABuiltinBlockRedeclares) {
  EXPECT_THAT(Labels("out @", "a.vert"), IsSupersetOf({"gl_PerVertex", "vec4"}));
  EXPECT_THAT(Labels("in @", "a.vert"), HasNone({"gl_PerVertex"}));
  EXPECT_THAT(Labels("out gl_PerVertex {\n  vec4 gl@\n};", "a.vert"), Contains("gl_Position"));
}

TEST_F(CompletionTest, OffersDirectivesExtensionsAndMacros) {
  EXPECT_THAT(Labels("#@"), IsSupersetOf({"define", "include", "extension"}));
  EXPECT_THAT(Labels("#extension GL_EXT_@"),
              IsSupersetOf({"GL_EXT_descriptor_heap", "GL_EXT_mesh_shader"}));
  EXPECT_THAT(Labels("#extension @", "a.vert"),
              HasNone({"GL_EXT_mesh_shader", "GL_OES_sample_variables"}));
  EXPECT_THAT(Labels("#extension GL_EXT_ray_query : @"), Contains("require"));
  EXPECT_THAT(Labels("#define A 1\nint b;\n#if @\n#endif\n#define LATER"),
              AllOf(IsSupersetOf({"A", "defined"}), HasNone({"b", "LATER"})));
  EXPECT_THAT(Labels("int b;\n#define F(first) fi@"), IsSupersetOf({"first", "b"}));
}

TEST_F(CompletionTest, OffersIncludePaths) {
  Start(R"({"flags": ["-Ilibrary"]})");
  for (const char* name :
       {"src/near.glsl", "src/.hidden", "library/far.glsl", "library/math/fft.glsl"})
    Write(name, "");
  EXPECT_THAT(Labels("#include \"@", "src/a.frag"),
              AllOf(IsSupersetOf({"near.glsl", "far.glsl", "math"}), HasNone({".hidden"})));
  EXPECT_THAT(Labels("#include <math/f@>", "src/a.frag"), ElementsAre("fft.glsl"));
  EXPECT_EQ(
      RangeText(AskAtCursor("completion")["result"]["items"].items().at(0)["textEdit"]["range"]),
      "1:15-1:16");
  EXPECT_THAT(Labels("#include \"near.glsl\"@", "src/a.frag"), IsEmpty());
}

TEST_F(CompletionTest, WorksInBrokenCode) {
  const std::string start =
      "#define M(a, b) (a + b)\nstruct S { int good; };\nvoid f() {\n  S s;\n  ";
  for (const char* rest :
       {"if (s.@", "max(1, (s.@\n}", "float x = 1 +\n  s.@;\n}", "for (int i = 0; i < s.@) {}\n}",
        "M(1, s.@", "M(s.@)\n}", "M(1, s.@);}", "int[] a = {1, s.@", "oops oops oops; ) s.@",
        "#if 0\n  s.@\n#endif\n}", "#if 1\n#else\n  s.@\n", "switch (1) { s.@",
        "#define GET s.@\n  GET;\n}", "{ {\n}\nvoid g(S s) { s.@"}) {
    EXPECT_THAT(Labels(start + rest), ElementsAre("good")) << rest;
  }
  EXPECT_THAT(Labels("struct S {\n  Unknown a;\n  flo\n  vec2 b;\n  int\n};\nvoid f(S s) { s.@"),
              IsSupersetOf({"a", "b"}));
  EXPECT_THAT(Labels("struct S { Unknown a; vec2 b; };\nvoid f(S s[2]) { s[0].b.@"),
              Contains("xy"));
  EXPECT_THAT(Labels("layout(bad, ) uniform B { bool b; sampler2D c; } block;\nvoid f() { block.@"),
              ElementsAre("b", "c"));
  EXPECT_THAT(Labels("void f() {\n  int inner;\n  if (true) {\n}\nint outer;\nvoid g() { @"),
              AllOf(IsSupersetOf({"f", "outer"}), HasNone({"inner"})));
}

TEST_F(CompletionTest, KnowsWhatAHeadersShaderHasDeclared) {
  Write("a.comp", "#version 460\nint before;\n#include \"h.glsl\"\nint after;\nvoid main() {}");
  Open("h.glsl", "void f(int own) { if (@");
  EXPECT_THAT(Labels(),
              AllOf(IsSupersetOf({"before", "own", "gl_WorkGroupID"}), HasNone({"after"})));
}

class SignatureTest : public EditorTest {
 protected:
  // The active signature, with its active parameter after it.
  std::string Active(const std::string& text) {
    OpenShader(text);
    const ServerMessage response = AskAtCursor("signatureHelp");
    const JsonView help = response["result"];
    if (help.Is(JsonView::Kind::kNull)) return "";
    const JsonView signature = help["signatures"].items().at(*help["activeSignature"].integer());
    const JsonView parameter =
        signature["parameters"].items().at(*help["activeParameter"].integer());
    const std::vector<JsonView> offsets = parameter["label"].items();
    return std::string(signature["label"].text()) + " / " +
           (offsets.empty() ? std::string(parameter["label"].text())
                            : std::string(offsets[0].text()).append("-").append(offsets[1].text()));
  }
};

TEST_F(SignatureTest, FollowsTheArguments) {
  const std::string start = R"(
      void g(int a);
      void g(int a, out float b);
      void g(vec2 v, const bool c[2]);
      struct S { int n; vec2 uv; };
      #define M(first, second) first
      #define ALIAS g
      void f(sampler3D volume, vec2 v) { )";
  EXPECT_EQ(Active(start + "g(@"), "void g(int a) / int a");
  EXPECT_EQ(Active(start + "g(1, @); }"), "void g(int a, out float b) / out float b");
  EXPECT_EQ(Active(start + "g(vec2(1, 2), (1, @"),
            "void g(vec2 v, const bool c[2]) / const bool c[2]");
  EXPECT_EQ(Active(start + "g(1, max(v, @)); }"), "vec2 max(vec2, vec2) / vec2");
  EXPECT_EQ(Active(start + "texture(volume,\n#if 0\n1, 2,\n#endif\n@"),
            "vec4 texture(sampler3D, vec3 coordinate) / vec3 coordinate");
  for (const char* call : {"max(v@, v); }", "max(@v, v); }", "max(v.yx@", "max(2 * abs(v) @); }"})
    EXPECT_EQ(Active(start + call), "vec2 max(vec2, vec2) / vec2") << call;
  EXPECT_EQ(Active(start + "M(v@, 1); }"), "M(first, second) / first");
  EXPECT_EQ(Active(start + "M(g(v@), 1); }"), "void g(vec2 v, const bool c[2]) / vec2 v");
  EXPECT_EQ(Active(start + "S(1, @"), "S(int n, vec2 uv) / vec2 uv");
  EXPECT_EQ(Active(start + "vec3(v, @"), "vec3(vec2 xy, float z) / float z");
  EXPECT_EQ(Active(start + "vec4(v, 0, @"), "vec4(vec2 xy, float z, float w) / float w");
  EXPECT_EQ(Active("#extension GL_EXT_buffer_reference : require\n"
                   "layout(buffer_reference) buffer R { int a; };\nvoid f() { R(@"),
            "R(uint64_t address) / uint64_t address");
  EXPECT_EQ(Active(start + "M(1, @); }"), "M(first, second) / second");
  EXPECT_EQ(Active(start + "M(@"), "M(first, second) / first");
  EXPECT_EQ(Active(start + "ALIAS(@"), "void g(int a) / int a");
  EXPECT_EQ(Active(start + "g(1)@"), "");
  EXPECT_EQ(Active(start + "if (@"), "");
  EXPECT_EQ(Active(start + "unknown(@"), "");
}

TEST_F(SignatureTest, GivesOffsetsIfTheClientTakesThem) {
  Start("null", R"({"textDocument": {"signatureHelp": {"signatureInformation":
      {"parameterInformation": {"labelOffsetSupport": true}}}}})");
  EXPECT_EQ(Active("// Adds.\nint add(int, int);\nint a = add(1, @"), "int add(int, int) / 13-16");
  EXPECT_THAT(AskAtCursor("signatureHelp").text, HasSubstr("Adds."));
}

class SymbolsTest : public EditorTest {
 protected:
  // "name:kind", with any children in braces.
  static std::string Outline(JsonView symbols) {
    std::string text;
    for (const JsonView it : symbols.items()) {
      text.append(text.empty() ? "" : " ")
          .append(it["name"].text())
          .append(":")
          .append(it["kind"].text());
      if (it["children"].exists()) text += '{' + Outline(it["children"]) + '}';
    }
    return text;
  }
  std::string Outline(const std::string& text) {
    OpenShader('@' + text);
    return Outline(AskAtCursor("documentSymbol")["result"]);
  }
};

TEST_F(SymbolsTest, ListWhatTheFileDeclares) {
  Write("h.glsl", "int in_header;");
  EXPECT_EQ(Outline(R"(#include "h.glsl"
      #define N 2
      struct S { int a, b; };
      layout(binding = 0) uniform B { S s; } block;
      const int kOne = 1;
      void f(int parameter) {
        int local;
      })"),
            "N:14 S:23{a:8 b:8} B:11{s:8} block:13 kOne:14 f:12");
  const ServerMessage response = AskAtCursor("documentSymbol");
  const JsonView function = response["result"].items().back();
  EXPECT_EQ(RangeText(function["range"]), "6:6-8:7");
  EXPECT_EQ(RangeText(function["selectionRange"]), "6:11-6:12");
  EXPECT_EQ(function["detail"].text(), "void f(int parameter)");
}

TEST_F(SymbolsTest, AreFlatUnlessTheClientNestsThem) {
  Start("null", "{}");
  EXPECT_EQ(Outline("struct S { int a; };"), "S:23 a:8");
  EXPECT_THAT(AskAtCursor("documentSymbol").text, HasSubstr(R"("containerName":"S","location")"));
}

TEST_F(SymbolsTest, SurviveBrokenCode) {
  for (const char* broken : {"void f() {\n  if (a) {\n  g(1,\n}", "void f() {", "void f(int a,",
                             "void f() {\n  }\n  a;\n}", "int f = ", "vec3 f", "void f();\nlayout(",
                             "void f();\n#if 0", "void f();\nfloat"}) {
    EXPECT_THAT(Outline(std::string(broken) + "\nlayout(location = 0) out vec4 c;\nvoid main() {}"),
                ::testing::MatchesRegex("f:1[23] (c:13 )?main:12"))
        << broken;
  }
  EXPECT_EQ(Outline("struct S {\n  int a;\nvoid main() {}"), "S:23{a:8} main:12");
}

}  // namespace
}  // namespace glslang_ext::test
