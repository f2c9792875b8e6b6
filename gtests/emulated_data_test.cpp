// What lavapipe runs wrongly with real heaps, and so only emulated ones can show: plain data of
// every width, and the sampler heap's data.

#include <gmock/gmock.h>

#include "gtests/support/gpu_fixture.h"

namespace glslang_ext::test {
namespace {

class EmulatedDataTest : public GpuTest, public ::testing::WithParamInterface<HeapForm> {
 protected:
  HeapForm heap_form() const override { return GetParam(); }

  void Run(const std::string& code, std::string_view types = "shader_explicit_arithmetic_types") {
    const std::string extension = "EXT_" + std::string(types);
    RunAndCheck(Prologue({"EXT_structured_descriptor_heap", extension}) + code);
  }
};

TEST_P(EmulatedDataTest, VectorsMatricesAndStructsArePackedAsScalars) {
  job().PutResourceData(256, Pack(Ramp(40)));
  Run(R"(
    struct Plain { float f; vec2 v[2]; };
    layout(heap_offset = 256) resourceheap Heap {
      float a;
      vec3 b;
      mat2x3 columns;
      layout(row_major) mat2x3 rows;
      bool flag;
      Plain plain[];
    };
    void main() {
      PUT(vec4(a, b));  // = 0.0 1.0 2.0 3.0
      PUT(vec4(b.zx, b[V(1)], b.zy[V(0)]));  // = 3.0 1.0 2.0 3.0
      PUT(vec4(columns[V(1)], columns[0][V(2)]));  // = 7.0 8.0 9.0 6.0
      PUT(vec4(rows[V(1)], rows[0][V(2)]));  // = 11.0 13.0 15.0 14.0
      mat2x3 copy = rows;
      PUT(copy[0]);  // = 10.0 12.0 14.0
      // A second read of a shape goes through a function.
      PUT(mat2(columns) + mat2(columns) - mat2(rows));  // = -2.0 -2.0 3.0 3.0
      PUT(flag);  // = true
      Plain second = plain[V(1)];
      PUT(vec4(second.f, second.v[1], plain[2].v[V(0)].y));  // = 22.0 25.0 26.0 29.0
    })");
}

TEST_P(EmulatedDataTest, ALongArrayIsCopiedByALoop) {
  job().PutResourceData(0, Pack(Ramp(200)));
  Run(R"(
    resourceheap Heap { vec2 many[100]; };
    void main() {
      vec2 copy[100] = many;
      PUT(vec4(copy[0], copy[V(99)]));  // = 0.0 1.0 198.0 199.0
    })");
}

// With a byte among the members, `heap_offset` may leave each wider one across two words.
TEST_P(EmulatedDataTest, EveryWidthAtEveryAlignment) {
  constexpr uint16_t kMinusTwoAndAHalf = 0xc100;
  const Bytes block = Pack(int8_t{-3}, uint8_t{200}, int16_t{-300}, uint16_t{60'000},
                           kMinusTwoAndAHalf, 0x12345678, 1.5F, int64_t{-5'000'000'000}, 0.25);
  for (uint32_t i = 0; i < 4; ++i) job().PutResourceData(65 * i, block);
  Run(R"(
    layout(local_size_x = 4) in;
    layout(heap_offset = 65 * gl_LocalInvocationIndex) resourceheap Heap {
      int8_t a; uint8_t b; int16_t c; uint16_t d; float16_t e; int f; float g; int64_t h; double i;
    };
    layout(heap_offset = 65 * 3) resourceheap Constant { u8vec2 bytes; i16vec3 shorts; int word; };
    void main() {
      PUT(ivec4(a, b, c, d) == ivec4(-3, 200, -300, 60000));  // = true true true true
      PUT(a * int8_t(2) == int8_t(-6) && e + e == -5.0hf && d / 2us == 30000us);  // = true true true true
      PUT(f == 0x12345678 && g == 1.5 && h == -5000000000l && i == 0.25lf);  // = true true true true
      if (gl_LocalInvocationIndex != 0) return;
      PUT(ivec4(bytes.yx, shorts[V(1)], word));  // = 200 253 -5536 0x12345678
    })");
}

TEST_P(EmulatedDataTest, ShortsWithOnlyTheirStorageExtension) {
  job().PutResourceData(0, Pack(int16_t{-7}, uint16_t{0x3c00}, uint16_t{0x4000}));
  const Buffer copies = job().AddBuffer(Pack(0));
  job().PutStorageBuffer(ComputeJob::Binding(0), copies);
  Run(R"(
    resourceheap Heap { int16_t whole; f16vec2 halves; };
    layout(binding = 0) buffer Copies { int16_t first; float16_t second; };
    void main() {
      PUT(vec3(int(whole), vec2(halves)));  // = -7.0 1.0 2.0
      first = whole;
      second = halves[1];
    })",
      "shader_16bit_storage");
  EXPECT_THAT(job().Read<uint16_t>(copies), ::testing::ElementsAre(0xfff9, 0x4000));
}

TEST_P(EmulatedDataTest, EachHeapHasItsOwnData) {
  job().PutResourceData(ComputeJob::kSlot, Pack(1));
  job().PutSamplerData(ComputeJob::kSlot, Pack(2));
  Run(R"(
    resourceheap Resources { texture2D skipped; int number; } resources;
    samplerheap Samplers { sampler skipped; int number; } samplers;
    void main() {
      PUT(ivec2(resources.number, samplers.number));  // = 1 2
    })");
}

INSTANTIATE_TEST_SUITE_P(Typed, EmulatedDataTest, ::testing::Values(HeapForm::kTyped));
INSTANTIATE_TEST_SUITE_P(Mutable, EmulatedDataTest, ::testing::Values(HeapForm::kMutable));

}  // namespace
}  // namespace glslang_ext::test
