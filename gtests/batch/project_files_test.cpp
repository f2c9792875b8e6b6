// The project header and the pack.

#include "Driver/batch/json.h"
#include "glslang-ext/api/pack.h"
#include "gtests/batch/build_fixture.h"

namespace glslang_ext::test {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr const char* kScene = R"(#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_buffer_reference : require
struct Light { vec3 at; float power; };
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; Light lights[]; };
layout(buffer_type) uniform Sun { Light light; float steps[2]; };
layout(push_constant) uniform Push { Node first; uint base; } push;
resourceheap Scene { uint count; Sun sun; texture2D sky; } scene;
)";

// The module's bytes; empty if there is none.
std::string Find(const std::string& pack, const char* source,
                 std::vector<const char*> macros = {}) {
  size_t count = 1;
  const uint32_t* words =
      GlslangExtPackFind(pack.data(), pack.size(), source, macros.data(), macros.size(), &count);
  EXPECT_EQ(words == nullptr, count == 0);
  if (words == nullptr) return "";
  const char* bytes = reinterpret_cast<const char*>(words);
  EXPECT_EQ((bytes - pack.data()) % 16, 0);
  return {bytes, count * 4};
}

class ProjectFilesTest : public BuildTest {
 protected:
  const Strings both_ = {"--project-header", "gen/shaders.h", "--pack", "gen/shaders.pack"};

  Strings Both(const Strings& more) const {
    Strings flags = both_;
    flags.insert(flags.end(), more.begin(), more.end());
    return flags;
  }

  std::string Header() { return Read("gen/shaders.h"); }
  std::string Pack() { return Read("gen/shaders.pack"); }

  void UseScene(const std::string& more_entries = "") {
    Write("src/include/scene.glsl", kScene);
    Write("src/a.vert",
          "#version 460\n#include \"scene.glsl\"\n"
          "void main() { gl_PointSize = scene.sun.steps[1] * N; }\n");
    Write("src/a.frag",
          "#version 460\n#include \"scene.glsl\"\nvoid main() {\n"
          "gl_FragDepth = texelFetch(scene.sky, ivec2(0), 0).x + push.first.lights[1].power; }\n");
    SetManifest(ManifestOf(R"({"source": "a.vert", "permutations": {"N": [1, 2, 3]}},
                              {"source": "a.frag"})" +
                               more_entries,
                           R"("-Iinclude", "--target-env", "vulkan1.3")"));
  }

  // Compiles the header as each language, and gives what `printf(arguments)` prints.
  std::string Print(const std::string& arguments) {
    Write("main.c",
          "#include <stdio.h>\n#include \"gen/shaders.h\"\n#include \"gen/shaders.h\"\n"
          "#include \"glslang-ext/api/pack.h\"\nint main(void) {\n"
          "const glslang_ext_descriptor_sizes sizes = {16, 64, 32};\n(void)sizes;\nprintf(" +
              arguments + ");\nreturn 0;\n}\n");
    for (const Strings& language :
         {Strings{"c++", "-std=c++11", "-Wold-style-cast", "-fsyntax-only"},
          Strings{"c", "-std=c99", "-o", "main"}}) {
      Strings command = {GLSLANG_EXT_CXX_COMPILER, "-Wall",    "-Wextra",      "-Wpedantic",
                         "-Wconversion",           "-Wshadow", "-Wcast-align", "-I",
                         GLSLANG_EXT_SOURCE_DIR,   "-x"};
      command.insert(command.end(), language.begin(), language.end());
      command.emplace_back("main.c");
      EXPECT_EQ(RunProgram(command, folder_.path()).err, "");
    }
    return RunProgram({folder_ / "main"}, folder_.path()).out;
  }

  // Whether the build, which must succeed, has written the header and the pack.
  std::pair<bool, bool> Rewrites() {
    const auto past = fs::file_time_type::clock::now() - std::chrono::hours(1);
    for (const auto& file : fs::directory_iterator(folder_ / "gen"))
      fs::last_write_time(file, past);
    Built(both_);
    const auto is_new = [&](const char* name) {
      return fs::last_write_time(folder_ / name) > past + std::chrono::minutes(1);
    };
    return {is_new("gen/shaders.h"), is_new("gen/shaders.pack")};
  }
};

