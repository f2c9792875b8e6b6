// The same accesses to a block, through every way that a shader can reach one.

#include <gmock/gmock.h>

#include "gtests/support/gpu_fixture.h"

namespace glslang_ext::test {
namespace {

using ::testing::ElementsAre;

// A block is declared as `layout(LAYOUT, qualifier) storage Block { MEMBERS } tail;`.
struct Path {
  const char* name;
  const char* qualifier;
  const char* storage;
  const char* tail;
  const char* block;  // The expression for it.
  const char* flag = "-V";
};

void PrintTo(const Path& path, std::ostream* out) { *out << path.name; }

constexpr Path kWritablePaths[] = {
    {"Bound", "binding = 0", "buffer", "bound", "bound"},
    {"BoundInVulkan10", "binding = 0", "buffer", "bound", "bound", "vulkan1.0"},
    {"Heap", "descriptor_heap", "buffer", "heap[]", "heap[V(3)]"},
    {"HeapInVulkan11", "descriptor_heap", "buffer", "heap[]", "heap[V(3)]", "vulkan1.1"},
    {"LegacyHeap", "descriptor_heap", "buffer", "heap[]", "heap[V(3)]", "--legacy-heap-blocks"},
    {"CoherentHeapInMemoryModel", "descriptor_heap", "coherent buffer", "heap[]", "heap[V(3)]",
     "-P#pragma use_vulkan_memory_model"},
    {"BufferType", "buffer_type", "buffer", "; resourceheap Heap { Block all[]; }", "all[V(3)]"},
    {"Reference", "buffer_reference", "buffer", "; layout(push_constant) uniform P { Block to; }",
     "to"},
};

constexpr Path kReadOnlyPaths[] = {
    {"BoundUniform", "binding = 0", "uniform", "bound", "bound"},
    {"HeapUniform", "descriptor_heap", "uniform", "heap[]", "heap[V(3)]"},
    {"LegacyHeapUniform", "descriptor_heap", "uniform", "heap[]", "heap[V(3)]",
     "--legacy-heap-blocks"},
    {"UniformBufferType", "buffer_type", "uniform", "; resourceheap Heap { Block all[]; }",
     "all[V(3)]"},
    {"PushConstant", "push_constant", "uniform", "pushed", "pushed"},
};

constexpr const char* kStructs = R"(
struct Small { float f; vec2 v; };
struct Large { mat2 m; Small small[2]; bool flag; };
)";

class BlockTest : public GpuTest, public ::testing::WithParamInterface<Path> {
 protected:
  // `code` calls the block B. Returns its buffer.
  Buffer Run(const std::string& layout, const std::string& members, const Bytes& contents,
             const std::string& code) {
    const Path& path = GetParam();
    const Buffer buffer = job().AddBuffer(contents);
    for (const uint32_t offset : {ComputeJob::Binding(0), 3 * job().sizes().buffer}) {
      if (path.storage == std::string_view("uniform")) {
        job().PutUniformBuffer(offset, buffer);
      } else {
        job().PutStorageBuffer(offset, buffer);
      }
    }
    job().Push(path.qualifier == std::string_view("push_constant") ? contents
                                                                   : Pack(buffer.address));
    if (path.flag[0] != '-') flags_.emplace_back("--target-env");
    flags_.emplace_back(path.flag);
    RunAndCheck(
        Prologue({"EXT_descriptor_heap", "EXT_structured_descriptor_heap",
                  "EXT_nonuniform_qualifier", "EXT_buffer_reference", "EXT_scalar_block_layout",
                  "KHR_memory_scope_semantics", "EXT_shader_explicit_arithmetic_types"}) +
        kStructs + "layout(" + layout + ", " + path.qualifier + ") " + path.storage + " Block {" +
        members + "} " + path.tail + ";\n#define B " + path.block + code);
    return buffer;
  }
};

using ReadTest = BlockTest;
using WriteTest = BlockTest;

constexpr const char* kMixedMembers =
    "float a; vec3 b; float c; float d[2]; Small e; mat2 f; float g;";

// In a ramp, each value is its own offset in words. GLSL 4.60 leaves the rules to OpenGL 4.6,
// section 7.6.2.2.
TEST_P(ReadTest, Std140) {
  Run("std140", kMixedMembers, Pack(Ramp(32)), R"(
    void main() {
      PUT(vec4(B.b, B.c));  // = 4.0 5.0 6.0 7.0
      PUT(vec2(B.d[0], B.d[V(1)]));  // = 8.0 12.0
      PUT(vec3(B.e.f, B.e.v));  // = 16.0 18.0 19.0
      PUT(B.f);  // = 20.0 21.0 24.0 25.0
      PUT(B.g);  // = 28.0
    })");
}

TEST_P(ReadTest, Std430) {
  Run("std430", kMixedMembers, Pack(Ramp(32)), R"(
    void main() {
      PUT(vec4(B.b.zy, B.b[V(0)], B.c));  // = 6.0 5.0 4.0 7.0
      PUT(vec2(B.d[0], B.d[V(1)]));  // = 8.0 9.0
      PUT(vec3(B.e.f, B.e.v));  // = 10.0 12.0 13.0
      PUT(B.f[V(1)]);  // = 16.0 17.0
      PUT(B.g);  // = 18.0
    })");
}

TEST_P(ReadTest, Scalar) {
  Run("scalar", kMixedMembers, Pack(Ramp(32)), R"(
    void main() {
      PUT(vec4(B.b, B.c));  // = 1.0 2.0 3.0 4.0
      float d[2] = B.d;
      Small e = B.e;
      PUT(vec4(d[1], e.f, e.v));  // = 6.0 7.0 8.0 9.0
      PUT(vec2(B.f[V(1)][V(0)], B.g));  // = 12.0 14.0
    })");
}

TEST_P(ReadTest, ExplicitOffsetAndAlign) {
  Run("std140",
      "layout(offset = 8) float a; layout(align = 32) float b; "
      "layout(offset = 36, align = 16) float c; float d;",
      Pack(Ramp(16)), R"(
    void main() {
      PUT(vec4(B.a, B.b, B.c, B.d));  // = 2.0 8.0 12.0 13.0
    })");
}

TEST_P(ReadTest, RowMajor) {
  Run("std430, row_major", "mat2x3 m; layout(column_major) mat2 c; mat2 many[2];", Pack(Ramp(20)),
      R"(
    void main() {
      PUT(B.m);  // = 0.0 2.0 4.0  1.0 3.0 5.0
      PUT(B.m[V(1)]);  // = 1.0 3.0 5.0
      PUT(vec4(B.m[0].zx, B.m[1][V(1)], B.m[V(0)].y));  // = 4.0 0.0 3.0 2.0
      PUT(B.c);  // = 6.0 7.0 8.0 9.0
      PUT(B.many[V(1)] * vec2(1, 0));  // = 14.0 16.0
      mat2 copies[2] = B.many;
      PUT(copies[0]);  // = 10.0 12.0 11.0 13.0
    })");
}

TEST_P(ReadTest, OneStructUnderTwoLayouts) {
  Run("std140", "Large columns; layout(row_major) Large rows;", Pack(Ramp(40)), R"(
    float Second(Small small[2]) { return small[1].v.x; }
    void main() {
      Large large = B.columns;
      PUT(large.m);  // = 0.0 1.0 4.0 5.0
      PUT(large == B.columns);  // = true
      large = V(false) ? B.columns : B.rows;
      PUT(large.m);  // = 20.0 24.0 21.0 25.0
      PUT(vec2(large.small[1].f, Second(B.rows.small)));  // = 32.0 34.0
      PUT(bvec2(large.flag, B.rows == B.columns));  // = true false
    })");
}

TEST_P(ReadTest, RowMajorDeepInside) {
  Run("std140", "layout(row_major) Large all[2];", Pack(Ramp(40)), R"(
    vec2 Column(mat2 m, int i) { return m[i]; }
    void main() {
      PUT(B.all[V(1)].m[V(1)].yx);  // = 25.0 21.0
      PUT(B.all[V(1)].m[V(0)].yx[V(0)]);  // = 24.0
      PUT(Column(B.all[1].m, V(1)));  // = 21.0 25.0
      PUT(transpose(B.all[0].m));  // = 0.0 1.0 4.0 5.0
      Large copies[2] = B.all;
      PUT(copies[V(1)].m[0]);  // = 20.0 24.0
    })");
}

TEST_P(ReadTest, AnyWordButZeroIsTrue) {
  Run("std430", "bvec3 v; bool b; bool many[2];", Pack(0, 1, 256, -1, 2, 0), R"(
    void main() {
      PUT(bvec4(B.v, B.b == true));  // = false true true true
      bool many[2] = B.many;
      PUT(bvec4(many[0], B.many[V(1)], B.v.zx));  // = true false true false
    })");
}

TEST_P(ReadTest, SmallAndWideTypes) {
  const Bytes contents = Pack(int8_t{-2}, uint8_t{0}, uint16_t{0x4100}, uint8_t{1}, uint8_t{2},
                              uint8_t{255}, uint8_t{0}, int64_t{-5}, 0.5);
  Run("std430", "int8_t a; float16_t b; u8vec3 c; int64_t d; double e;", contents, R"(
    void main() {
      PUT(ivec4(B.a, B.c));  // = -2 1 2 255
      PUT(vec3(B.b, B.d, B.e));  // = 2.5 -5.0 0.5
    })");
}

TEST_P(WriteTest, TouchesOnlyTheNamedComponents) {
  const Buffer buffer = Run("std430", "vec4 a; vec3 b; float c;", Pack(Ramp(8)), R"(
    void main() {
      B.a.wx = vec2(-3, -9);
      B.b = B.b.zyx;
      PUT(B.b[V(1)] *= 10);  // = 50.0
      PUT(B.a.zy.x++);  // = 2.0
    })");
  EXPECT_THAT(job().Read<float>(buffer), ElementsAre(-9, 1, 3, -3, 6, 50, 4, 7));
}

TEST_P(WriteTest, RowMajor) {
  const Buffer buffer = Run("std430, row_major", "mat2x3 a; mat2 b;", Pack(Ramp(10)), R"(
    void main() {
      B.a[V(1)] = vec3(-1, -2, -3);
      B.a[0].zx += vec2(10, 20);
      B.a[0][V(1)]--;
      PUT(B.b = mat2(1, 2, 3, 4));  // = 1.0 2.0 3.0 4.0
    })");
  EXPECT_THAT(job().Read<float>(buffer), ElementsAre(20, -1, 1, -2, 14, -3, 1, 3, 2, 4));
}

TEST_P(WriteTest, WholeStructsLeavePaddingAlone) {
  const Buffer buffer = Run("std140", "Small a[2]; Small b;", Pack(Ramp(12)), R"(
    void main() {
      B.b = B.a[V(1)];
      B.a = Small[](Small(-1, vec2(-2, -3)), B.a[0]);
      PUT(B.b.f);  // = 4.0
    })");
  EXPECT_THAT(job().Read<float>(buffer), ElementsAre(-1, 1, -2, -3, 0, 5, 2, 3, 4, 9, 6, 7));
}

TEST_P(WriteTest, TrueIsStoredAsOne) {
  const Buffer buffer = Run("std430", "bvec3 v; bool b; bool many[2];", Pack(7, 7, 7, 7, 7, 7), R"(
    void main() {
      B.v.zx = V(bvec2(true, false));
      PUT(B.b = !B.b);  // = false
      B.many = bool[](B.v.y, V(false));
    })");
  EXPECT_THAT(job().Read<int>(buffer), ElementsAre(0, 7, 1, 0, 1, 0));
}

TEST_P(WriteTest, MembersAsOutArguments) {
  const Buffer buffer = Run("std430", "Small s; vec2 v; float whole; int n;", Pack(Ramp(8)), R"(
    void Grow(inout Small s, out float f) { s.v *= 2; f = -1; }
    void main() {
      Grow(B.s, B.v[V(1)]);
      PUT(modf(V(8.5), B.whole));  // = 0.5
      frexp(V(0.75), B.n);
    })");
  EXPECT_THAT(job().Read<float>(buffer), ElementsAre(0, 1, 4, 6, 4, -1, 8, 0));
}

TEST_P(WriteTest, AtomicsFromManyInvocations) {
  const Buffer buffer =
      Run("std430", "int sum; int least; uvec2 bits; uint counts[];", Pack(0, 0, 0, 0, 0, 0), R"(
    layout(local_size_x = 32) in;
    void main() {
      int id = int(gl_LocalInvocationIndex);
      atomicAdd(B.sum, id);
      atomicMin(B.least, 5 - id);
      atomicOr(B.bits.y, 1u << id / 2);
      atomicAdd(B.counts[id % 3 / 2], 1u);
      if (id == 0) PUT(atomicCompSwap(B.bits[V(0)], 0u, 9u));  // = 0u
    })");
  EXPECT_THAT(job().Read<int>(buffer), ElementsAre(496, -26, 9, 0xffff, 22, 10));
}

TEST_P(WriteTest, SmallTypesLeaveTheirNeighboursAlone) {
  const Buffer buffer = Run("scalar", "u8vec3 a; uint8_t b; int16_t c[2];", Pack(-1, -1), R"(
    void main() {
      B.a.y = uint8_t(V(0x12));
      B.c[V(1)] += 2s;
      PUT(uint(B.b++));  // = 255u
    })");
  EXPECT_THAT(job().Read<uint32_t>(buffer), ElementsAre(0x00ff12ff, 0x0001ffff));
}

INSTANTIATE_TEST_SUITE_P(Writable, ReadTest, ::testing::ValuesIn(kWritablePaths),
                         ::testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(ReadOnly, ReadTest, ::testing::ValuesIn(kReadOnlyPaths),
                         ::testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Writable, WriteTest, ::testing::ValuesIn(kWritablePaths),
                         ::testing::PrintToStringParamName());

using MemoryTest = GpuTest;

TEST_F(MemoryTest, DefaultLayoutsAndRuntimeLength) {
  const Buffer buffer = job().AddBuffer(Pack(Ramp(17)));
  job().PutUniformBuffer(ComputeJob::Binding(0), buffer);
  job().PutStorageBuffer(ComputeJob::Binding(1), buffer);
  job().PutStorageBuffer(ComputeJob::Binding(2), job().AddBuffer(Pack(Ramp(8, 100))));
  job().Push(Pack(Ramp(4)));
  RunAndCheck(Prologue({}) + R"(
    layout(binding = 0) uniform U { float u[2]; };
    layout(binding = 1) buffer S { float s[2]; vec3 rest[]; } two[2];
    layout(push_constant) uniform P { float p[2]; };
    void main() {
      PUT(vec4(u[1], two[0].s[1], two[V(1)].s[1], p[1]));  // = 4.0 1.0 101.0 1.0
      PUT(ivec2(two[0].rest.length(), two[V(1)].rest.length()));  // = 3 1
    })");
}

TEST_F(MemoryTest, BufferReferences) {
  // The list ends in a node, as lavapipe would read through a null reference on leaving the loop.
  const Buffer end = job().AddBuffer(Bytes(16, '\0'));
  const Buffer last = job().AddBuffer(Pack(end.address, 30, 0));
  const Buffer first = job().AddBuffer(Pack(last.address, 20, 0));
  const Buffer numbers = job().AddBuffer(Pack(1, 2, 3, 4, 5, 6));
  job().Push(Pack(first.address, numbers.address));
  RunAndCheck(Prologue({"EXT_buffer_reference2", "EXT_buffer_reference_uvec2",
                        "EXT_shader_explicit_arithmetic_types_int64"}) +
              R"(
    layout(buffer_reference) buffer Node;
    layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node next; int value; };
    layout(buffer_reference, buffer_reference_align = 4) buffer Int { int value; };
    layout(buffer_reference, buffer_reference_align = 8) buffer Padded { int value; };
    layout(push_constant) uniform Roots { Node head; Int numbers; };
    struct Cursor { Int at; };
    Int Next(Int at) { return at + 1; }
    void Skip(inout Node node) { node = node.next; }
    void main() {
      for (Node node = head; uint64_t(node.next) != 0; Skip(node)) PUT(node.value);  // = 20 30
      PUT(ivec3(numbers[V(2)].value, Next(numbers).value, Padded(numbers)[2].value));  // = 3 2 5
      Cursor cursor = Cursor(numbers + 5);
      cursor.at -= 2;
      PUT(ivec2(cursor.at.value, cursor.at - numbers));  // = 4 3
      PUT(Int(uvec2(numbers) + uvec2(4, 0)).value);  // = 2
      PUT(Int(uint64_t(numbers) + 20).value);  // = 6
      (V(true) ? numbers : cursor.at).value = -1;
      head.next.next = head;
    })");
  EXPECT_EQ(job().Read<int>(numbers)[0], -1);
  EXPECT_EQ(job().Read<uint64_t>(last)[0], first.address);
}

TEST_F(MemoryTest, SpecializationConstants) {
  job().Specialize(0, Pack(-7));
  job().Specialize(1, Pack(3U));
  job().Specialize(2, Pack(1));
  job().Specialize(3, Pack(2.5F));
  job().Specialize(5, Pack(0.25));
  RunAndCheck(Prologue({}) + R"(
    layout(constant_id = 0) const int kInt = 1;
    layout(constant_id = 1) const uint kUint = 1;
    layout(constant_id = 2) const bool kBool = false;
    layout(constant_id = 3) const float kFloat = 1;
    layout(constant_id = 4) const int kLeftAlone = 9;
    layout(constant_id = 5) const double kDouble = 1;
    const ivec4 kArithmetic = ivec4(kInt / 2, -kInt % 4, kInt >> 1, ~kInt * kLeftAlone);
    const uint kConverted = uint(kInt) / 2u + uint(kBool);
    const bvec3 kTests = bvec3(kInt < 0, uint(kInt) < kUint, kBool && !bool(kUint - 3u));
    const ivec2 kPicked = kBool ? kArithmetic.wx : ivec2(0);
    shared int sized[kUint * 2 + 1];
    void main() {
      PUT(kArithmetic);  // = -3 3 -4 54
      PUT(kConverted);  // = 0x7ffffffdu
      PUT(kTests);  // = true false true
      PUT(kPicked);  // = 54 -3
      const float kDerived = kFloat * 2 + float(kDouble);
      PUT(vec3(kFloat, kDerived, max(kInt, -100)));  // = 2.5 5.25 -7.0
      int local[kUint];
      for (int i = 0; i < local.length(); ++i) local[i] = i * i;
      PUT(ivec2(sized.length(), local[kUint - 1]));  // = 7 4
      if (kBool) PUT(int[](5, 6, 7, 8)[kUint]);  // = 8
    })");
}

TEST_F(MemoryTest, SpecializationConstantsOfEveryWidth) {
  job().Specialize(0, Pack(int8_t{-3}));
  job().Specialize(1, Pack(uint16_t{65535}));
  job().Specialize(2, Pack(int64_t{1} << 40));
  job().Specialize(3, Pack(0.5F));
  RunAndCheck(Prologue({"EXT_shader_explicit_arithmetic_types"}) + R"(
    layout(constant_id = 0) const int8_t kByte = int8_t(1);
    layout(constant_id = 1) const uint16_t kShort = 1us;
    layout(constant_id = 2) const int64_t kLong = 1l;
    layout(constant_id = 3) const float kFloat = 1.0;
    layout(constant_id = 4) const int16_t kLeftAlone = -2s;
    const ivec4 kWidened = ivec4(kByte, kShort, kLong >> 38, kLeftAlone);
    const uvec2 kUnsigned = uvec2(kByte, uint8_t(kShort));
    const vec3 kVector = vec3(kFloat, 2, kFloat);
    const int kElement = kWidened[2] + kWidened.yx.y;
    const bool kCompared = kWidened.z == 4 && kLong != 0l;
    void main() {
      PUT(kWidened);  // = -3 65535 4 -2
      PUT(kUnsigned);  // = 0xfffffffdu 255u
      PUT(kVector.zy * 2);  // = 1.0 4.0
      PUT(ivec2(kElement, kCompared));  // = 1 1
      PUT(kWidened[V(1)]);  // = 65535
    })");
}

TEST_F(MemoryTest, SpecializedArraysAreCopiedAndPassed) {
  job().Specialize(0, Pack(3));
  job().PutStorageBuffer(ComputeJob::Binding(0), job().AddBuffer(Pack(1, 2, 3)));
  RunAndCheck(Prologue({}) + R"(
    layout(constant_id = 0) const int kCount = 1;
    layout(binding = 0) buffer Block { int items[kCount]; };
    int Last(int all[kCount]) { return all[all.length() - 1]; }
    void main() {
      int copy[kCount];
      for (int i = 0; i < kCount; ++i) copy[i] = items[i] * 10;
      PUT(Last(copy));  // = 30
    })");
}

TEST_F(MemoryTest, SpecializedWorkgroupSize) {
  job().Specialize(9, Pack(2));
  for (const char* target : {"vulkan1.0", "vulkan1.3"}) {
    flags_ = {"--target-env", target};
    RunAndCheck(Prologue({}) + R"(
      layout(local_size_x_id = 9, local_size_y = 1) in;
      shared int slots[gl_WorkGroupSize.x + 1];
      void main() {
        PUT(gl_GlobalInvocationID.xz);  // = 0u 0u  1u 0u  0u 1u  1u 1u
        if (gl_GlobalInvocationID == uvec3(0)) PUT(uvec2(gl_WorkGroupSize.x, slots.length()));  // = 2u 3u
      })",
                1, 1, 2);
  }
}

}  // namespace
}  // namespace glslang_ext::test
