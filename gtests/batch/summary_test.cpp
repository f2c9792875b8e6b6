// A summary that is reused must be the one that the module itself would give.

#include "Driver/batch/summary.h"

#include <gmock/gmock.h>

#include <set>

#include "SPIRV/link/fingerprint.h"
#include "fuzz/seeds.h"
#include "fuzz/shader_input.h"

namespace glslang_ext::batch {
namespace {

// Each value of V but 0 changes one thing that a host or another stage can see. NOISE changes only
// the code and the ids.
constexpr const char* kShader = R"(#version 460
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_buffer_reference : require
#if NOISE
const int kTable[3] = {7, 8, 9};
int scratch;
#endif
#if V == 1
#define power strength
#endif
layout(constant_id = 0) const uint kCount = V == 2 ? 3 : 2;
struct Light { vec3 at; float power; float steps[V == 3 ? 2 : 1]; float taps[kCount]; };
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Leaf;
#if V == 20
#define Owner Leaf
#else
#define Owner Node
#endif
layout(buffer_reference) buffer Leaf { Owner owner; };
layout(buffer_reference) buffer Node { Node next; Leaf leaf; float weights[V == 4 ? 2 : 1]; };
layout(buffer_reference) buffer Loose { float loose; };
layout(buffer_type) uniform Sun { Light light; };
layout(buffer_type) buffer Moon { float phase; };
layout(buffer_reference) buffer Never;
layout(push_constant) uniform Push { Node first; uvec2 address; uint a, b; Never never; } push;
layout(heap_offset =
#if V == 5
       push.b
#elif V == 6
       push.a + 64
#elif V == 7
       push.a + 128
#else
       push.a
#endif
       ) resourceheap Scene {
  uint counts[V == 8 ? 40 : 1];
  Sun sun;
  Moon moon;
  texture2D sky;
#if V == 21
  layout(buffer_reference) buffer { int x; } near;
  layout(buffer_reference) buffer { uint x; } far;
#else
  layout(buffer_reference) buffer { uint x; } near;
  layout(buffer_reference) buffer { int x; } far;
#endif
} scene;
layout(descriptor_heap) readonly buffer Data { float data[]; } all_data[];
layout(descriptor_heap) uniform texture2D textures[];
layout(set = 1, binding = V == 9 ? 1 : 0) uniform texture2D bound[V == 10 ? 3 : 2];
layout(set = 1, binding = 4) buffer Counter { uint counter; };
layout(location = 0) in Block { float x; float y; } block;
layout(location = V == 11 ? 3 : 2) in float plain;
layout(location = 5) in float spare;
layout(location = V == 12 ? 1 : 0) out float color;
float Unused() { return spare + counter; }
void main() {
  color = 0;
#if NOISE
  for (scratch = 0; scratch < 3; ++scratch) color += sin(kTable[scratch] * color);
#endif
  color += scene.sun.light.power + block.x + plain + push.first.next.weights[0];
  color += texelFetch(bound[1], ivec2(0), 0).x;
#if V == 13
  color += scene.moon.phase;
#elif V == 14
  color += block.y;
#elif V == 15
  color += spare;
#elif V == 16
  color += atomicAdd(counter, 1);
#elif V == 17
  color += all_data[push.b].data.length();
#elif V == 18
  color += texelFetch(textures[push.b], ivec2(0), 0).x;
#elif V == 19
  color += Loose(push.address).loose;
#endif
}
)";

std::string LinesOf(Summarizer& summarizer, const Shader& shader, const CompileOptions& options,
                    const PlainModule& plain, const CompileResult& result) {
  const Result<Summaries> summaries = summarizer.Summarize(
      {{true, true}, "s", shader.stage, options.heap_emulation, &plain, result.real_heap_module});
  if (!summaries) return summaries.failure().message;
  return (*summaries)[kInterface]->line + (*summaries)[kDeclarations]->line;
}

TEST(SummaryTest, FingerprintFollowsWhatIsDeclaredAndUsedButNotTheCode) {
  std::set<uint64_t> fingerprints;
  std::set<std::string> lines;
  for (int variant = 0; variant < 22; ++variant) {
    for (const char* noise : {"0", "1"}) {
      const Shader shader{"a.frag", kShader, Stage::kFragment};
      const CompileOptions options{
          .target = VulkanTarget(3),
          .front_end = FrontEnd::kNative,
          .preamble = "#define V " + std::to_string(variant) + "\n#define NOISE " + noise + '\n'};
      PlainModule plain;
      const CompileResult result = CompileAndKeepPlain(shader, options, plain);
      ASSERT_EQ(result.diagnostics, "");
      fingerprints.insert(spirv::FingerprintOfDeclarations(plain.words).value());
      Summarizer fresh;
      lines.insert(LinesOf(fresh, shader, options, plain, result));
      ASSERT_EQ(lines.size(), variant + 1);
      ASSERT_EQ(fingerprints.size(), variant + 1);
    }
  }
}

TEST(SummaryTest, EveryShaderOfTheTestsGetsItsOwnAndKeepsItsStrippedModule) {
  Summarizer shared;
  int count = 0;
  for (const std::string& seed : fuzz::SeedsFor("compile")) {
    std::optional<fuzz::ShaderInput> input = fuzz::ReadShaderInput(seed);
    if (!input) continue;
    CompileOptions& options = input->options;
    options.debug = DebugLevel::kNone;
    options.validate = false;
    options.keep_real_heap_module = true;
    PlainModule plain;
    const CompileResult result = CompileAndKeepPlain(input->shader, options, plain);
    if (result.module.empty()) continue;
    ++count;
    EXPECT_TRUE(result.module == Compile(input->shader, options).module) << seed;
    Summarizer fresh;
    const std::string own = LinesOf(fresh, input->shader, options, plain, result);
    EXPECT_THAT(own, ::testing::StartsWith("interface")) << seed;
    EXPECT_EQ(LinesOf(shared, input->shader, options, plain, result), own) << seed;
  }
  EXPECT_GT(count, 100);
}

}  // namespace
}  // namespace glslang_ext::batch
