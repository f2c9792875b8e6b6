// What is particular to heaps: indexing, strides, aliasing and the layout of heap blocks. Plain
// data in a heap block is 64 bits wide here, as lavapipe reads no other width rightly.

#include <gmock/gmock.h>

#include "gtests/support/gpu_fixture.h"

namespace glslang_ext::test {
namespace {

using ::testing::ElementsAre;

constexpr uint32_t RoundUp(uint32_t value, uint32_t unit) {
  return (value + unit - 1) / unit * unit;
}

// The parameter is a flag that chooses the heap form.
class HeapTest : public GpuTest, public ::testing::WithParamInterface<const char*> {
 protected:
  void Run(const std::string& code) {
    flags_.emplace_back(GetParam());
    RunAndCheck(Prologue({"EXT_descriptor_heap", "EXT_structured_descriptor_heap",
                          "EXT_nonuniform_qualifier", "EXT_samplerless_texture_functions",
                          "EXT_buffer_reference", "EXT_shader_explicit_arithmetic_types_int64"}) +
                "int Texel(itexture2D t) { return texelFetch(t, ivec2(0), 0).x; }\n" + code);
  }

  uint32_t buffer_size() { return job().sizes().buffer; }
  uint32_t image_size() { return job().sizes().image; }
  uint32_t larger_size() { return std::max(buffer_size(), image_size()); }

