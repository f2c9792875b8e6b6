// Go to definition, references and rename.

#include <filesystem>

#include "gtests/language_server/editor_fixture.h"

namespace glslang_ext::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class NamesTest : public EditorTest {
 protected:
  Lines Definition(const std::string& text) {
    OpenShader(text);
    return Locations(AskAtCursor("definition")["result"]);
  }
  Lines References(bool with_declaration = true) {
    const JsonText context = JsonText::Object({{"includeDeclaration", with_declaration}});
    return Locations(AskAtCursor("references", {{"context", context}})["result"]);
  }

  // Each file that it changes, as "name: text"; or the refusal.
  Lines RenameTo(const std::string& name) {
    const ServerMessage response = AskAtCursor("rename", {{"newName", name}});
    if (response["error"].exists()) {
      EXPECT_EQ(response["error"]["code"].integer(), -32803);
      return {std::string(response["error"]["message"].text())};
    }
    Lines files;
    for (const JsonView edits : response["result"]["changes"].items()) {
      const std::string file = NameOf(edits.key());
      files.push_back(file + ": " + WithEdits(TextOf(file), edits));
    }
    return files;
  }
  // In a.frag alone, without its first line.
  std::string Renamed(const std::string& text, const std::string& name = "N") {
    OpenShader(text);
    const std::string result = RenameTo(name).at(0);
    return result.substr(result.find('\n') + 1);
  }
};

TEST_F(NamesTest, DefinitionFollowsScopesOverloadsAndMembers) {
  EXPECT_THAT(Definition("int a;\nvoid f(int a) {\n{ int a; }\n@a; }"),
              ElementsAre("a.frag 2:11-2:12"));
  EXPECT_THAT(Definition("int a;\nvoid f() { int a = @a; }"), ElementsAre("a.frag 1:4-1:5"));
  const std::string overloads = "void f(int a);\nvoid f(vec2 a) {}\nvoid f(int a) {}\n";
  EXPECT_THAT(Definition(overloads + "void g() { @f(1); }"), ElementsAre("a.frag 3:5-3:6"));
  EXPECT_THAT(Definition(overloads + "void g() { f@(ivec2(1)); }"), ElementsAre("a.frag 2:5-2:6"));
  const std::string types = "struct A { int x; };\nstruct B { int x; };\n";
  EXPECT_THAT(Definition(types + "void f(B b) { b.@x; }"), ElementsAre("a.frag 2:15-2:16"));
  EXPECT_THAT(Definition(types + "A a = @A(1);"), ElementsAre("a.frag 1:7-1:8"));
  EXPECT_THAT(Definition("#extension GL_EXT_buffer_reference : require\n"
                         "layout(buffer_reference) buffer R;\nstruct S { @R r; };\n"
                         "layout(buffer_reference) buffer R { S s; };"),
              ElementsAre("a.frag 4:32-4:33"));
  EXPECT_THAT(Definition("void f() { @sin(1.0); }"), IsEmpty());
}

TEST_F(NamesTest, DefinitionCrossesIncludesAndMacros) {
  Write("lib/h.glsl", "#pragma once\n#define GET(s) s.value\nstruct S { int value; };\n");
  const std::string start = "#include \"lib/h.glsl\"\nS thing;\n";
  EXPECT_THAT(Definition(start + "int a = @GET(thing);"), ElementsAre("lib/h.glsl 1:8-1:11"));
  EXPECT_THAT(Definition(start + "int a = GET(@thing);"), ElementsAre("a.frag 2:2-2:7"));
  EXPECT_THAT(Definition(start + "#ifdef @GET\n#endif"), ElementsAre("lib/h.glsl 1:8-1:11"));
  EXPECT_THAT(Definition(start + "#include \"lib/@h.glsl\""), ElementsAre("lib/h.glsl 0:0-0:0"));
  EXPECT_THAT(Definition(start + "#define F(s) @s"), ElementsAre("a.frag 3:10-3:11"));
  OpenShader(start + "int a = GET(thing);");
  Open("lib/h.glsl", "#pragma once\n#define GET(s) s.@value\nstruct S { int value; };\n");
  EXPECT_THAT(Locations(AskAtCursor("definition")["result"]), ElementsAre("lib/h.glsl 2:15-2:20"));
}

