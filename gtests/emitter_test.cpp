// The options of the checker and the emitter.

#include <gmock/gmock.h>

#include "glslang-ext/api/files.h"
#include "glslang-ext/api/module.h"
#include "gtests/support/front_end.h"
#include "gtests/support/modules.h"

namespace glslang_ext::test {
namespace {

using spirv::DebugInfo;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

std::string Listing(const std::string& body, const ParseOptions& parse,
                    const spirv::EmitOptions& emit = {}) {
  const Translation result = Translate("#version 460\n" + body, parse, emit);
  EXPECT_EQ(result.text, "");
  if (result.module.empty()) return "";
  EXPECT_EQ(OurComplaint(result.module, true), "");
  return *Disassemble(result.module, {.header = false});
}

const ParseOptions kCompute{Stage::kCompute, kVulkan13};

constexpr const char* kWithLocals = R"(#extension GL_EXT_descriptor_heap : require
layout(descriptor_heap) buffer Tally { int total; } tallies[];
int twice(int value) { return value * 2; }
void main() {
  for (int round = 0; round < 2 && tallies[1].total > 0; ++round) {
    tallies[0].total = twice(round);
  }
})";

TEST(DebugInfoTest, NoneHasNoNames) {
  EXPECT_THAT(Listing(kWithLocals, kCompute, {.debug = DebugInfo::kNone}),
              Not(ContainsRegex("OpName|OpMemberName|OpSource")));
}

TEST(DebugInfoTest, LinesNameTheStatements) {
  const std::string listing = Listing(kWithLocals, kCompute, {.debug = DebugInfo::kLines});
  EXPECT_THAT(listing, ContainsRegex("OpLine %[0-9]+ 7 5\n"));
  EXPECT_THAT(listing, HasSubstr("twice(round);"));
}

TEST(DebugInfoTest, NonSemanticDescribesHeapsAndLocals) {
  const std::string listing = Listing(kWithLocals, kCompute, {.debug = DebugInfo::kNonSemantic});
  for (const std::string name : {"tallies", "total", "value", "round", "twice"})
    EXPECT_THAT(listing, HasSubstr("OpString \"" + name + '"'));
  EXPECT_THAT(listing, HasSubstr("DebugLexicalBlock"));
  EXPECT_THAT(listing, Not(HasSubstr("twice(round);")));
  EXPECT_THAT(Listing(kWithLocals, kCompute, {.debug = DebugInfo::kNonSemanticWithSource}),
              HasSubstr("twice(round);"));
}

TEST(DebugInfoTest, LongAndRenumberedSourcesStayValid) {
  const std::string body =
      "// " + std::string(600000, 'x') + "\nvoid main() {\n#line 9000\nint a = 1;\n}";
  EXPECT_THAT(Listing(body, kCompute, {.debug = DebugInfo::kLines}),
              HasSubstr("OpSourceContinued"));
  EXPECT_THAT(Listing(body, kCompute, {.debug = DebugInfo::kNonSemanticWithSource}),
              HasSubstr("DebugSourceContinued"));
}

TEST(DebugInfoTest, EveryBaselineShaderStaysValid) {
  const std::string folder = GLSLANG_EXT_SOURCE_DIR "/Test/";
  for (const std::string& name : ListFiles(folder)) {
    const std::optional<Stage> stage = StageFromFileName(name);
    if (!stage || name.starts_with("fail_") || name.starts_with("preprocessor")) continue;
    for (const DebugInfo debug : {DebugInfo::kLines, DebugInfo::kNonSemanticWithSource}) {
      EXPECT_EQ(
          OurComplaint(
              Translate(ReadText(folder + name), {*stage, kVulkan13}, {.debug = debug}).module,
              true),
          "")
          << name;
    }
  }
}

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

TEST(ParseOptionsTest, ShiftsAndMappingNumberTheBindings) {
  const BindingShift shifts[] = {
      {ResourceKind::kTexture, 10}, {ResourceKind::kTexture, 20, 1}, {ResourceKind::kSampler, 30}};
  ParseOptions options = kCompute;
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

TEST(ParseOptionsTest, MappedLocationsAvoidStatedOnes) {
  const std::string listing =
      Listing("layout(location = 1) in float stated; in mat2 pair; in float last; void main() {}",
              {Stage::kVertex, kVulkan13, false, true});
  EXPECT_THAT(listing, HasSubstr("%pair Location 2"));
  EXPECT_THAT(listing, HasSubstr("%last Location 4"));
}

TEST(ParseOptionsTest, LimitsSetConstantsAndBounds) {
  const ResourceLimit limits[] = {{"MaxComputeWorkGroupSizeZ", 100}};
  ParseOptions options = kCompute;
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

}  // namespace
}  // namespace glslang_ext::test
