#include "Driver/batch/json.h"
#include "gtests/batch/build_fixture.h"

namespace glslang_ext::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr const char* kVertex = R"(#version 450
layout(push_constant) uniform Push { mat4 world; } push;
layout(binding = 0) uniform Camera { mat4 view; } camera;
layout(location = 0) in vec3 position;
layout(location = 1) in mat2 turn;
#ifdef SKIN
layout(location = 4) in uvec4 joints;
layout(set = 1, binding = 2) readonly buffer Bones { mat4 bones[]; };
#endif
#if WIDE
layout(location = 0) out vec4 shade;
#else
layout(location = 0) out vec2 shade;
#endif
void main() {
  shade.xy = turn[0];
  gl_Position = camera.view * push.world * vec4(position, 1);
#ifdef SKIN
  gl_Position *= bones[joints.x];
#endif
}
)";

constexpr const char* kFragment = R"(#version 450
layout(push_constant) uniform Push { layout(offset = 64) vec3 tint; } push;
layout(binding = 0) uniform Camera { mat4 view; } camera;
layout(binding = 1) uniform sampler2D maps[3];
layout(binding = 7) uniform sampler2D unused;
#if WIDE
layout(location = 0) in vec4 shade;
#else
layout(location = 0) in vec2 shade;
#endif
layout(location = 0) out vec4 color;
void main() { color = texture(maps[1], shade.xy) * camera.view * push.tint.x; }
)";

std::string Entry(const std::string& source, const std::string& permutations = "",
                  const std::string& rest = "") {
  return R"({"source": ")" + source + R"(", "permutations": {)" + permutations + '}' + rest + '}';
}

class PipelineTest : public BuildTest {
 protected:
  PipelineTest() {
    Write("src/b.vert", kVertex);
    Write("src/b.frag", kFragment);
  }

  void Set(const Strings& entries, const std::string& stages = R"("b.vert", "b.frag")") {
    std::string shaders;
    for (const std::string& entry : entries) shaders += (shaders.empty() ? "" : ",") + entry;
    SetManifest(R"({"version": 1, "shaders": [)" + shaders +
                "],\n\"pipelines\": [{\"name\": \"flat\", \"stages\": [" + stages + "]}]}");
  }

  // What the index says of the pipelines.
  std::string Layouts() {
    const std::string index = Read("out/index.json");
    EXPECT_TRUE(batch::ParseJson(index, "index.json"));
    return index.substr(index.find("\"pipelines\""));
  }

  void ExpectClean(const Strings& flags = {}) {
    const Finished finished = Build(flags);
    EXPECT_EQ(finished.status, 0);
    EXPECT_EQ(finished.err, "");
  }
};

const Strings kModes[] = {{},
                          {"--", "-g0"},
                          {"--", "-O"},
                          {"--", "-g0", "-O"},
                          {"--front-end", "glslang", "--", "-g0", "-O"}};

TEST_F(PipelineTest, IndexHasTheMergedLayoutHoweverItIsCompiled) {
  Set({Entry("b.vert", R"("WIDE": [0, 1], "SKIN": [null, 1])"),
       Entry("b.frag", R"("WIDE": [1, 0])")},
      R"("b.frag", "b.vert")");
  for (const Strings& mode : kModes) {
    ExpectClean(mode);
    EXPECT_EQ(Layouts(), R"("pipelines": [
    {
      "name": "flat",
      "stages": ["b.frag", "b.vert"],
      "bindings": [
        {"set": 0, "binding": 0, "name": "camera", "type": "uniform_buffer", "count": 1, "stages": ["vert", "frag"]},
        {"set": 0, "binding": 1, "name": "maps", "type": "combined_image_sampler", "count": 3, "stages": ["frag"]},
        {"set": 1, "binding": 2, "name": "Bones", "type": "storage_buffer", "count": 1, "stages": ["vert"], "interfaces": [1, 3]}
      ],
      "push_constants": [
        {"offset": 0, "size": 64, "stages": ["vert"]},
        {"offset": 64, "size": 12, "stages": ["frag"]}
      ],
      "vertex_inputs": [
        {"location": 0, "component": 0, "name": "position", "type": "vec3", "location_count": 1},
        {"location": 1, "component": 0, "name": "turn", "type": "mat2", "location_count": 2},
        {"location": 4, "component": 0, "name": "joints", "type": "uvec4", "location_count": 1, "interfaces": [1, 3]}
      ]
    }
  ]
}
)");
    const std::string index = Read("out/index.json");
    const std::string line = index.substr(index.find("b.vert.WIDE-1.SKIN-1.spv"));
    EXPECT_THAT(line.substr(0, line.find('\n')), HasSubstr(R"("interface": 3})"));
  }
}