TEST_F(NamesTest, ReferencesCoverClosedShadersAndOtherPermutations) {
  Write("manifest.json", R"({"version": 1, "shaders": [{"source": "a.frag"}, {"source": "c.vert"},
      {"source": "b.vert", "permutations": {"B": [null, 1]}}]})");
  Write("h.glsl", "void f(int a) {}\nvoid f(bool a) {}\n");
  Write("b.vert",
        "#version 460\n#include \"h.glsl\"\nvoid main() {\n#ifdef B\nf(1);\n#endif\nf(true); }");
  Write("c.vert", "#version 460\nvoid f(int a) {}\nvoid main() { f(1); }");
  OpenShader("#include \"h.glsl\"\nvoid main() { @f(2); }");
  EXPECT_THAT(References(), ElementsAre("a.frag 2:14-2:15", "b.vert 4:0-4:1", "h.glsl 0:5-0:6"));
  EXPECT_THAT(References(false), ElementsAre("a.frag 2:14-2:15", "b.vert 4:0-4:1"));
}

TEST_F(NamesTest, ReferencesFindMacrosTypesAndMembers) {
  OpenShader("#define @A 1\n#define B A\n#if defined(A)\nint a = B;\n#else\nint a = A;\n#endif");
  EXPECT_THAT(References(), ElementsAre("a.frag 1:8-1:9", "a.frag 2:10-2:11", "a.frag 3:12-3:13",
                                        "a.frag 6:8-6:9"));
  OpenShader("struct @S { int S; };\nS f(S s) { s.S; return S(1); }");
  EXPECT_THAT(References(false),
              ElementsAre("a.frag 2:0-2:1", "a.frag 2:4-2:5", "a.frag 2:23-2:24"));
  OpenShader("struct S { int @x; };\nvoid f(S s, vec2 v) { s.x; v.x;\n  s.x +");
  EXPECT_THAT(References(false), ElementsAre("a.frag 2:24-2:25", "a.frag 3:4-3:5"));
}

TEST_F(NamesTest, RenameChangesOneSymbolOnly) {
  EXPECT_EQ(Renamed("int @x; // x\nvoid f(vec2 v) { x; v.x; { int x = x; x; } }"),
            "int N; // x\nvoid f(vec2 v) { N; v.x; { int x = N; x; } }");
  EXPECT_EQ(Renamed("void f(int); void f(bool a) {} void f(int a) {} void g() { @f(1); f(true); }"),
            "void N(int); void f(bool a) {} void N(int a) {} void g() { N(1); f(true); }");
  EXPECT_EQ(Renamed("float @min(bool a); float b = min(true) + min(1.0, 2.0);"),
            "float N(bool a); float b = N(true) + min(1.0, 2.0);");
  EXPECT_EQ(Renamed("struct S { float @x; vec2 v; }; void f(S s) { s.x = s.v.x; }"),
            "struct S { float N; vec2 v; }; void f(S s) { s.N = s.v.x; }");
  EXPECT_EQ(Renamed("struct S { int a; }; @S f(S s[2]) { return S(1); }"),
            "struct N { int a; }; N f(N s[2]) { return N(1); }");
  EXPECT_EQ(Renamed("layout(binding = 0) uniform B { int m; }; int f() { return @m; }"),
            "layout(binding = 0) uniform B { int N; }; int f() { return N; }");
  EXPECT_EQ(Renamed("const int @set = 1; layout(set = set, binding = 0) uniform sampler s;"),
            "const int N = 1; layout(set = N, binding = 0) uniform sampler s;");
  EXPECT_EQ(Renamed("float @a[]; float a[2]; precise a;"), "float N[]; float N[2]; precise N;");
  EXPECT_EQ(Renamed("struct S { int @a; };", "length"), "struct S { int length; };");
  // It hides a global that the function does not use.
  EXPECT_EQ(Renamed("int N; void f() { int @a; a; }"), "int N; void f() { int N; N; }");
  EXPECT_EQ(Renamed("int @a;\nvoid f() { g(a, ;\n  a +"), "int N;\nvoid f() { g(N, ;\n  N +");
}