  // Each of these resources holds just `value`.
  Buffer PutStorage(uint32_t offset, int value) {
    const Buffer buffer = job().AddBuffer(Pack(value));
    job().PutStorageBuffer(offset, buffer);
    return buffer;
  }
  void PutUniform(uint32_t offset, int value) {
    job().PutUniformBuffer(offset, job().AddBuffer(Pack(value, 0, 0, 0)));
  }
  void PutTexture(uint32_t offset, int value) {
    job().PutTexture(offset, job().AddImage({Format::kR32i, 1, 1}, Pack(value)));
  }
  Image PutImage(uint32_t offset, int value) {
    const Image image = job().AddImage({Format::kR32i, 1, 1}, Pack(value));
    job().PutStorageImage(offset, image);
    return image;
  }
  void PutData(uint32_t offset, int64_t value) { job().PutResourceData(offset, Pack(value)); }
};

TEST_P(HeapTest, EachInvocationPicksItsOwnDescriptors) {
  const uint32_t textures = 4096 / image_size();
  std::vector<Buffer> outputs;
  for (int i = 0; i < 4; ++i) {
    outputs.push_back(PutStorage(i * buffer_size(), i));
    PutUniform((4 + i) * buffer_size(), 10 * i);
    PutTexture((textures + i) * image_size(), 100 * i);
  }
  job().Push(Pack(textures));
  Run(R"(
    layout(local_size_x = 4) in;
    layout(push_constant) uniform P { uint first_texture; };
    layout(descriptor_heap) buffer S { int value; } storage[];
    layout(descriptor_heap) uniform U { int value; } uniforms[];
    layout(descriptor_heap) uniform itexture2D textures[];
    void main() {
      uint id = gl_LocalInvocationIndex;
      PUT(uniforms[7 - id].value);  // = 30 20 10 0
      PUT(Texel(textures[nonuniformEXT(first_texture + (id ^ 1))]));  // = 100 0 300 200
      storage[id].value *= -1;
    })");
  for (int i = 0; i < 4; ++i) EXPECT_THAT(job().Read<int>(outputs[i]), ElementsAre(-i));
}

TEST_P(HeapTest, AnIndexIsEvaluatedOnceAndInOrder) {
  const Buffer first = PutStorage(0, 1);
  const Buffer second = PutStorage(buffer_size(), 2);
  Run(R"(
    layout(descriptor_heap) buffer S { int value; } storage[];
    void Double(inout int x, inout int index) { x *= 2; index = 0; }
    void main() {
      int i = 0;
      storage[i++].value += 10;
      PUT(i);  // = 1
      Double(storage[i].value, i);
      storage[i].value = ++i + storage[0].value;
      PUT(atomicAdd(storage[i--].value, 100));  // = 4
      PUT(i == 0 || storage[1000].value == 0);  // = true
    })");
  EXPECT_THAT(job().Read<int>(first), ElementsAre(12));
  EXPECT_THAT(job().Read<int>(second), ElementsAre(104));
}

TEST_P(HeapTest, ArraysAliasOneHeap) {
  job().PutStorageBuffer(2 * buffer_size(), job().AddBuffer(Pack(Ramp(7))));
  Run(R"(
    layout(descriptor_heap) readonly buffer Floats { float at[]; } floats[];
    layout(descriptor_heap) readonly buffer Tail { uint head; vec2 at[]; } tails[4];
    layout(descriptor_heap) readonly buffer Grid { float at[]; } grid[][2];
    void main() {
      PUT(ivec3(floats[2].at.length(), tails[V(2)].at.length(), tails.length()));  // = 7 2 4
      PUT(vec4(floats[V(2)].at[6], tails[2].at[1], grid[V(1)][0].at[3]));  // = 6.0 4.0 5.0 3.0
    })");
}

TEST_P(HeapTest, DefaultQualifier) {
  PutUniform(buffer_size(), 1);
  PutStorage(2 * buffer_size(), 2);
  Run(R"(
    layout(descriptor_heap) uniform;
    layout(descriptor_heap) buffer;
    uniform U { int value; } uniforms[];
    buffer S { int value; } storage[];
    void main() {
      PUT(ivec2(uniforms[V(1)].value, storage[V(2)].value));  // = 1 2
    })");
}

TEST_P(HeapTest, AtomicsOnAnImageArgument) {
  const Image in_array = PutImage(image_size(), 1);
  const Image in_block = PutImage(4096, 2);
  const Image bound = PutImage(ComputeJob::Binding(0), 3);
  Run(R"(
    layout(descriptor_heap, r32i) uniform iimage2D images[];
    layout(heap_offset = 4096) resourceheap Heap { layout(r32i) iimage2D member; };
    layout(binding = 0, r32i) uniform iimage2D bound;
    int Bump(layout(r32i) iimage2D image) { return imageAtomicAdd(image, ivec2(0), 10); }
    int Outer(layout(r32i) iimage2D image) { return Bump(image); }
    void main() {
      PUT(ivec3(Bump(images[V(1)]), Outer(member), Outer(bound)));  // = 1 2 3
    })");
  EXPECT_THAT(job().Read<int>(in_array), ElementsAre(11));
  EXPECT_THAT(job().Read<int>(in_block), ElementsAre(12));
  EXPECT_THAT(job().Read<int>(bound), ElementsAre(13));
}

TEST_P(HeapTest, ArraysOfDescriptorsAsArguments) {
  for (int i = 0; i < 4; ++i) PutTexture(i * image_size(), 10 + i);
  PutTexture(ComputeJob::Binding(1), 20);
  Run(R"(
    layout(descriptor_heap) uniform itexture2D sized[2];
    layout(descriptor_heap) uniform itexture2D grid[][2];
    resourceheap Heap { itexture2D skipped; itexture2D members[2]; };
    layout(binding = 0) uniform itexture2D bound[2];
    int At(itexture2D pair[2], int i) { return Texel(pair[i]); }
    void main() {
      int row = V(1);
      PUT(ivec4(At(sized, 1), At(grid[row], row--), At(members, V(1)), At(bound, 1)));  // = 11 13 12 20
    })");
}

TEST_P(HeapTest, BlocksWithOneBufferTypeKeepTheirOwnQualifiers) {
  PutStorage(0, 1);
  const Buffer written = PutStorage(buffer_size(), 0);
  Run(R"(
    layout(buffer_type) buffer S { int value; int rest[]; };
    resourceheap Heap { readonly S from; writeonly S to; };
    void main() {
      to.value = from.value + 1;
      PUT(from.rest.length());  // = 0
    })");
  EXPECT_THAT(job().Read<int>(written), ElementsAre(2));
}

TEST_P(HeapTest, HeapOffsetFromAnotherHeapResource) {
  PutUniform(0, 2048);
  PutTexture(2048 + 2 * image_size(), 7);
  // GLSL 4.60, section 4.11: a specialized size leaves the block laid out for the default one.
  job().Specialize(0, Pack(1));
  Run(R"(
    layout(constant_id = 0) const int kSkipped = 2;
    layout(buffer_type) uniform U { uint offset; };
    resourceheap Root { U table; } root;
    layout(heap_offset = root.table.offset) resourceheap Table {
      itexture2D skipped[kSkipped];
      itexture2D last;
    };
    int early = Texel(last);
    void main() {
      PUT(ivec2(early, skipped.length()));  // = 7 1
    })");
}

TEST_P(HeapTest, DescriptorStride) {
  PutStorage(3 * 512, 1);
  PutImage(1024, 2);
  PutTexture(2 * 2048, 3);
  job().Specialize(0, Pack(2048));
  Run(R"(
    layout(constant_id = 0) const uint kStride = 256;
    layout(descriptor_heap, descriptor_stride = 512) buffer S { int value; } storage[];
    layout(descriptor_heap, descriptor_stride = 1024, r32i) readonly uniform iimage2D images[];
    layout(descriptor_heap, descriptor_stride = kStride) uniform itexture2D textures[];
    void main() {
      PUT(ivec3(storage[3].value, imageLoad(images[V(1)], ivec2(0)).x, Texel(textures[2])));  // = 1 2 3
    })");
}

constexpr const char* kOneSlotForEachIndex = R"(
    layout(descriptor_heap) buffer S { int value; } storage[];
    layout(descriptor_heap) uniform itexture2D textures[];
    layout(descriptor_heap, descriptor_stride = 4096) uniform U { int value; } own_stride[];
    void main() {
      PUT(ivec3(storage[V(1)].value, Texel(textures[V(2)]), own_stride[1].value));  // = 1 2 3
    })";

TEST_P(HeapTest, UnifiedStrideFlag) {
  PutStorage(larger_size(), 1);
  PutTexture(2 * larger_size(), 2);
  PutUniform(4096, 3);
  flags_ = {"--heap-stride", "unified"};
  Run(kOneSlotForEachIndex);
}

TEST_P(HeapTest, FixedStrideFlag) {
  PutStorage(512, 1);
  PutTexture(2 * 512, 2);
  PutUniform(4096, 3);
  flags_ = {"--heap-stride", "512"};
  Run(kOneSlotForEachIndex);
}

TEST_P(HeapTest, OneFunctionServesBoundAndHeapResources) {
  PutTexture(ComputeJob::Binding(0), 1);
  PutTexture(image_size(), 2);
  PutTexture(4096, 3);
  Run(R"(
    layout(binding = 0) uniform itexture2D bound;
    layout(descriptor_heap) uniform itexture2D textures[];
    layout(heap_offset = 4096) resourceheap Heap { itexture2D member; };
    void main() {
      PUT(ivec3(Texel(bound), Texel(textures[1]), Texel(member)));  // = 1 2 3
    })");
}

TEST_P(HeapTest, BlockMembersAreRoundedUpToTheirAlignment) {
  const uint32_t texture = RoundUp(8, image_size());
  const uint32_t storage = RoundUp(texture + image_size() + 8, buffer_size());
  const uint32_t image = RoundUp(storage + 2 * buffer_size(), image_size());
  PutData(0, 1);
  PutTexture(texture, 2);
  PutData(texture + image_size(), 3);
  const Buffer written = PutStorage(storage, 4);
  PutUniform(storage + buffer_size(), 5);
  const Image drawn = PutImage(image, 0);
  Run(R"(
    layout(buffer_type) buffer S { int value; };
    layout(buffer_type) uniform U { int value; };
    resourceheap Heap {
      int64_t a;
      itexture2D b;
      int64_t c;
      coherent S d;
      U e;
      layout(r32i) writeonly iimage2D f;
    } heap;
    void main() {
      PUT(ivec4(heap.a, Texel(heap.b), heap.c, heap.d.value++));  // = 1 2 3 4
      imageStore(heap.f, ivec2(0), ivec4(heap.e.value));
    })");
  EXPECT_THAT(job().Read<int>(written), ElementsAre(5));
  EXPECT_THAT(job().Read<int>(drawn), ElementsAre(5));
}

TEST_P(HeapTest, NestedStructsAndArraysUnderAnyIndex) {
  const uint32_t pair = 2 * image_size();  // A texture, and a number padded to one.
  const uint32_t storage = RoundUp(2 * pair, buffer_size());
  const uint32_t row = RoundUp(storage + buffer_size(), larger_size());
  for (int i = 0; i < 3; ++i) {
    const uint32_t start = larger_size() + i * row;
    PutTexture(start + pair, 10 + i);
    PutData(start + pair + image_size(), 20 + i);
    PutStorage(start + storage, 30 + i);
  }
  PutData(0, 3);
  Run(R"(
    layout(buffer_type) buffer S { int value; };
    struct Pair { itexture2D t; int64_t n; };
    struct Row { Pair pairs[2]; S s; };
    resourceheap Heap { int64_t count; Row rows[]; };
    int Sum(Pair pair) { return Texel(pair.t) + int(pair.n); }
    int Last(Row row) { return Sum(row.pairs[1]) + row.s.value; }
    void main() {
      for (int i = 0; i < count; ++i) {
        PUT(Texel(rows[i].pairs[V(1)].t));  // = 10 11 12
        PUT(ivec2(rows[i].pairs[1].n, rows[i].s.value));  // = 20 30  21 31  22 32
      }
      PUT(ivec3(Sum(rows[V(2)].pairs[1]), Last(rows[1]), rows[0].pairs.length()));  // = 34 63 2
    })");
}

TEST_P(HeapTest, ExplicitOffsetAndDescriptorSize) {
  PutTexture(1024 + 512, 1);
  PutTexture(1024 + 2048 + 1024, 2);
  PutData(1024 + 2048 + 2048, 3);
  Run(R"(
    layout(heap_offset = 1024) resourceheap Heap {
      layout(offset = 512) itexture2D a;
      layout(offset = 2048, descriptor_size = 1024) itexture2D b[2];
      int64_t c;
    };
    void main() {
      PUT(ivec3(Texel(a), Texel(b[V(1)]), c));  // = 1 2 3
    })");
}

TEST_P(HeapTest, HeapOffsetFromEachSource) {
  for (int i = 1; i <= 4; ++i) PutTexture(1024 * i, i);
  PutData(8192 + 8, 5);
  job().Specialize(0, Pack(1024));
  job().Push(Pack(0, 2048));
  PutUniform(ComputeJob::Binding(0), 3072);
  PutStorage(ComputeJob::Binding(1), 4096);
  // An emulated heap refuses a descriptor between slots, even one that is not used.
  flags_ = {heap_form() == HeapForm::kReal ? "-DUNUSED=itexture2D" : "-DUNUSED=int64_t"};
  Run(R"(
    layout(constant_id = 0) const uint kSpecialized = 0;
    layout(push_constant) uniform P { uint other; uint pushed; } push;
    layout(binding = 0) uniform U { int from_uniform; };
    layout(binding = 1) readonly buffer S { uint from_buffer; };
    layout(heap_offset = kSpecialized) resourceheap A { itexture2D a; };
    layout(heap_offset = push.pushed) resourceheap B { itexture2D b; };
    layout(heap_offset = from_uniform) resourceheap C { itexture2D c; };
    layout(heap_offset = from_buffer) resourceheap D { itexture2D d; };
    layout(heap_offset = 8192 + 8) resourceheap Unrounded { int64_t e; UNUSED unused; };
    int InAFunction() { return Texel(b); }
    void main() {
      PUT(ivec4(Texel(a), InAFunction(), Texel(c), Texel(d)));  // = 1 2 3 4
      PUT(int(e));  // = 5
    })");
}

TEST_P(HeapTest, PlainDataIsCopiedOutOfTheHeap) {
  const Buffer target = job().AddBuffer(Bytes(48, '\0'));
  job().PutResourceData(0, Pack(int64_t{1}, 2.0, 3.0, target.address));
  Run(R"(
    struct Plain { int64_t n; double d[2]; };
    layout(buffer_reference, std140) buffer Target { Plain copy; };
    resourceheap Heap { Plain plain; Target target; };
    void main() {
      Plain local = plain;
      double d[2] = plain.d;
      PUT(vec3(local.n, local.d[0], d[1]));  // = 1.0 2.0 3.0
      target.copy = plain;
      PUT(local == plain);  // = true
    })");
  EXPECT_EQ(job().Read<double>(target)[4], 3.0);
}

TEST_P(HeapTest, ACalleeChangesOnlyItsOwnCopyOfAStruct) {
  for (int32_t i = 0; i < 2; ++i) {
    job().PutTexture(2 * i * image_size(), job().AddImage({Format::kR32i, 1, 1}, Pack(100 + i)));
    job().PutResourceData((2 * i + 1) * image_size(), Pack(int64_t{1 + i}));
  }
  Run(R"(
    struct Layer { itexture2D map; int64_t weight; };
    struct Stack { Layer layers[2]; };
    resourceheap Heap { Stack stack; };
    ivec2 Look(Layer layer) { return ivec2(Texel(layer.map), layer.weight); }
    ivec2 Double(Layer layer) { layer.weight *= 2; return Look(layer); }
    ivec4 Raise(Stack own, int which) {
      own.layers[which].weight += 10;
      return ivec4(Double(own.layers[which]), Look(own.layers[which]).y, Look(own.layers[0]).y);
    }
    void main() {
      PUT(Raise(stack, V(1)));  // = 101 24 12 1
      PUT(Look(stack.layers[1]));  // = 101 2
    })");
}

TEST_P(HeapTest, SamplerHeapArraysAndBlocks) {
  const uint32_t size = job().sizes().sampler;
  job().PutTexture(0, job().AddImage({Format::kR32f, 2, 1}, Pack(1.0F, 2.0F)));
  job().PutSampler(size, {});
  job().PutSampler(2 * size, {.repeats = true});
  job().Push(Pack(size));
  Run(R"(
    layout(push_constant) uniform P { uint one_sampler; };
    layout(descriptor_heap) uniform texture2D textures[];
    layout(descriptor_heap) uniform sampler samplers[];
    layout(heap_offset = one_sampler) samplerheap Heap { sampler first; sampler rest[]; } heap;
    float Beyond(sampler s) { return textureLod(sampler2D(textures[0], s), vec2(1.25), 0).x; }
    void main() {
      PUT(vec2(Beyond(samplers[1]), Beyond(samplers[V(2)])));  // = 2.0 1.0
      PUT(vec2(Beyond(heap.first), Beyond(heap.rest[V(0)])));  // = 2.0 1.0
    })");
}

INSTANTIATE_TEST_SUITE_P(Default, HeapTest, ::testing::Values("-V"));
INSTANTIATE_TEST_SUITE_P(Legacy, HeapTest, ::testing::Values("--legacy-heap-blocks"));
INSTANTIATE_TEST_SUITE_P(ForSpeed, HeapTest, ::testing::Values("-O"));
INSTANTIATE_TEST_SUITE_P(ForSize, HeapTest, ::testing::Values("-Os"));

}  // namespace
}  // namespace glslang_ext::test
