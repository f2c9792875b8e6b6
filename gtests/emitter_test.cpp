// The options of the checker and the emitter, and the forms that they choose.

#include <gmock/gmock.h>

#include "glslang-ext/api/module.h"
#include "gtests/support/listing.h"

namespace glslang_ext::test {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(EmitOptionsTest, InvertYNegatesOnEveryWayOut) {
  const std::string listing =
      Listing("void main() { gl_Position = vec4(1); if (gl_VertexIndex == 0) return; }",
              {Stage::kVertex, kVulkan13}, {.invert_y = true});
  EXPECT_THAT(listing, ContainsRegex("OpFNegate.*OpReturn.*OpFNegate.*OpReturn"));
}

TEST(EmitOptionsTest, NanClampChoosesTheOtherInstructions) {
  const std::string body = "float a; void main() { a = clamp(min(a, 1.0), max(a, 0.0), 2.0); }";
  EXPECT_THAT(Listing(body, kCompute, {.nan_clamp = true}), ContainsRegex("NMin.*NMax.*NClamp"));
  EXPECT_THAT(Listing(body, kCompute), ContainsRegex("FMin.*FMax.*FClamp"));
}

TEST(EmitOptionsTest, HeapStrideSparesSamplersAndStatedStrides) {
  const std::string listing = Listing(R"(#extension GL_EXT_descriptor_heap : require
      layout(descriptor_heap) uniform texture2D maps[];
      layout(descriptor_heap) uniform sampler modes[];
      layout(descriptor_heap, descriptor_stride = 32) buffer B { vec4 v; } results[];
      void main() { results[0].v = textureLod(sampler2D(maps[0], modes[0]), vec2(0), 0); })",
                                      kCompute, {.heap_stride = 256});
  EXPECT_THAT(listing, HasSubstr("%maps ArrayStride 256"));
  EXPECT_THAT(listing, HasSubstr("%modes ArrayStrideIdEXT"));
  EXPECT_THAT(listing, HasSubstr("%results ArrayStride 32"));
}

TEST(LanguageOptionsTest, ShiftsAndMappingNumberTheBindings) {
  const BindingShift shifts[] = {{ResourceClass::kTexture, 10},
                                 {ResourceClass::kTexture, 20, 1},
                                 {ResourceClass::kSampler, 30}};
  LanguageOptions options = kCompute;
  options.auto_map_bindings = true;
  options.binding_shifts.shifts = shifts;
  const std::string listing = Listing(R"(layout(binding = 0) uniform texture2D stated;
      layout(set = 1, binding = 2) uniform texture2D other_set;
      uniform texture2D unused, mapped;
      uniform sampler mode;
      void main() { textureLod(sampler2D(mapped, mode), vec2(0), 0); })",
                                      options);
  for (const char* expected : {"%stated Binding 10", "%other_set Binding 22", "%unused Binding 0",
                               "%mapped Binding 11", "%mode Binding 30"}) {
    EXPECT_THAT(listing, HasSubstr(expected));
  }
}

TEST(LanguageOptionsTest, MappedLocationsAvoidStatedOnes) {
  const std::string listing =
      Listing("layout(location = 1) in float stated; in mat2 pair; in float last; void main() {}",
              {Stage::kVertex, kVulkan13, false, true});
  EXPECT_THAT(listing, HasSubstr("%pair Location 2"));
  EXPECT_THAT(listing, HasSubstr("%last Location 4"));
}

TEST(LanguageOptionsTest, LimitsSetConstantsAndBounds) {
  const ResourceLimit limits[] = {{"MaxComputeWorkGroupSizeZ", 100}};
  LanguageOptions options = kCompute;
  options.limits = limits;
  EXPECT_THAT(
      Listing("layout(local_size_z = gl_MaxComputeWorkGroupSize.z) in; void main() {}", options),
      HasSubstr("LocalSize 1 1 100"));
}

TEST(SmallScalarTest, MemoryAloneNeedsNoArithmeticCapability) {
  const std::string head =
      "#extension GL_EXT_shader_explicit_arithmetic_types : require\nlayout(binding = 0) buffer B "
      "{ int wide; ";
  EXPECT_THAT(
      Listing(head + "int8_t narrow; }; void main() { narrow = int8_t(wide + narrow); }", kCompute),
      Not(HasSubstr("Capability Int8")));
  EXPECT_THAT(Listing(head + "}; void main() { wide = int8_t(wide); }", kCompute),
              HasSubstr("Capability Int8"));
  EXPECT_THAT(Listing(head + "}; void main() { int8_t(wide++); }", kCompute),
              Not(HasSubstr("OpTypeInt 8")));
}

