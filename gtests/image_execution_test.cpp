// The same image and texture functions, on resources that are bound, in heap arrays and in heap
// blocks.

#include <gmock/gmock.h>

#include "gtests/support/gpu_fixture.h"

namespace glslang_ext::test {
namespace {

using ::testing::ElementsAre;

// Each defines RESOURCE and SAMPLER, which declare `name` for the descriptor of `binding`, and
// AT(name), which names it. `qualifiers` come before the type.
struct Path {
  const char* name;
  const char* macros;
};

void PrintTo(const Path& path, std::ostream* out) { *out << path.name; }

constexpr Path kPaths[] = {
    {"Bound", R"(
#define RESOURCE(slot, qualifiers, type, name) layout(binding = slot) qualifiers uniform type name;
#define SAMPLER(slot, type, name) RESOURCE(slot, , type, name)
#define AT(name) name
)"},
    {"HeapArray", R"(
#define RESOURCE(slot, qualifiers, type, name) const int name##_slot = BOUND / 256 + slot; \
  layout(descriptor_heap, descriptor_stride = 256) qualifiers uniform type name[];
#define SAMPLER(slot, type, name) RESOURCE(slot, , type, name)
#define AT(name) name[V(name##_slot)]
)"},
    {"HeapBlock", R"(
#define RESOURCE(slot, qualifiers, type, name) \
  layout(heap_offset = BOUND + 256 * slot) resourceheap name##Block { qualifiers type it; } name;
#define SAMPLER(slot, type, name) \
  layout(heap_offset = BOUND + 256 * slot) samplerheap name##Block { type it; } name;
#define AT(name) name.it
)"},
};

class ImageTest : public GpuTest, public ::testing::WithParamInterface<Path> {
 protected:
  void Run(const std::string& code) {
    flags_ = {"-DBOUND=" + std::to_string(Slot(0))};
    RunAndCheck(Prologue({"EXT_descriptor_heap", "EXT_structured_descriptor_heap",
                          "EXT_nonuniform_qualifier", "EXT_samplerless_texture_functions",
                          "EXT_shader_image_load_formatted", "EXT_shader_atomic_float"}) +
                GetParam().macros + code);
  }

  static uint32_t Slot(uint32_t slot) { return ComputeJob::Binding(slot); }

  Image PutImage(uint32_t slot, const ImageSpec& shape, const Bytes& texels) {
    const Image image = job().AddImage(shape, texels);
    job().PutStorageImage(Slot(slot), image);
    return image;
  }