TEST_F(NamesTest, RenameGoesThroughMacros) {
  EXPECT_EQ(Renamed("#define M(a, b) (a + a + g + b.g)\nint @g; vec2 v; float f = M(g, v);"),
            "#define M(a, b) (a + a + N + b.g)\nint N; vec2 v; float f = M(N, v);");
  EXPECT_EQ(Renamed("#ifndef A\n#define A 1\n#else\nint b = A;\n#endif\n#define B(A) A\n"
                    "#define UNUSED A\nint a = @A;\n#undef A"),
            "#ifndef N\n#define N 1\n#else\nint b = N;\n#endif\n#define B(A) A\n"
            "#define UNUSED N\nint a = N;\n#undef N");
  EXPECT_EQ(Renamed("#define M(@a) a + a\nint a = M(1);"), "#define M(N) N + N\nint a = M(1);");
  EXPECT_EQ(Renamed("#define SWAP(a) { int @t = a; t; }\nvoid f() { SWAP(1) SWAP(2) }"),
            "#define SWAP(a) { int N = a; N; }\nvoid f() { SWAP(1) SWAP(2) }");
}

TEST_F(NamesTest, RenameRefusesBuiltinsAndBadNames) {
  for (const char* text : {"void f() { @gl_FragCoord; }", "float a = @sin(1.0);", "@vec2 v;",
                           "void f(vec2 v) { v.@x; }", "layout(@location = 0) in float a;"}) {
    EXPECT_THAT(Renamed(text), HasSubstr("it is built in")) << text;
    EXPECT_THAT(AskAtCursor("prepareRename")["error"]["message"].text(), HasSubstr("built in"));
  }
  EXPECT_THAT(Renamed("#if @VULKAN\n#endif"), HasSubstr("it is built in"));
  EXPECT_THAT(Renamed("void @main() {}"), HasSubstr("the entry point"));
  EXPECT_THAT(Renamed("#define @mix min"), HasSubstr("a built-in function"));
  EXPECT_THAT(Renamed("int a = @b;"), HasSubstr("not declared"));
  EXPECT_THAT(Renamed("int a; @ "), HasSubstr("no name here"));
  const std::pair<const char*, const char*> names[] = {
      {"1a", "not an identifier"}, {"a b", "not an identifier"},   {"", "not an identifier"},
      {"gl_A", "reserved"},        {"a__b", "reserved"},           {"while", "a keyword"},
      {"goto", "a keyword"},       {"f16vec2", "a built-in type"}, {"sin", "a built-in function"}};
  for (const auto& [name, reason] : names) EXPECT_THAT(Renamed("int @a;", name), HasSubstr(reason));
  EXPECT_EQ(RangeText(AskAtCursor("prepareRename")["result"]["range"]), "1:4-1:5");
}

TEST_F(NamesTest, RenameRefusesClashesAndCaptures) {
  for (const char* text : {
           "int @a; int N;",
           "int @a; void N() {}",
           "void f(int @a) { int N; }",
           "int @a; void f(int N) { a; }",
           "int N; void f() { int @a; N; }",
           "struct S { int @a; int N; };",
           "layout(binding = 0) uniform B { int @a; }; int N;",
           "layout(binding = 0) uniform N { int b; }; int @a;",
           "struct @S { int a; }; void f(int N) { S s; }",
           "void @f(int a) {} void N(bool a) {}",
           "int @a;\n#define N 1",
           "#define @A 1\nint N;",
           "#define @A 1\n#ifdef N\n#endif",
           "#define M(N) (N + a)\nint @a; int b = M(1);",
           "#define M(@a) (a + N)",
           "#define M(a) { int N = 1; a += N; }\nvoid f() { int @x; M(x) }",
       }) {
    EXPECT_THAT(Renamed(text), HasSubstr("`N` would clash")) << text;
  }
  EXPECT_EQ(Renamed("int @a;\nvoid f(int N) {\na; }"),
            "cannot rename `a`: `N` would clash at a.frag:4: `a` would mean something else");
}