TEST_F(PipelineTest, MismatchShowsBothDeclarationsAndComesAgain) {
  Set({Entry("b.vert", R"("SKIN": [null, 1])"), Entry("b.frag", R"("WIDE": [0, 1], "X": [1, 2])")});
  const std::string expected =
      "src/b.frag:7:30: error: the input `shade` at location 0 is `vec4`, which does not match the "
      "output of the vertex stage [input-output-mismatch]\n"
      "  layout(location = 0) in vec4 shade;\n"
      "                               ^~~~~\n"
      "src/b.vert:13:31: note: the output `shade` is `vec2`, at location 0\n"
      "  layout(location = 0) out vec2 shade;\n"
      "                                ^~~~~\n"
      "  in the pipeline \"flat\"\n"
      "  in 2 of 4 permutations of src/b.frag: those with WIDE=1\n"
      "  in all 2 permutations of src/b.vert\n";
  for (Strings mode : kModes) {
    mode.insert(mode.begin(), {"--stamp", "stamp"});
    for (const char* summary : {"6 built", "6 unchanged"}) {
      const Finished finished = Build(mode);
      EXPECT_EQ(finished.status, 2);
      EXPECT_EQ(finished.err, expected);
      EXPECT_THAT(finished.out, AllOf(HasSubstr(summary), HasSubstr("1 pipeline failed")));
    }
    EXPECT_THAT(Layouts(), AllOf(HasSubstr(R"("failed": true)"), Not(HasSubstr("bindings"))));
    EXPECT_FALSE(std::filesystem::exists(folder_ / "stamp"));
  }
}

TEST_F(PipelineTest, AnEditOfOneStageIsCheckedAgainstTheUnchangedOther) {
  Set({Entry("b.vert"), Entry("b.frag")});
  ExpectClean();
  Write("src/b.vert", "#version 450\nvoid main() {}\n");
  const Finished finished = Build();
  EXPECT_THAT(finished.out, HasSubstr("1 built, 1 unchanged"));
  EXPECT_THAT(finished.err, AllOf(HasSubstr("[input-without-output]"), HasSubstr("b.vert:2:6")));
  Write("src/b.vert", kVertex);
  ExpectClean();
  EXPECT_EQ(TreeOf("out"), CleanBuild());
}

constexpr const char* kUnreadInput = R"(#version 450
#if WIDE
layout(location = 0) in vec4 shade;
#else
layout(location = 0) in vec2 shade;
#endif
#ifdef FOG
layout(location = 1) in float fog;
#endif
void main() {}
)";

TEST_F(PipelineTest, WarnsOfAnUnreadInputThatStaysInTheModule) {
  Write("src/b.frag", kUnreadInput);
  Set({Entry("b.vert"), Entry("b.frag", R"("WIDE": [0, 1], "FOG": [null, 1])")});
  for (const char* summary : {"5 built", "5 unchanged"}) {
    const Finished finished = Build();
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.out, HasSubstr(summary));
    EXPECT_THAT(
        finished.err,
        AllOf(HasSubstr("b.frag:8:31: warning: the input `fog` at location 1 is never "
                        "read, but Vulkan still needs a matching output of the vertex "
                        "stage [unread-input]"),
              HasSubstr("those with FOG=1"), HasSubstr("b.frag:3:30: warning: the input `shade`"),
              HasSubstr("note: the output `shade` is `vec2`"), HasSubstr("those with WIDE=1"),
              Not(HasSubstr("b.frag:5:"))));
    EXPECT_THAT(Layouts(), Not(HasSubstr("failed")));
  }
  ExpectClean({"--", "-O"});
  ExpectClean({"--", "-w"});
}