  void PutTexture(uint32_t slot, const ImageSpec& shape, const Bytes& texels) {
    job().PutTexture(Slot(slot), job().AddImage(shape, texels));
  }
};

TEST_P(ImageTest, LoadsAndStoresEachFormat) {
  PutImage(0, {Format::kR32f, 3, 2}, Pack(Ramp(6)));
  const Image signed_image = PutImage(1, {Format::kR32i, 2, 1}, Pack(-5, 0));
  const Image colors = PutImage(2, {Format::kRgba8, 2, 1}, Pack(0xff0033ffU, 0));
  Run(R"(
    RESOURCE(0, layout(r32f) readonly, image2D, reads)
    RESOURCE(1, layout(r32i) coherent, iimage2D, both)
    RESOURCE(2, readonly, image2D, any_format)
    RESOURCE(2, writeonly, image2D, writes)
    void main() {
      PUT(imageLoad(AT(reads), ivec2(1, 1)));  // = 4.0 0.0 0.0 1.0
      PUT(ivec4(imageSize(AT(reads)), imageSize(AT(writes))));  // = 3 2 2 1
      imageStore(AT(both), ivec2(1, 0), imageLoad(AT(both), ivec2(0)) * 2);
      vec4 color = imageLoad(AT(any_format), ivec2(0));
      PUT(color);  // = ~1.0 ~0.2 0.0 ~1.0
      imageStore(AT(writes), ivec2(1, 0), color.bgra);
    })");
  EXPECT_THAT(job().Read<int>(signed_image), ElementsAre(-5, -10));
  EXPECT_THAT(job().Read<uint32_t>(colors), ElementsAre(0xff0033ff, 0xffff3300));
}

TEST_P(ImageTest, LayeredImages) {
  PutImage(0, {Format::kR32f, 2, 2, ImageKind::k3d, 3}, Pack(Ramp(12)));
  PutImage(1, {Format::kR32f, 2, 1, ImageKind::k2dArray, 4}, Pack(Ramp(8)));
  PutImage(2, {Format::kR32f, 1, 1, ImageKind::kCube, 6}, Pack(Ramp(6)));
  Run(R"(
    RESOURCE(0, layout(r32f), image3D, volume)
    RESOURCE(1, layout(r32f), image2DArray, layers)
    RESOURCE(2, layout(r32f), imageCube, cube)
    void main() {
      PUT(imageLoad(AT(volume), ivec3(1, 0, 2)).x);  // = 9.0
      PUT(imageLoad(AT(layers), ivec3(1, 0, 3)).x);  // = 7.0
      PUT(imageLoad(AT(cube), ivec3(0, 0, 4)).x);  // = 4.0
      PUT(imageSize(AT(volume)));  // = 2 2 3
      PUT(imageSize(AT(layers)));  // = 2 1 4
      PUT(imageSize(AT(cube)));  // = 1 1
    })");
}

TEST_P(ImageTest, Atomics) {
  const Image signed_image = PutImage(0, {Format::kR32i, 2, 1}, Pack(0, 5));
  const Image unsigned_image = PutImage(1, {Format::kR32ui, 1, 1}, Pack(5));
  const Image real_image = PutImage(2, {Format::kR32f, 1, 1}, Pack(1.5F));
  Run(R"(
    RESOURCE(0, layout(r32i) coherent, iimage2D, i)
    RESOURCE(1, layout(r32ui), uimage2D, u)
    RESOURCE(2, layout(r32f) volatile, image2D, f)
    void main() {
      const ivec2 at = ivec2(1, 0);
      PUT(imageAtomicAdd(AT(i), at, 1));  // = 5
      PUT(imageAtomicMin(AT(i), at, -2));  // = 6
      PUT(imageAtomicAnd(AT(i), at, 7));  // = -2
      PUT(imageAtomicOr(AT(i), at, 8));  // = 6
      PUT(imageAtomicXor(AT(i), at, 3));  // = 14
      PUT(imageAtomicCompSwap(AT(i), at, 13, 40));  // = 13
      PUT(imageAtomicMax(AT(u), ivec2(0), 0x80000000u));  // = 5u
      PUT(imageAtomicExchange(AT(f), ivec2(0), 2.0));  // = 1.5
      PUT(imageAtomicAdd(AT(f), ivec2(0), 0.5));  // = 2.0
    })");
  EXPECT_THAT(job().Read<int>(signed_image), ElementsAre(0, 40));
  EXPECT_THAT(job().Read<uint32_t>(unsigned_image), ElementsAre(0x80000000));
  EXPECT_THAT(job().Read<float>(real_image), ElementsAre(2.5F));
}

TEST_P(ImageTest, TexelBuffers) {
  const Buffer written = job().AddBuffer(Pack(1, 2, 3));
  job().PutImageBuffer(Slot(0), written, Format::kR32ui);
  job().PutTextureBuffer(Slot(1), job().AddBuffer(Pack(Ramp(8))), Format::kRgba32f);
  Run(R"(
    RESOURCE(0, layout(r32ui), uimageBuffer, words)
    RESOURCE(1, , textureBuffer, vectors)
    void main() {
      PUT(texelFetch(AT(vectors), 1));  // = 4.0 5.0 6.0 7.0
      PUT(ivec2(imageSize(AT(words)), textureSize(AT(vectors))));  // = 3 2
      imageStore(AT(words), 0, imageLoad(AT(words), 2) * 10);
      PUT(imageAtomicAdd(AT(words), 1, 5u));  // = 2u
    })");
  EXPECT_THAT(job().Read<int>(written), ElementsAre(30, 7, 3));
}

// Level 0 holds 0 to 15, level 1 holds 16 to 19, and level 2 holds 20.
constexpr ImageSpec kMipmapped = {Format::kR32f, 4, 4, ImageKind::k2d, 1, 3};

TEST_P(ImageTest, SamplesWithEachOperand) {
  PutTexture(0, kMipmapped, Pack(Ramp(21)));
  job().PutSampler(Slot(1), {});
  job().PutSampler(Slot(2), {.is_linear = true});
  job().PutSampler(Slot(3), {.repeats = true});
  Run(R"(
    RESOURCE(0, , texture2D, t)
    SAMPLER(1, sampler, nearest)
    SAMPLER(2, sampler, linear)
    SAMPLER(3, sampler, repeating)
    #define T sampler2D(AT(t), AT(nearest))
    void main() {
      const vec2 uv = vec2(0.375, 0.625);  // The middle of texel (1, 2).
      PUT(vec3(texture(T, uv).x, textureLod(T, uv, 1).x, textureLod(T, uv, 2).x));  // = 9.0 18.0 20.0
      PUT(textureLod(sampler2D(AT(t), AT(linear)), vec2(0.5, 0.125), 0).x);  // = ~1.5
      PUT(textureLod(sampler2D(AT(t), AT(repeating)), uv + 1, 0).x);  // = 9.0
      PUT(textureLod(T, uv + 1, 0).x);  // = 15.0
      PUT(textureLodOffset(T, uv, 0, ivec2(2, -1)).x);  // = 7.0
      PUT(textureOffset(T, uv, ivec2(-1, 1)).x);  // = 12.0
      PUT(textureGrad(T, uv, vec2(0.5, 0), vec2(0, 0.5)).x);  // = 18.0
      PUT(textureGradOffset(T, uv, vec2(0.5, 0), vec2(0, 0.5), ivec2(1, 0)).x);  // = 19.0
      PUT(vec2(textureProj(T, vec3(uv * 2, 2)).x, textureProjLod(T, vec4(uv * 4, 99, 4), 1).x));  // = 9.0 18.0
      PUT(textureProjLodOffset(T, vec3(uv * 2, 2), 0, ivec2(1, 0)).x);  // = 10.0
    })");
}

TEST_P(ImageTest, FetchesGathersAndQueries) {
  PutTexture(0, kMipmapped, Pack(Ramp(21)));
  PutTexture(2, {Format::kR32i, 2, 1}, Pack(-1, -2));
  job().PutSampler(Slot(1), {});
  Run(R"(
    RESOURCE(0, , texture2D, t)
    RESOURCE(2, , itexture2D, integers)
    SAMPLER(1, sampler, nearest)
    #define T sampler2D(AT(t), AT(nearest))
    void main() {
      PUT(vec2(texelFetch(AT(t), ivec2(3, 1), 0).x, texelFetch(T, ivec2(1, 0), 1).x));  // = 7.0 17.0
      PUT(texelFetchOffset(T, ivec2(3, 1), 0, ivec2(-2, 1)).x);  // = 9.0
      PUT(texelFetch(AT(integers), ivec2(1, 0), 0));  // = -2 0 0 1
      PUT(ivec4(textureSize(AT(t), 0), textureSize(T, 1)));  // = 4 4 2 2
      PUT(textureQueryLevels(T));  // = 3
      const vec2 corner = vec2(0.25);  // Where texels 0, 1, 4 and 5 meet.
      PUT(textureGather(T, corner));  // = 4.0 5.0 1.0 0.0
      PUT(textureGather(T, corner, 3));  // = 1.0 1.0 1.0 1.0
      PUT(textureGatherOffset(T, corner, V(ivec2(2, 1))));  // = 10.0 11.0 7.0 6.0
      PUT(textureGatherOffsets(T, corner, ivec2[](ivec2(0), ivec2(3, 0), ivec2(0, 2), ivec2(1))));  // = 0.0 3.0 8.0 5.0
    })");
}

TEST_P(ImageTest, SamplesEachShape) {
  PutTexture(0, {Format::kR32f, 2, 2, ImageKind::k3d, 2}, Pack(Ramp(8)));
  PutTexture(1, {Format::kR32f, 2, 1, ImageKind::k2dArray, 3}, Pack(Ramp(6)));
  PutTexture(2, {Format::kR32f, 1, 1, ImageKind::kCube, 6}, Pack(Ramp(6)));
  job().PutSampler(Slot(3), {});
  Run(R"(
    RESOURCE(0, , texture3D, volume)
    RESOURCE(1, , texture2DArray, layers)
    RESOURCE(2, , textureCube, cube)
    SAMPLER(3, sampler, nearest)
    void main() {
      PUT(textureLod(sampler3D(AT(volume), AT(nearest)), vec3(0.9, 0.1, 0.9), 0).x);  // = 5.0
      PUT(textureLod(sampler2DArray(AT(layers), AT(nearest)), vec3(0.1, 0.5, 2), 0).x);  // = 4.0
      PUT(textureLod(samplerCube(AT(cube), AT(nearest)), vec3(0, -1, 0), 0).x);  // = 3.0
      PUT(textureSize(AT(layers), 0));  // = 2 1 3
    })");
}

TEST_P(ImageTest, ComparesDepth) {
  PutTexture(0, {Format::kDepth32f, 2, 2}, Pack(0.2F, 0.4F, 0.6F, 0.8F));
  PutTexture(1, {Format::kDepth32f, 1, 1, ImageKind::k2dArray, 2}, Pack(0.2F, 0.8F));
  job().PutSampler(Slot(2), {.compares_less = true});
  Run(R"(
    RESOURCE(0, , texture2D, depth)
    RESOURCE(1, , texture2DArray, layers)
    SAMPLER(2, samplerShadow, less)
    #define T sampler2DShadow(AT(depth), AT(less))
    void main() {
      PUT(vec2(textureLod(T, vec3(0.9, 0.1, 0.3), 0), textureLod(T, vec3(0.9, 0.1, 0.5), 0)));  // = 1.0 0.0
      PUT(vec2(textureProjLod(T, vec4(1.8, 0.2, 0.6, 2), 0), textureProjLod(T, vec4(1.8, 0.2, 1, 2), 0)));  // = 1.0 0.0
      PUT(textureGather(T, vec2(0.5), 0.7));  // = 0.0 1.0 0.0 0.0
      PUT(textureGrad(sampler2DArrayShadow(AT(layers), AT(less)), vec4(0.5, 0.5, 1, 0.5), vec2(0), vec2(0)));  // = 1.0
    })");
}

TEST_P(ImageTest, ResourcesAsArguments) {
  PutTexture(0, {Format::kR32f, 2, 1}, Pack(3.0F, 4.0F));
  job().PutSampler(Slot(1), {});
  const Image image = PutImage(2, {Format::kR32f, 1, 1}, Pack(0.0F));
  Run(R"(
    RESOURCE(0, , texture2D, t)
    SAMPLER(1, sampler, nearest)
    RESOURCE(2, writeonly, image2D, target)
    float Sample(texture2D from, sampler how) { return textureLod(sampler2D(from, how), vec2(0.9), 0).x; }
    float Twice(texture2D from, sampler how) { return 2 * Sample(from, how); }
    void Store(writeonly image2D to, float value) { imageStore(to, ivec2(0), vec4(value)); }
    void main() {
      PUT(Twice(AT(t), AT(nearest)));  // = 8.0
      Store(AT(target), 6.0);
    })");
  EXPECT_THAT(job().Read<float>(image), ElementsAre(6));
}

INSTANTIATE_TEST_SUITE_P(Paths, ImageTest, ::testing::ValuesIn(kPaths),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace glslang_ext::test