TEST_F(NamesTest, RenameRefusesUsesThatItCannotChangeSafely) {
  const std::pair<const char*, const char*> cases[] = {
      {"#define CAT(a, b) a##b\nint @ab; int c = CAT(a, b);", "`##` makes this name at a.frag:3"},
      {"#define CAT(a, b) a##b\n#define @AB 1\nint c = CAT(A, B);", "`##` makes this name"},
      {"#define D(n) int n, n##2;\nD(@a) int b = a2;", "a macro would give `N2`"},
      {"#define GET x\nvoid f(int @x) { GET; } void g(int x) { GET; }",
       "also names something else"},
      {"#define B(n) (n + v.n)\nint @x; vec2 v; float f = B(x);", "also names something else"},
      {"int @a;\n#if 0\nint b = a;\n#endif", "what `a` means at a.frag:4"},
      {"int @a;\n#if 0\nint N;\n#endif", "what `N` means"},
      {"int @a;\n#define UNUSED a", "what `a` means"},
      {"#define DROP(x)\nint @a; DROP(a)", "what `a` means"},
      {"#define M a\nvoid f() { int @a;\n#if 0\nM;\n#endif\n}", "what `a` means at a.frag:2"},
      {"struct S { int @a; }; void f() { unknown.a; }", "what `a` means"},
      {"void @f(int a); void f(bool a); void g() { f(unknown); }", "what `f` means"},
      {"int @a;\n#ifdef P\n#define a 2\n#endif\nint b = a;", "mean the macro at a.frag:4"},
      {"#ifdef P\n#define @a 2\n#else\nint a;\n#endif\nint b = a;", "mean the macro at a.frag:3"},
      {"#ifdef @OUTSIDE\n#endif", "may come from the compiler's flags"},
      {"#if 0\nint @a;\n#endif", "no permutation compiles it"},
  };
  for (const auto& [text, reason] : cases) EXPECT_THAT(Renamed(text), HasSubstr(reason)) << text;
  // Skipped lines of another function, and a member, cannot mean it.
  EXPECT_THAT(Renamed("void f(int @i) {\n#if 0\ns.i;\n#endif\n}\nvoid g() {\n#if 0\ni;\n#endif\n}"),
              HasSubstr("void f(int N)"));
}

TEST_F(NamesTest, RenameCoversTheManifest) {
  Write("manifest.json", R"({"version": 1, "flags": ["-DFROM_FLAG=flagged"], "shaders": [
      {"source": "a.frag", "permutations": {"WIDE": [null, 1]}}, {"source": "b.vert"},
      {"source": "c.vert"}]})");
  const std::string start = "#version 460\n#include \"h.glsl\"\n";
  Write("h.glsl", "float f() { return scale; }\r\n");
  Write("b.vert", "#version 460\nfloat scale, taken;\n#include \"h.glsl\"\n");
  Write("c.vert", "#version 460\nfloat scale;\n");
  OpenShader("#ifdef WIDE\nfloat scale;\n#else\nint @scale;\n#endif\n#include \"h.glsl\"\n");
  EXPECT_THAT(RenameTo("N"),
              ElementsAre("a.frag: #version 460\n#ifdef WIDE\nfloat N;\n#else\nint N;\n#endif\n"
                          "#include \"h.glsl\"\n",
                          "b.vert: #version 460\nfloat N, taken;\n#include \"h.glsl\"\n",
                          "h.glsl: float f() { return N; }\r\n"));
  EXPECT_THAT(RenameTo("taken"), ElementsAre(HasSubstr("would clash at b.vert:2")));
  EXPECT_THAT(RenameTo("WIDE"), ElementsAre(HasSubstr("would clash")));
  EXPECT_THAT(Renamed("int @a;\n#ifdef WIDE\nint N;\n#endif"),
              HasSubstr("would clash at a.frag:4"));
  EXPECT_THAT(Renamed("#ifndef WIDE\n#define @WIDE 0\n#endif"),
              HasSubstr("the manifest name it too"));
  EXPECT_THAT(Renamed("int @flagged; int a = FROM_FLAG;"), HasSubstr("the manifest name it too"));
}

