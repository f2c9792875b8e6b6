#include <gmock/gmock.h>
#include <regex.h>

#include <set>
#include <sstream>

#include "glslang-ext/api/module.h"
#include "gtests/support/process.h"

// Runs each flag through us and through the compiler that we stand in for, and compares the effect.
// Those take a third of a second to start, so a row tries several flags at once.

namespace glslang_ext::test {
namespace {

constexpr std::pair<const char*, const char*> kFiles[] = {
    {"a.vert", R"(#version 450
       #extension GL_GOOGLE_include_directive : require
       #include "common.glsl"
       layout(location = 0) in vec4 position;
       layout(binding = 9) uniform Unused { int unused; };
       void main() { gl_Position = max(position, Twice(position)); })"},
    {"include/common.glsl", "vec4 Twice(vec4 v) { return v + v; }\n"},
    {"plain.vert.glsl", "#version 450\nvoid main() { gl_Position = vec4(1); }"},
    {"plain.frag", "#version 450\nvoid main() {}"},
    {"resources.frag", R"(#version 460
       #extension GL_EXT_ray_query : require
       layout(binding = 0) uniform sampler bare;
       layout(binding = 1) uniform texture2D picture;
       layout(binding = 2) uniform sampler2D combined;
       layout(binding = 3, r32f) uniform image2D image;
       layout(binding = 4) uniform U { vec2 uv; } u;
       layout(binding = 5, set = 1) uniform V { vec2 uv; } v;
       layout(binding = 6) buffer B { vec4 sum; float rest[]; } b;
       layout(binding = 7) uniform accelerationStructureEXT scene;
       void main() {
         rayQueryEXT query;
         rayQueryInitializeEXT(query, scene, 0, 0, vec3(0), 0, vec3(1), 1);
         b.sum = texture(sampler2D(picture, bare), u.uv) + texture(combined, v.uv) +
                 imageLoad(image, ivec2(0)) + b.rest[1];
       })"},
    {"unplaced.frag", R"(#version 450
       uniform sampler2D picture;
       uniform U { vec4 tint; } u;
       in vec2 uv;
       out vec4 color;
       void main() { color = texture(picture, uv) * u.tint; if (uv.x < 0) discard; })"},
    {"loose.frag", R"(#version 450
       uniform float first, second;
       layout(binding = 0) uniform atomic_uint count;
       out vec4 color;
       void Uncalled() {}
       void main() { color = vec4(first, second, atomicCounterIncrement(count), 0); })"},
    {"macros.comp", R"(#version 450
       #ifdef GONE
       #error
       #endif
       layout(local_size_x = X, local_size_y = Y, local_size_z = __VERSION__ / 10) in;
       void main() {})"},
    {"wide.comp", "#version 450\nlayout(local_size_x = 2048) in;\nvoid main() {}"},
    {"packed.comp", R"(#version 450
       layout(binding = 70000, set = 99) buffer B { float a; vec3 b; };
       void main() { a = b.x; })"},
    {"pragma.glsl", R"(#version 450
       #if 0
       #pragma shader_stage(vertex)
       #else
       #pragma shader_stage(compute)
       #endif
       void main() {})"},
    {"library.frag", "#version 450\nvoid Helper() {}"},
    {"caller.frag", "#version 450\nvoid Helper();\nvoid main() { Helper(); }"},
    {"out.vert", "#version 450\nlayout(location = 0) out vec4 v;\nvoid main() { v = vec4(1); }"},
    {"in.frag", "#version 450\nlayout(location = 1) in vec4 w;\nvoid main() { w; }"},
    {"old.frag", "void main() { gl_FragColor = vec4(1.0) * 2.0; float f = 1.0; }"},
    {"enable.frag", "#version 450\n#extension GL_EXT_absent : enable\nvoid main() {}"},
    {"bad.frag", "#version 450\nvoid main() { nothing; }"},
    {"empty.spvasm", "OpCapability Shader\nOpMemoryModel Logical GLSL450"},
};

struct Row {
  const char* name;
  const char* base;   // The arguments, for the shell, without those under test.
  const char* flags;  // Those under test.
  // What of the output must be the same, beside the status and the names of the files made.
  const char* pattern;
};

void PrintTo(const Row& row, std::ostream* out) { *out << row.base << ' ' << row.flags; }

constexpr const char* kPlacement = "%[a-z]+ (Binding|DescriptorSet|Location) [0-9]+";

// clang-format off
constexpr Row kNativeRows[] = {
    {"SeveralStages", "-V plain.frag", "plain.vert.glsl", "OpEntryPoint [A-Za-z]+"},
    {"Stdin", "-V", "--stdin -S comp -o out.spv < plain.frag", "OpEntryPoint [A-Za-z]+"},
    {"Targets", "plain.frag", "--client vulkan100 --target-env vulkan1.1 --target-env spirv1.4",
     "Version: 1.."},
    {"Macros", "-V macros.comp", "-DX=2 --D GONE -UGONE '-P#define Y 3' --glsl-version 460",
     "LocalSize [0-9 ]+"},
    {"EntryPoint", "-V plain.frag", "-e start --source-entrypoint main", "%[a-z]+ \"start\""},
    {"Preprocess", "macros.comp", "-E -DX=111 -DY=222", "111|222"},
    {"Hexadecimal", "-V plain.frag", "-x", "^\t0x07230203,0x00010000,|^\t// |0x00010038$"},
    {"Array", "-V plain.frag", "--vn code -o code.h", "#pragma once|^const .*|^\t0x07230203,|^};"},
    {"Depfile", "-V a.vert", "-Iinclude --depfile a.d", "^vert.spv: .*"},
    {"Lines", "-V a.vert -Iinclude", "-g", "OpLine|OpString \".*\"|vec4 Twice"},
    {"NonSemantic", "-V a.vert -Iinclude", "-gV", "NonSemantic.Shader.DebugInfo|DebugFunction |vec4 Twice"},
    {"NonSemanticSource", "-V a.vert -Iinclude", "-gVS", "NonSemantic.Shader.DebugInfo|vec4 Twice"},
    {"StripAndNoOptimizer", "-V a.vert -Iinclude", "-g0 -Od", "OpName|OpSource|OpFunctionCall"},
    {"Speed", "-V a.vert -Iinclude", "-O --spirv-val", "OpName|OpFunctionCall|Binding 9"},
    {"Size", "-V a.vert -Iinclude", "-Os", "OpName|OpFunctionCall|Binding 9"},
    {"InvertAndClamp", "-V a.vert -Iinclude", "--invert-y --nan-clamp", "OpFNegate|[FN]Max"},
    {"AutoMap", "-V unplaced.frag", "--amb --aml --sub 5 --rsb 2", kPlacement},
    {"Shifts", "--target-env vulkan1.2 resources.frag",
     "--ssb 10 --stb 20 --sib frag 30 --sub 40 0 50 1 --sbb vert 60 --scsb 70 --sab 80 --suavb 90",
     kPlacement},
    {"Limits", "-V wide.comp", "wide.conf", "LocalSize [0-9]+"},
    {"NoWarnings", "-V enable.frag", "-w --quiet", "GL_EXT_absent|^enable.frag$|OpEntryPoint"},
    {"Silent", "-V bad.frag", "-s -C -t", "nothing|^bad.frag$|SPIR-V is not.*"},
    {"AbsolutePath", "-V bad.frag", "--absolute-path --error-column", "/bad.frag:2:"},
    {"Disassembly", "-V plain.frag -o /dev/null", "--spirv-dis", "OpEntryPoint .*"},
    {"Check", "bad.frag", "", "nothing"},
};

constexpr Row kFallBackRows[] = {
    {"OpenGl", "loose.frag --aml", "-G --uniform-base 4 -usecond:9 --ku",
     "%[a-z]+ Location [0-9]+|Origin[A-Za-z]+|Uncalled"},
    {"Relaxed", "-V loose.frag --amb --aml",
     "-R --sdub Loose 1 2 --sacb Counters 3 --set-block-storage Loose buffer",
     "\"(Loose|Counters)[_0-9]*\"|(Binding|DescriptorSet) [0-9]+|Loose (Buffer)?Block"},
    {"Placement", "--target-env vulkan1.3 unplaced.frag --amb --aml",
     "--rsb frag picture 3 4 --bindings-per-resource-type --discard-is-terminate",
     "%[a-z]+ (Binding|DescriptorSet) [0-9]+|Op(Terminate|DemoteToHelper)Invocation"},
    {"Images", "--target-env vulkan1.2 resources.frag", "--nsf --auto-sampled-textures --sib 30",
     "OpTypeSampler|R32f|Binding [0-9]+"},
    {"Packing", "-V packed.comp", "--hlsl-offsets --relax-set-binding-limits -r --enhanced-msgs",
     "Offset [0-9]+|Binding [0-9]+"},
    {"Reflection", "--target-env vulkan1.2 resources.frag",
     "-q --reflect-separate-buffers --reflect-basic-array-suffix --reflect-all-block-variables "
     "--reflect-strict-array-suffix --reflect-intermediate-io --reflect-unwrap-io-blocks",
     "^.*(: offset .*|reflection:)"},
    {"Linking", "-V caller.frag", "-l library.frag", "OpFunctionCall"},
    {"NoLink", "-V library.frag", "--no-link", "LinkageAttributes.*"},
    {"CrossStage", "-V out.vert in.frag", "--validate-io --lto", "SPIR-V is not.*"},
    {"Tree", "old.frag", "-d -i --dump-builtin-symbols", "Shader version: .*|^gl_FragColor: .*"},
    {"CheckForOpenGl", "loose.frag", "", ""},
    {"DefaultLimits", "", "-c", "^.+ -?[0-9]+$"},
};

constexpr Row kGlslcRows[] = {
    {"DefaultName", "plain.frag", "", "OpEntryPoint .*"},
    {"Names", "plain.frag", "-c pragma.glsl empty.spvasm -fshader-stage=vertex plain.vert.glsl",
     "OpEntryPoint [A-Za-z]+"},
    {"Assembly", "plain.frag", "-S -x glsl -fentry-point=other --target-env=vulkan1.1",
     "Version: 1..|OpEntryPoint .*"},
    {"Stdin", "", "-fshader-stage=comp - -o - -S --target-spv=spv1.2 < plain.frag",
     "Version: 1..|OpEntryPoint [A-Za-z]+"},
    {"Macros", "macros.comp", "-DX=2 -DY=3 -std=460core", "LocalSize [0-9 ]+"},
    {"Preprocess", "macros.comp", "-E -DX=111 -DY=222", "111|222"},
    {"Numbers", "plain.frag", "-mfmt=num -o n.inc", "^0x07230203,0x00010000,|0x00010038$"},
    {"Initializer", "plain.frag", "-mfmt=c -o -", "^[{]0x07230203,0x00010000,|0x00010038}$"},
    {"Rule", "a.vert", "-I include -M", "^a.vert.spv: .*"},
    {"RuleBeside", "a.vert -Iinclude", "-c -MD -o out.spv", "^out.spv: .*"},
    {"RuleNamed", "a.vert -Iinclude", "-MD -MF rule.d -MT goal -O0 -g", "^goal: .*|OpLine"},
    {"Speed", "a.vert -Iinclude", "-O -finvert-y -fnan-clamp",
     "OpName|OpFunctionCall|Binding 9|OpFNegate|[FN]Max"},
    {"Size", "a.vert -Iinclude", "-Os -fpreserve-bindings", "OpName|OpFunctionCall|Binding 9"},
    {"AutoMap", "unplaced.frag", "-fauto-bind-uniforms -fauto-map-locations", kPlacement},
    {"Bases", "--target-env=vulkan1.2 resources.frag",
     "-fsampler-binding-base 10 -fimage-binding-base frag 30 -fubo-binding-base 40 "
     "-fssbo-binding-base vertex 60 -fuav-binding-base 70", kPlacement},
    {"Limits", "wide.comp", "'-flimit=MaxComputeWorkGroupSizeX 4096'", "LocalSize [0-9]+"},
    {"LimitsFile", "wide.comp", "-flimit-file wide.conf", "LocalSize [0-9]+"},
    {"WarningsAsErrors", "enable.frag", "-Werror", "error: |warning: "},
    {"NoWarnings", "enable.frag", "-w -Werror", "error: |warning: |OpEntryPoint"},
    {"OpenGl", "plain.frag", "--target-env=opengl", "Origin[A-Za-z]+"},
};
// clang-format on

std::set<std::string> MatchesOf(const char* pattern, const std::string& text) {
  std::set<std::string> matches;
  regex_t regex;
  if (*pattern == '\0' || regcomp(&regex, pattern, REG_EXTENDED) != 0) return matches;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    regmatch_t match;
    for (const char* at = line.c_str();
         regexec(&regex, at, 1, &match, at == line.c_str() ? 0 : REG_NOTBOL) == 0;
         at += match.rm_eo) {
      matches.emplace(at + match.rm_so, at + match.rm_eo);
    }
  }
  regfree(&regex);
  return matches;
}

std::set<std::string> EffectOf(const std::string& command, const char* pattern) {
  const TemporaryFolder folder;
  for (const auto& [name, text] : kFiles) WriteText(folder / name, text);
  // glslang takes a limit that the file leaves out for 0.
  WriteText(folder / "wide.conf",
            "MaxComputeWorkGroupSizeX 4096\nMaxComputeWorkGroupSizeY 1\n"
            "MaxComputeWorkGroupSizeZ 1\n");
  const std::vector<std::string> inputs = ListFiles(folder.path());
  const Finished finished = RunProgram({"sh", "-c", command}, folder.path());

  std::set<std::string> effect{"status " + std::to_string(finished.status)};
  std::string text = finished.out + '\n' + finished.err;
  for (const std::string& name : ListFiles(folder.path())) {
    if (std::find(inputs.begin(), inputs.end(), name) != inputs.end()) continue;
    effect.insert("made " + name);
    const std::string bytes = ReadText(folder / name);
    text += '\n' + (StartsAsModule(bytes) ? *Disassemble(*ModuleFromBytes(bytes)) : bytes);
  }
  const std::set<std::string> matches = MatchesOf(pattern, text);
  effect.insert(matches.begin(), matches.end());
  return effect;
}

void Compare(const Row& row, const std::string& ours, const std::string& theirs) {
  const std::string base = std::string(" ") + row.base;
  const std::string all = base + ' ' + row.flags;
  const std::set<std::string> effect = EffectOf(ours + all, row.pattern);
  EXPECT_EQ(effect, EffectOf(theirs + all, row.pattern));
  // A row whose flags change nothing that it looks at proves nothing.
  if (*row.flags != '\0') {
    EXPECT_NE(effect, EffectOf(ours + base, row.pattern));
  }
}

class NativeFlagTest : public ::testing::TestWithParam<Row> {};
class FallBackFlagTest : public ::testing::TestWithParam<Row> {};
class GlslcFlagTest : public ::testing::TestWithParam<Row> {};

#define QUOTED(path) "'" path "'"

TEST_P(NativeFlagTest, ActsAsInGlslang) {
  Compare(GetParam(), QUOTED(GLSLANG_EXT_EXECUTABLE) " --front-end native",
          QUOTED(GLSLANG_EXT_REFERENCE_GLSLANG));
}

TEST_P(FallBackFlagTest, ActsAsInGlslang) {
  Compare(GetParam(), QUOTED(GLSLANG_EXT_EXECUTABLE), QUOTED(GLSLANG_EXT_REFERENCE_GLSLANG));
}

TEST_P(GlslcFlagTest, ActsAsInGlslc) {
  Compare(GetParam(), QUOTED(GLSLANG_EXT_BINARY_DIR "/bin/glslc-ext"),
          QUOTED(GLSLANG_EXT_REFERENCE_GLSLC));
}

std::string NameOf(const ::testing::TestParamInfo<Row>& info) { return info.param.name; }

INSTANTIATE_TEST_SUITE_P(, NativeFlagTest, ::testing::ValuesIn(kNativeRows), NameOf);
INSTANTIATE_TEST_SUITE_P(, FallBackFlagTest, ::testing::ValuesIn(kFallBackRows), NameOf);
INSTANTIATE_TEST_SUITE_P(, GlslcFlagTest, ::testing::ValuesIn(kGlslcRows), NameOf);

}  // namespace
}  // namespace glslang_ext::test