TEST_F(ProjectFilesTest, HeaderHasEachStructAndBlockOnce) {
  UseScene();
  EXPECT_EQ(Build(both_).err, "");
  const std::string header = Header();
  EXPECT_THAT(header, AllOf(Not(HasSubstr("_2")), Not(HasSubstr("a_vert"))));
  EXPECT_EQ(
      Print(R"("%u %u %zu %d %zu", shaders_scene_sun_offset(sizes), shaders_scene_sky_offset(sizes),
      sizeof(shaders_Sun), shaders_Node_lights_offset, sizeof(shaders_Node_lights_element))"),
      "16 64 48 16 16");
  for (const Strings& mode : {Strings{"--", "-g0", "-O"}, Strings{"-j1", "--", "-gVS"},
                              Strings{"--descriptor-sizes", "image=8"}}) {
    Built(Both(mode));
    EXPECT_EQ(Header(), header);
  }
}

TEST_F(ProjectFilesTest, SummariesChangeNoModule) {
  UseScene();
  for (const Strings& mode : {Strings{"--", "-g0"}, Strings{"--", "-g0", "-O"},
                              Strings{"--", "-g0", "--emulate-heaps", "typed"}}) {
    Built(mode);
    const Tree plain = Modules();
    Built(Both(mode));
    EXPECT_EQ(Modules(), plain);
  }
}

TEST_F(ProjectFilesTest, HeaderHasWhatOnlyGlslangCompiles) {
  Built(both_);
  const std::string header = Header();
  EXPECT_THAT(header, HasSubstr("shaders_Pixels_values_stride = 4"));
  Built(Both({"--front-end", "glslang", "--", "-g0", "-O"}));
  EXPECT_EQ(Header(), header);
}

TEST_F(ProjectFilesTest, HeaderHasOneSetLayoutForAllTheModulesOfAForm) {
  UseScene();
  Built(Both({"--", "--emulate-heaps", "typed", "--heap-slot", "32"}));
  EXPECT_EQ(Print(R"("%u %u %u %u", shaders_emulated_heaps().binding_count,
      shaders_emulated_heaps().bindings[0].binding, shaders_emulated_heaps().bindings[1].binding,
      shaders_scene_sky_offset(shaders_emulated_heaps().sizes))"),
            "2 2 7 64");

  UseScene(
      R"(, {"source": "a.frag", "permutations": {"F": [1]}, "flags": ["--emulate-heaps", "typed"]},
      {"source": "a.frag", "permutations": {"F": [2]}, "flags": ["--emulate-heaps", "mutable"]},
      {"source": "a.frag", "permutations": {"F": [3]}, "flags": ["--emulate-heaps", "mutable", "--heap-set", "2"]})");
  EXPECT_EQ(Build(both_).err, "");
  EXPECT_EQ(Print(R"("%u %u", shaders_typed_emulated_heaps().is_mutable,
                     shaders_mutable_set2_slot16_emulated_heaps().set)"),
            "0 2");
}

TEST_F(ProjectFilesTest, LayoutsOfOneNameEachGetTheirOwn) {
  UseScene(R"(, {"source": "b.comp", "permutations": {"X": [1, 2], "SIZE": [1, 2]}})");
  Write("src/b.comp", R"(#version 460
#extension GL_EXT_structured_descriptor_heap : require
struct Light { vec4 colors[SIZE]; };
layout(binding = 0) buffer Lamp { Light light; };
resourceheap Scene { texture2D sky; uint count; } scene;
void main() { light.colors[0].x = scene.count * X; }
)");
  const Finished finished = Build(both_);
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(
      finished.err,
      AllOf(HasSubstr("src/b.comp:3:8: warning: `Light` has 3 layouts, so the project header gives "
                      "each a name of its own [several-layouts]\n"),
            HasSubstr("scene.glsl:4:8: note: in `a.vert` and 1 more, it is `shaders_a_vert_Light`"),
            HasSubstr(
                "b.comp:3:8: note: in `b.comp` with SIZE=2, it is `shaders_b_comp_SIZE_2_Light`"),
            HasSubstr("`Lamp` has 2 layouts"),
            HasSubstr("b.comp:5:51: note: in `b.comp`, it is `shaders_b_comp_scene_*`")));
  EXPECT_THAT(Header(), AllOf(Not(HasSubstr("shaders_Light")), Not(HasSubstr("shaders_scene_"))));
  EXPECT_EQ(Print(R"("%zu %zu %zu %u %u", sizeof(shaders_a_vert_Light), sizeof(shaders_Sun),
      sizeof(shaders_b_comp_SIZE_2_Lamp), shaders_a_vert_scene_count_offset(sizes),
      shaders_b_comp_scene_count_offset(sizes))"),
            "16 48 32 0 64");
  EXPECT_EQ(Build(both_).err, finished.err);
  EXPECT_EQ(Build(Both({"--", "-w"})).err, "");
}