TEST_F(NamesTest, RenameCoversTheFolderWithoutAManifestAndEditsALinkedFileOnce) {
  Write("real/h.glsl", "int a;");
  std::filesystem::create_directory_symlink("real", folder_ / "link");
  Write("deep/b.vert", "#version 460\n#include \"../link/h.glsl\"\nint b = a;");
  Open("real/h.glsl", "\nint @a;");
  EXPECT_THAT(RenameTo("N"),
              ElementsAre(::testing::EndsWith("int b = N;"), "real/h.glsl: \nint N;"));
}

TEST_F(NamesTest, RenameCoversAnOpenHeaderThatNoShaderIncludes) {
  Write("h.glsl", "int x;");
  Open("g.glsl", "#include \"h.glsl\"\nint y = x;");
  OpenShader("#include \"h.glsl\"\nint z = @x;");
  EXPECT_THAT(RenameTo("N"),
              ElementsAre(HasSubstr("z = N;"), HasSubstr("y = N;"), "h.glsl: int N;"));
}

TEST_F(NamesTest, RenameGivesABuiltinsNameOnlyToAMemberThatNeedsADot) {
  EXPECT_EQ(Renamed("uniform U { float @m; } u;", "sin"), "uniform U { float sin; } u;");
  EXPECT_THAT(Renamed("uniform U { float @m; };", "sin"), HasSubstr("a built-in function"));
}

TEST_F(NamesTest, RenameRefusesIfItCouldMissAShader) {
  Write("b.vert", "#version 460\n#include <h.glsl>\nint b = a;");
  Open("lib/h.glsl", "int @a;");
  EXPECT_THAT(RenameTo("N"), ElementsAre(HasSubstr("`h.glsl` at b.vert:2 finds no file")));
  const std::string unclosed =
      R"({"version": 1, "flags": ["-Ilib"], "shaders": [{"source": "b.vert"}])";
  Write("manifest.json", unclosed);
  EXPECT_THAT(RenameTo("N"), ElementsAre(HasSubstr("manifest.json` has an error")));
  EXPECT_THAT(std::exchange(client_.notices(), {}), ElementsAre(HasSubstr("not JSON")));
  Write("manifest.json", unclosed + '}');
  EXPECT_THAT(RenameTo("N"), ElementsAre(::testing::EndsWith("int b = N;"), "lib/h.glsl: int N;"));
}

TEST_F(NamesTest, RenameRefusesAResourceThatAFlagNames) {
  Start(R"({"flags": ["--amb", "--resource-set-binding", "sky", "1", "2"]})");
  EXPECT_THAT(Renamed("uniform sampler2D @sky;"), HasSubstr("names `sky`"));
  EXPECT_THAT(Renamed("uniform sampler2D @sea;", "sky"), HasSubstr("names `sky`"));
  EXPECT_EQ(Renamed("void f(int @sky) {}"), "void f(int N) {}");
}

TEST_F(NamesTest, RenameFollowsALongChainOfMacros) {
  std::string text = "#define M0 a\n";
  for (int i = 0; i < 30'000; ++i)
    text += "#define M" + std::to_string(i + 1) + " M" + std::to_string(i) + '\n';
  EXPECT_THAT(Renamed(text + "void f(int @a) {\n#if 0\nM30000;\n#endif\n}"),
              HasSubstr("what `a` means at a.frag:2"));
}

TEST_F(NamesTest, RenameRefusesTooManyPermutations) {
  WriteSquareManifest(320);
  EXPECT_THAT(Renamed("int @a;\n#if A > 300\nint b = a;\n#endif"), HasSubstr("limit of 100000"));
  EXPECT_THAT(References(false), ElementsAre("a.frag 3:8-3:9"));
}

}  // namespace
}  // namespace glslang_ext::test