TEST_F(PipelineTest, OnlyTheReadersFlagsSpareAnUnreadInput) {
  Write("src/b.frag", kUnreadInput);
  const std::string optimised = R"(, "flags": ["-O"])";
  Set({Entry("b.vert", "", optimised), Entry("b.frag", R"("FOG": [1])")});
  EXPECT_THAT(Build().err, HasSubstr("[unread-input]"));
  Set({Entry("b.vert"), Entry("b.frag", R"("FOG": [1])", optimised)});
  ExpectClean();
  Set({Entry("b.vert"), Entry("b.frag", R"("FOG": [1])", optimised),
       Entry("b.frag", R"("WIDE": [1])")});
  EXPECT_THAT(Build().err, AllOf(HasSubstr("the input `shade`"), Not(HasSubstr("`fog`"))));
}

TEST_F(PipelineTest, UnreadInputsCrowdOutNoError) {
  std::string text = "#version 450\n";
  for (int i = 0; i < 60; ++i) {
    text += "layout(location = " + std::to_string(1 + i / 4) +
            ", component = " + std::to_string(i % 4) + ") in float unread" + std::to_string(i) +
            ";\n";
  }
  Write("src/b.frag", text + R"(layout(location = 20) in float fog;
layout(location = 0) out float color;
void main() { color = fog; }
)");
  Set({Entry("b.vert"), Entry("b.frag")});
  const Finished finished = Build();
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err,
              AllOf(HasSubstr("error: the input `fog`"), HasSubstr("[unread-input]")));
}

TEST_F(PipelineTest, ShowsTheDeclarationsOfAShaderThatOnlyGlslangTakes) {
  Write("src/b.frag", R"(#version 450
#extension GL_AMD_gcn_shader : require
float Twice(float lights) { return 2 * lights; }
layout(binding = 0) buffer Lights { vec3 at; } lights;
layout(location = 0) in Block { vec3 shade; } block;
layout(location = 0) out float color;
void main() { color = cubeFaceIndexAMD(lights.at + block.shade); }
)");
  Set({Entry("b.vert"), Entry("b.frag")});
  const Finished finished = Build({"--", "-g0"});
  EXPECT_THAT(finished.out, HasSubstr("1 sent to glslang"));
  EXPECT_THAT(finished.err,
              AllOf(HasSubstr("b.frag:5:38: error: the input `block.shade`"),
                    HasSubstr("b.frag:4:48: error: set 0, binding 0 is `storage_buffer`"),
                    HasSubstr("b.vert:3:51: note: there it holds `camera`")));
}