TEST(WriteOnlyTest, ABoundBufferMayBeUpdatedAsUnderGlslang) {
  EXPECT_THAT(
      Listing("layout(binding = 0) writeonly buffer B { int a; }; void main() { a |= abs(a); }",
              kCompute),
      HasSubstr("NonReadable"));
}

TEST(HeapOffsetTest, StepsByTheSmallestAlignmentOfTheBlock) {
  for (const auto& [members, stride] : {std::pair{"uint8_t a;", "1"},
                                        {"uint a; uint16_t b;", "2"},
                                        {"vec4 a; texture2D b;", "4"},
                                        {"uint64_t a; dvec2 b;", "8"}}) {
    const std::string source = std::string(R"(#version 460
        #extension GL_EXT_structured_descriptor_heap : require
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        layout(push_constant) uniform Push { uint table; } push;
        layout(heap_offset = push.table) resourceheap Heap {)") +
                               members + "} heap; void main() { uvec4 v = uvec4(heap.a); }";
    const std::vector<uint32_t> module = Translate(source, kCompute).module;
    EXPECT_THAT(*Disassemble(module), HasSubstr(std::string("ArrayStride ") + stride + '\n'));
    // The host's formula is still in bytes.
    EXPECT_THAT(InspectModule(module, {})->text, HasSubstr(R"("heap_offset": "push.table")"))
        << members;
  }
}

TEST(ArgumentTest, ABoundHandleGoesByPointerAndOneFromAHeapByValue) {
  const std::string listing = Listing(R"(#extension GL_EXT_descriptor_heap : require
      layout(binding = 0, r32f) uniform image2D bound;
      layout(descriptor_heap, r32f) uniform image2D heap[];
      void clear(image2D target) { imageStore(target, ivec2(0), vec4(0)); }
      void main() { clear(bound); clear(heap[1]); })",
                                      kCompute);
  EXPECT_THAT(listing, HasSubstr("OpFunctionCall %void %clear %bound"));
  EXPECT_THAT(listing, HasSubstr("%target = OpFunctionParameter %_ptr_UniformConstant"));
  EXPECT_THAT(listing, ContainsRegex("%target_0 = OpFunctionParameter %[0-9]+\n"));
}

TEST(LiteralTest, AnUnsuffixedOneKeepsItsDigitsAsADouble) {
  constexpr std::string_view kExact = "0.10000000000000001\n";
  constexpr std::string_view kRounded = "0.10000000149011612\n";
  for (const auto& [expression, digits] : {std::pair{"0.1", kExact},
                                           {"double(0.1)", kExact},
                                           {"-(-0.1)", kExact},
                                           {"1 / 10.0", kExact},
                                           {"true ? 0.1 : 0.2", kExact},
                                           {"abs(-0.1)", kExact},
                                           {"0.1f", kRounded},
                                           {"float(0.1)", kRounded},
                                           {"kTenth", kRounded}}) {
    EXPECT_THAT(Listing("const float kTenth = 0.1; double d; void main() { d = " +
                            std::string(expression) + "; }",
                        kCompute),
                HasSubstr("OpConstant %double " + std::string(digits)))
        << expression;
  }
}

TEST(SampleShadingTest, AMentionAsksForItIfItsFunctionIsCalled) {
  const LanguageOptions fragment{Stage::kFragment, kVulkan13};
  for (const std::string name : {"SampleID", "SamplePosition"}) {
    const std::string function = "void mention() { gl_" + name + "; }";
    EXPECT_THAT(Listing(function + "void main() { mention(); }", fragment),
                ContainsRegex("SampleRateShading.*OpEntryPoint[^\n]*%gl_" + name));
    EXPECT_THAT(Listing(function + "void main() {}", fragment), Not(HasSubstr("Sample")));
  }
}

TEST(ReferenceTest, ADefaultAlignmentHoldsForLaterBlocks) {
  EXPECT_THAT(Listing(R"(#extension GL_EXT_buffer_reference : require
      layout(buffer_reference_align = 4) buffer;
      layout(buffer_reference) buffer Node { uint value; };
      void main() { Node node; node.value = 1; })",
                      kCompute),
              HasSubstr("Aligned 4\n"));
}

}  // namespace
}  // namespace glslang_ext::test