TEST_F(ProjectFilesTest, AQualifierDescribesNoShaderWithAnotherLayout) {
  const std::string rest =
      "layout(binding = 0) buffer B { float a[N]; };\nvoid main() { a[0]++; }\n";
  Write("src/a.comp", "#version 460\n#define N 1\n" + rest);
  Write("src/b.comp", "#version 460\n" + rest);
  Write("src/c.comp", "#version 460\n#define N (3 + X * Y)\n" + rest);
  SetManifest(
      ManifestOf(R"({"source": "a.comp"}, {"source": "b.comp", "permutations": {"N": [1, 2]}},
                            {"source": "c.comp", "permutations": {"X": [0, 1], "Y": [0, 1]}})"));
  Built(both_);
  EXPECT_EQ(Print(R"("%zu %zu %zu %zu", sizeof(shaders_a_comp_B), sizeof(shaders_b_comp_N_2_B),
                     sizeof(shaders_c_comp_X_0_Y_0_B), sizeof(shaders_c_comp_X_1_Y_1_B))"),
            "4 8 12 16");
  EXPECT_THAT(Header(),
              HasSubstr("//   `c.comp` (3 permutations, such as `c.comp.X-0.Y-0.spv`)\n"));
}

TEST_F(ProjectFilesTest, NamesThatReadAlikeInCAreNotPickedSilently) {
  const std::string start =
      "#version 460\n#extension GL_EXT_structured_descriptor_heap : require\nshared float s;\n";
  Write("src/a.comp", start +
                          "layout(binding = 0) buffer _light { int x; };\n"
                          "resourceheap A { uint b_c; } a;\nvoid main() { s = x + a.b_c; }\n");
  Write("src/b.comp", start +
                          "layout(binding = 0) buffer light { vec2 x; };\n"
                          "resourceheap B { uint n, c; } a_b;\nvoid main() { s = x.y + a_b.c; }\n");
  SetManifest(ManifestOf(R"({"source": "a.comp"}, {"source": "b.comp"})"));
  EXPECT_THAT(Build(both_).err,
              AllOf(HasSubstr("b.comp:5:31: warning: the project header has another "
                              "`shaders_a_b_c_offset`, so that of `a_b` is "
                              "`shaders_a_b_c_offset_2` [name-clash]"),
                    HasSubstr("b.comp:4:28: note: in `b.comp`, it is `shaders_b_comp_light`")));
  EXPECT_EQ(Print(R"("%zu %u", sizeof(shaders_a_comp_light), shaders_a_b_c_offset_2(sizes))"),
            "4 4");
}

TEST_F(ProjectFilesTest, AnInlineBufferReferenceGoesByItsMember) {
  Write("src/a.comp", R"(#version 460
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_buffer_reference : require
shared MORE s;
resourceheap Scene { layout(buffer_reference) buffer { int x, y; } counts; } scene;
void main() { s = MORE(scene.counts.x); }
)");
  SetManifest(ManifestOf(R"({"source": "a.comp", "permutations": {"MORE": ["int", "mat3"]}})"));
  EXPECT_EQ(Build(both_).err, "");
  EXPECT_EQ(Print(R"("%zu", offsetof(shaders_scene_counts, y))"), "4");
}

TEST_F(ProjectFilesTest, ABlockIsTheSameWhateverElseAShaderHas) {
  const std::string start =
      "#version 460\n#extension GL_EXT_structured_descriptor_heap : require\n"
      "layout(buffer_type) uniform U { float u; };\n";
  const std::string block =
      "resourceheap B { texture2D t; U a[3]; uint n; texture2D v[2]; U w; } b;\n";
  Write("src/a.comp", start +
                          "layout(push_constant) uniform P { uint at; } p;\n"
                          "layout(heap_offset = p.at) " +
                          block + "shared float s; void main() { s = b.n; }\n");
  Write("src/b.comp", start +
                          "layout(push_constant) uniform Q { uint base; } q;\n"
                          "resourceheap First { uint n; U a[2]; texture2D t; } first;\n"
                          "layout(heap_offset = q.base) " +
                          block + "shared float s; void main() { s = first.n + b.w.u; }\n");
  SetManifest(ManifestOf(R"({"source": "a.comp"}, {"source": "b.comp"})"));
  EXPECT_EQ(Build(both_).err, "");
  EXPECT_EQ(Print(R"("%u", shaders_b_w_offset(sizes, 1024))"), "1280");
}

// Packs that were shipped depend on these numbers.
TEST(PackFormat, HashesAreThoseOfTheManual) {
  const std::string_view text = "The quick brown fox jumps over the lazy dog";
  EXPECT_EQ(GlslangExtPackHash(7, text.data(), text.size()), 0x763D21168690651AU);
  const char* macros[] = {"A=1", "B="};
  EXPECT_EQ(GlslangExtPackHashKey("a.vert", macros, 2), 0xFAA27528B1DD62CCU);
}

TEST_F(ProjectFilesTest, PackFindsEachModuleByItsMacrosInAnyOrder) {
  Built(both_);
  const std::string pack = Pack();
  EXPECT_EQ(Find(pack, "blur.comp", {"RADIUS=2", "HDR=1"}),
            Read("out/blur.comp.RADIUS-2.HDR-1.spv"));
  EXPECT_EQ(Find(pack, "blur.comp", {"HDR=1", "RADIUS=2"}),
            Read("out/blur.comp.RADIUS-2.HDR-1.spv"));
  EXPECT_EQ(Find(pack, "blur.comp", {"RADIUS=1"}), Read("out/blur.comp.RADIUS-1.spv"));
  EXPECT_EQ(Find(pack, "post/copy.vert"), Read("out/post/copy.vert.spv"));
  for (const std::vector<const char*>& macros : std::vector<std::vector<const char*>>{
           {}, {"RADIUS=3"}, {"RADIUS"}, {"RADIUS=1", "RADIUS=1"}, {"RADIUS=1", "HDR=1", "X=1"}})
    EXPECT_EQ(Find(pack, "blur.comp", macros), "");
  EXPECT_EQ(Find(pack, "blur.com", {"RADIUS=1"}), "");
  EXPECT_EQ(Find(pack + "more", "post/copy.vert"), Read("out/post/copy.vert.spv"));
}

TEST_F(ProjectFilesTest, PackHasEachDistinctModuleOnceAndInspectListsIt) {
  SetManifest(ManifestOf(
      R"({"source": "blur.comp", "permutations": {"RADIUS": [1, 2], "X": ["", "a b"]}})"));
  Built(both_);
  const std::string module = Read("out/blur.comp.RADIUS-2.X.spv");
  EXPECT_EQ(Find(Pack(), "blur.comp", {"RADIUS=2", "X="}), module);
  EXPECT_EQ(Find(Pack(), "blur.comp", {"RADIUS=2", "X=a b"}), module);
  EXPECT_EQ(Pack().find(module), Pack().rfind(module));
  EXPECT_THAT(Run({"inspect", "gen/shaders.pack"}).out,
              AllOf(HasSubstr("Entries: 4\n  Distinct modules: 2\n"),
                    HasSubstr("blur.comp  RADIUS=2, X=a b\n")));
  const std::string json = Run({"inspect", "--json", "gen/shaders.pack"}).out;
  EXPECT_TRUE(batch::ParseJson(json, ""));
  EXPECT_THAT(
      json,
      HasSubstr(R"({"source": "blur.comp", "macros": {"RADIUS": "2", "X": ""}, "offset": )" +
                std::to_string(Pack().find(module)) + R"(, "size": )" +
                std::to_string(module.size()) + R"(, "hash": ")" + batch::DigestOf(module).Hex()));
  EXPECT_EQ(Run({"inspect", "--header", "gen/shaders.pack"}).status, 1);
}

TEST_F(ProjectFilesTest, PackTellsEntriesOfOneSourceApart) {
  SetManifest(ManifestOf(R"(
      {"source": "blur.comp", "flags": ["-DRADIUS=1"], "output": "one"},
      {"source": "blur.comp", "flags": ["-DRADIUS=1"], "output": "same"},
      {"source": "blur.comp", "flags": ["-DRADIUS=2", "-DHDR"], "output": "two"},
      {"source": "post/copy.vert", "output": "named"},
      {"source": "post/copy.vert", "flags": ["-g0"], "output": "stripped"})"));
  const Finished finished = Build(both_);
  EXPECT_THAT(finished.err, AllOf(::testing::StartsWith("src/post/copy.vert: warning:"),
                                  HasSubstr("[ambiguous-pack-key]")));
  EXPECT_EQ(Find(Pack(), "blur.comp", {"RADIUS=1"}), Read("out/same"));
  EXPECT_EQ(Find(Pack(), "blur.comp", {"RADIUS=2", "HDR="}), Read("out/two"));
  EXPECT_EQ(Find(Pack(), "blur.comp") + Find(Pack(), "post/copy.vert"), "");
  EXPECT_EQ(Find(Pack(), "named") + Find(Pack(), "stripped"),
            Read("out/named") + Read("out/stripped"));
}

TEST_F(ProjectFilesTest, PackRefusesAnOutputsNameThatWouldFindASource) {
  Built(both_);
  const std::string before = Header() + Pack();
  for (const std::string output : {"post/copy.vert", "blur.comp"}) {
    SetManifest(ManifestOf(R"(
        {"source": "post/copy.vert"},
        {"source": "blur.comp", "flags": ["-DRADIUS=1"], "output": "named"},
        {"source": "blur.comp", "flags": ["-DRADIUS=1", "-g0"], "output": ")" +
                           output + "\"}"));
    const Finished finished =
        Run({"build", "src/m.json", "-o", "out-" + output.substr(0, 4), "--project-header",
             "gen/shaders.h", "--pack", "gen/shaders.pack"});
    EXPECT_NE(finished.status, 0);
    EXPECT_THAT(finished.err,
                AllOf(HasSubstr("the output `" + output + '`'), HasSubstr("also a source's name")));
    EXPECT_TRUE(Header() + Pack() == before);
  }
}

TEST_F(ProjectFilesTest, PackDependsOnNeitherThreadsNorLocationNorHistory) {
  SetManifest(ManyRadii(1500));
  Built(Both({"-j1"}));
  fs::rename(folder_ / "src", folder_ / "moved");
  EXPECT_EQ(Run({"build", "moved/m.json", "-o", "other", "-j7", "--pack", "other/p"}).status, 0);
  EXPECT_TRUE(Read("other/p") == Pack());
  const std::string pack = Pack();
  for (int radius = 1; radius <= 1500; ++radius) {
    const std::string number = std::to_string(radius);
    ASSERT_EQ(Find(pack, "blur.comp", {("RADIUS=" + number).c_str()}),
              Read("out/r" + number + "/blur.spv"));
  }
}

TEST_F(ProjectFilesTest, ADamagedPackGivesNullOrTheRightModule) {
  Built(both_);
  const std::string pack = Pack();
  const std::string module = Read("out/post/copy.vert.spv");
  const size_t start = pack.find(module);
  for (size_t at = 0; at < pack.size(); ++at) {
    ASSERT_EQ(Find(pack.substr(0, at), "post/copy.vert"), "") << at;
    std::string damaged = pack;
    damaged[at] = static_cast<char>(damaged[at] ^ 1 << at % 8);
    const std::string found = Find(damaged, "post/copy.vert");
    const bool must_see_it = at < 32 || (at + 16 >= start && at < start + module.size());
    ASSERT_TRUE(found.empty() || (found == module && !must_see_it)) << at;
  }
  size_t count = 0;
  EXPECT_EQ(GlslangExtPackFind(nullptr, 0, "a", nullptr, 0, &count), nullptr);
  EXPECT_EQ(GlslangExtPackFind((' ' + pack).data() + 1, pack.size(), "post/copy.vert", nullptr, 0,
                               &count),
            nullptr);

  const std::pair<std::string, const char*> cases[] = {
      {pack.substr(0, 100), "truncated: it has 100 of its"},
      {std::string(pack).replace(8, 1, "\2"), "of version 2"},
      {std::string(pack).replace(12, 1, "\2"), "header is damaged"},
      {std::string(pack).replace(start, 1, "x"), "or its module, is damaged"}};
  for (const auto& [bytes, message] : cases) {
    Write("damaged", bytes);
    EXPECT_THAT(Run({"inspect", "damaged"}).err, HasSubstr(message));
  }
}

TEST_F(ProjectFilesTest, AreWrittenOnlyWhenTheyChangeOrAreDamaged) {
  using Both = std::pair<bool, bool>;
  Built(both_);
  EXPECT_THAT(Built(both_), IsEmpty());
  EXPECT_EQ(Rewrites(), Both(false, false));
  fs::remove_all(folder_ / "out");
  EXPECT_EQ(Rewrites(), Both(false, false));
  Write("src/include/weights.glsl", "\n\nconst float kWeight = 0.25;\n");
  EXPECT_EQ(Rewrites(), Both(false, true));
  EXPECT_EQ(Find(Pack(), "blur.comp", {"RADIUS=1"}), Read("out/blur.comp.RADIUS-1.spv"));

  const Tree whole = TreeOf("gen");
  Write("gen/shaders.h", Header() + "// Mine.\n");
  EXPECT_EQ(Rewrites(), Both(true, false));
  Write("gen/shaders.pack", Pack().replace(1000, 1, "x"));
  EXPECT_EQ(Rewrites(), Both(false, true));
  EXPECT_EQ(TreeOf("gen"), whole);
  fs::remove_all(folder_ / "gen");
  EXPECT_THAT(Built(both_), IsEmpty());
  EXPECT_EQ(TreeOf("gen"), whole);

  SetManifest(ManifestOf(kPlainEntry));
  EXPECT_EQ(Rewrites(), Both(true, true));
  EXPECT_EQ(Find(Pack(), "blur.comp", {"RADIUS=1"}), "");
}

TEST_F(ProjectFilesTest, StayAsTheyWereAfterAnErrorOrAFullDisk) {
  Built(both_);
  const Tree good = TreeOf("gen");
  Write("src/include/weights.glsl",
        "const float kWeight = 0.25;\nlayout(binding = 1) buffer A { int a; };");
  Write("src/post/copy.vert", "#version 450\nvoid main() { mistake; }\n");
  EXPECT_EQ(Build(Both({"--stamp", "stamp"})).status, 2);
  EXPECT_EQ(TreeOf("gen"), good);

  Write("src/post/copy.vert", "#version 450\nvoid main() {}\n");
  Built({"--project-header", "gen/shaders.h"});
  const Finished full = RunInShell(R"(ulimit -f 4; "$0" build src/m.json -o out --stamp stamp \
                                      --project-header gen/shaders.h --pack gen/shaders.pack)");
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err, HasSubstr("shaders.pack`: File too large"));
  EXPECT_EQ(TreeOf("gen"), good);
  EXPECT_FALSE(fs::exists(folder_ / "stamp"));
}

TEST_F(ProjectFilesTest, ReplaceNoInputAndNoOtherOutput) {
  fs::create_symlink("src/include/weights.glsl", folder_ / "link");
  const Tree sources = TreeOf("src");
  for (const bool is_built : {false, true}) {
    if (is_built) Built();
    for (const char* flag : {"--pack", "--project-header"}) {
      for (const char* input : {"src/m.json", "src/blur.comp", "link"})
        EXPECT_THAT(Build({flag, input}).err, HasSubstr("would replace the input")) << input;
      for (const char* output : {"out/index.json", "out/post/copy.vert.spv", "stamp"})
        EXPECT_THAT(Build({flag, output, "--stamp", "stamp"}).err, HasSubstr("would be one file"));
    }
    EXPECT_EQ(fs::exists(folder_ / "out"), is_built);
  }
  EXPECT_THAT(Build({"--pack", "a", "--project-header", "./a"}).err,
              HasSubstr("would be one file"));
  EXPECT_THAT(Build({"--pack", "src"}).err, HasSubstr("not a regular file"));
  EXPECT_THAT(Build({"--pack", "new/"}).err, HasSubstr("names a folder"));
  EXPECT_THAT(Build({"--pack", "a", "--", "-x"}).err, HasSubstr("--pack takes binary modules"));
  EXPECT_EQ(TreeOf("src"), sources);
}

TEST_F(ProjectFilesTest, WarnsOfHeapBlocksThatGlslangHasCompiled) {
  Write("src/a.vert",
        "#version 460\n#extension GL_EXT_descriptor_heap : require\n"
        "#extension GL_EXT_structured_descriptor_heap : require\n"
        "layout(heap_offset = 0) resourceheap Scene { float size; } scene;\n"
        "void main() { gl_PointSize = scene.size; }\n");
  SetManifest(ManifestOf(R"({"source": "a.vert"})", R"("--target-env", "vulkan1.3")"));
  const auto warning = HasSubstr("[heap-names-lost]");
  EXPECT_THAT(Build(Both({"--front-end", "glslang"})).err, warning);
  EXPECT_THAT(Build(Both({"--front-end", "glslang", "--", "-w"})).err, Not(warning));
  EXPECT_THAT(Build({"--front-end", "glslang"}).err, Not(warning));
  EXPECT_THAT(Build(both_).err, Not(warning));
}

}  // namespace
}  // namespace glslang_ext::test