TEST_F(PipelineTest, AFailedJobHidesNoMismatchOfTheOthers) {
  Set({Entry("b.vert"), Entry("b.frag", R"("WIDE": [0, "("])")});
  EXPECT_THAT(Build().err, Not(HasSubstr("in the pipeline")));
  EXPECT_THAT(Layouts(), HasSubstr(R"("failed": true)"));
  Set({Entry("b.vert"), Entry("b.frag", R"("WIDE": [1, "("])")});
  EXPECT_THAT(Build().err, HasSubstr("  in src/b.frag with WIDE=1\n  in src/b.vert\n"));
}

TEST_F(PipelineTest, AStageBetweenTwoRulesOutTheirCombinations) {
  Write("src/b.frag", R"(#version 450
#if B
layout(binding = 2, set = 1) uniform Other { vec4 other; };
layout(location = 0) out vec4 color;
#endif
void main() {
#if B
  color = other;
#endif
}
)");
  Write("src/b.geom",
        "#version 450\nlayout(points) in; layout(points, max_vertices = 1) out;\n"
        "void main() {}\n");
  const auto set = [&](const std::string& exclusion) {
    Set({Entry("b.vert", R"("SKIN": [null, 1])"), Entry("b.frag", R"("B": [0, 1])"),
         Entry("b.geom", R"("SKIN": [null, 1], "B": [0, 1])",
               R"(, "exclude": [)" + exclusion + ']')},
        R"("b.vert", "b.geom", "b.frag")");
  };
  set(R"({"SKIN": 1, "B": 1})");
  ExpectClean();
  set(R"({"SKIN": 1, "B": 0})");
  EXPECT_THAT(Build().err, AllOf(HasSubstr("[descriptor-type-mismatch]"),
                                 HasSubstr("b.frag with B=1\n  in src/b.vert with SKIN=1\n")));
}

TEST_F(PipelineTest, EntriesOfOneSourceAgreeOnTheMacrosOfTheirFlags) {
  const auto wide = [](const std::string& source) {
    return Entry(source, "", R"(, "flags": ["-DWIDE=1"], "output": "wide.)" + source + '"');
  };
  Set({Entry("b.vert"), Entry("b.frag"), wide("b.vert"), wide("b.frag")});
  ExpectClean();
  Set({Entry("b.vert"), Entry("b.frag"), wide("b.frag")});
  EXPECT_EQ(Build().status, 2);
}

TEST_F(PipelineTest, TakesOneSourceAsTwoStagesAndMeshesAndRays) {
  Write("src/both.glsl",
        "#version 450\n#ifdef F\nlayout(location = 3) in float a;\n"
        "void main() { gl_FragDepth = a; }\n#else\nvoid main() {}\n#endif\n");
  Set({Entry("both.glsl", "", R"(, "flags": ["-S", "vert"], "output": "v")"),
       Entry("both.glsl", "", R"(, "flags": ["-S", "frag", "-DF"], "output": "f")")},
      R"("both.glsl")");
  EXPECT_THAT(Build().err, HasSubstr("the vertex stage has no output there"));

  const Strings recent = {"--target-env", "vulkan1.3"};
  Write("src/a.mesh",
        "#version 460\n#extension GL_EXT_mesh_shader : require\n"
        "layout(points, max_vertices = 1, max_primitives = 1) out;\nvoid main() {}\n");
  Set({Entry("b.frag"), Entry("a.mesh")}, R"("b.frag", "a.mesh")");
  EXPECT_THAT(Build(recent).err, HasSubstr("the mesh stage has no output there"));

  for (const std::string kind : {"uniform", "buffer"}) {
    Write("src/" + kind + ".rmiss",
          "#version 460\n#extension GL_EXT_ray_tracing : require\n"
          "layout(binding = 0) " +
              kind + " B { int b; };\nvoid main() { int a = b; }\n");
  }
  Set({Entry("uniform.rmiss"), Entry("buffer.rmiss")}, R"("uniform.rmiss", "buffer.rmiss")");
  EXPECT_THAT(Build(recent).err, HasSubstr("[descriptor-type-mismatch]"));
}

TEST_F(PipelineTest, ListsTheBindingsOfEmulatedHeaps) {
  const std::string start = "#version 460\n#extension GL_EXT_descriptor_heap : require\n";
  Write("src/b.vert", start +
                          "layout(descriptor_heap) uniform U { vec4 a; } u[];\n"
                          "void main() { gl_Position = u[1].a; }\n");
  Write("src/b.frag", start +
                          "layout(descriptor_heap) buffer B { int a; } b[];\n"
                          "void main() { b[2].a = 1; }\n");
  Set({Entry("b.vert"), Entry("b.frag")});
  ExpectClean({"--", "--emulate-heaps", "mutable", "--heap-set", "3"});
  EXPECT_THAT(Layouts(),
              AllOf(HasSubstr(R"({"set": 3, "binding": 2,)"),
                    HasSubstr(R"("type": "mutable", "mutable_types": ["uniform_buffer", )"
                              R"("storage_buffer"], "count": null, "stages": ["vert", "frag"]})")));
}

// Four stages of 150 permutations have 506,250,000 combinations.
TEST_F(PipelineTest, DoesNotWalkTheProduct) {
  Write("src/b.vert", "#version 450\nvoid main() {}\n");
  Write("src/b.tesc", "#version 450\nlayout(vertices = 3) out;\nvoid main() {}\n");
  Write("src/b.tese", "#version 450\nlayout(triangles) in;\nvoid main() {}\n");
  Write("src/b.frag",
        "#version 450\nlayout(location = 0) in float a;\n"
        "void main() {\n#if frag == 77\ngl_FragDepth = a;\n#endif\n}\n");
  std::string values = "0";
  for (int i = 1; i < 150; ++i) values += ", " + std::to_string(i);
  Strings entries;
  for (const std::string stage : {"vert", "tesc", "tese", "frag"})
    entries.push_back(Entry("b." + stage, '"' + stage + "\": [" + values + ']'));
  Set(entries, R"("b.vert", "b.tesc", "b.tese", "b.frag")");
  EXPECT_THAT(Build().err,
              HasSubstr("b.frag with frag=77\n  in all 150 permutations of src/b.tese"));
}

TEST_F(PipelineTest, InterfacesThatDifferOnlyElsewhereShareTheirMismatch) {
  Write("src/b.frag", R"(#version 450
layout(binding = 1 + MAP) uniform sampler2D map;
layout(binding = 2, set = BONES) uniform Other { float other; };
void main() { gl_FragDepth = texture(map, vec2(other)).x; }
)");
  Set({Entry("b.vert", R"("SKIN": [null, 1], "WIDE": [0, 1])"),
       Entry("b.frag", R"("MAP": [0, 1, 2], "BONES": [1, 2])")});
  EXPECT_THAT(Build().err,
              ::testing::EndsWith("  in 3 of 6 permutations of src/b.frag: those with BONES=1\n"
                                  "  in 2 of 4 permutations of src/b.vert: those with SKIN=1\n"));
}

TEST_F(PipelineTest, WarnsIfNoPermutationsAgree) {
  Set({Entry("b.vert", R"("WIDE": [0])"), Entry("b.frag", R"("WIDE": [1])")});
  const Finished finished = Build();
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.err, HasSubstr("[no-combination]"));
}

TEST_F(PipelineTest, CompilesAgainRatherThanTrustADamagedInterface) {
  Set({Entry("b.vert"), Entry("b.frag")});
  ExpectClean();
  EXPECT_THAT(Built(), IsEmpty());
  std::string state = Read("out/.glslang-ext/state");
  Write("out/.glslang-ext/state", state.replace(state.find("position"), 1, "X"));
  EXPECT_EQ(Built(), Strings{"b.vert.spv"});
  EXPECT_EQ(TreeOf("out"), CleanBuild());
}

TEST_F(PipelineTest, RefusesWhatIsNoPipeline) {
  const std::pair<const char*, const char*> mistakes[] = {
      {R"("b.vert", "c.frag")",
       "m.json:2:53: error: no entry of `shaders` has the source `c.frag`"},
      {R"("b.vert", "b.vert")", "has `b.vert` twice"},
      {R"("b.vert", "post\\copy.vert")", "both the vertex stage `b.vert` and the vertex stage"},
      {R"("blur.comp", "b.frag")", "both the compute stage"},
      {R"("b.vert", "b.tesc")", "no tessellation evaluation stage"},
      {"", "has no stage"},
      {"1", "a stage must be a string"},
      {R"("b.vert"]}, {"name": "flat", "stages": ["b.frag")", "two pipelines have the name `flat`"},
      {R"("b.vert"], "stage": [)", "`stage` is not a known key"}};
  for (const auto& [stages, message] : mistakes) {
    Set({Entry("b.vert"), Entry("b.frag"), Entry("b.tesc"), kPlainEntry, kBlurEntry}, stages);
    const Finished finished = Build();
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr(message));
  }
  EXPECT_FALSE(std::filesystem::exists(folder_ / "out"));
}

}  // namespace
}  // namespace glslang_ext::test
