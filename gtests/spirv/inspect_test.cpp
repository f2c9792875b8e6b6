#include "SPIRV/inspect/inspect.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "SPIRV/analysis/formula_text.h"
#include "gtests/support/assembly.h"

namespace glslang_ext::spirv {
namespace {

using test::Assembly;
using ::testing::ElementsAre;

Reflection Inspected(const Assembly& assembly, const DescriptorSizes& sizes = {}) {
  Result<Reflection> reflection = Inspect(assembly.Words(), sizes);
  if (!reflection) throw std::runtime_error(reflection.failure().message);
  return std::move(*reflection);
}

// A line for each resource: its name, kind and access, then whatever else is so.
std::vector<std::string> Summary(const Assembly& assembly, const DescriptorSizes& sizes = {},
                                 size_t entry_point = 0) {
  const Reflection reflection = Inspected(assembly, sizes);
  std::vector<std::string> lines;
  for (const Resource& it : reflection.entry_points.at(entry_point).resources) {
    std::string line =
        it.name + " " + std::string(ToString(it.kind)) + " " + std::string(AccessOf(it));
    if (it.is_atomic) line += " atomic";
    if (it.is_compared) line += " compared";
    if (!it.is_reached) line += " unreached";
    if (it.heap) line += " at " + ToString(reflection.formulas, it.heap->offset);
    for (const ArrayDimension& dimension : it.dimensions) {
      if (it.heap) line += " by " + ToString(reflection.formulas, dimension.stride);
    }
    lines.push_back(line);
  }
  return lines;
}

// Adds a named variable, which is listed after those added before it.
void Bind(Assembly& assembly, const std::string& name, const std::string& storage,
          const std::string& type) {
  const std::string id = "%" + name;
  assembly.names += "\nOpName " + id + " \"" + name + "\"";
  assembly.annotations +=
      "\nOpDecorate " + id + " DescriptorSet 0\nOpDecorate " + id + " Binding 0\n";
  assembly.globals += "\n" + id + "_ptr = OpTypePointer " + storage + " " + type + "\n" + id +
                      " = OpVariable " + id + "_ptr " + storage + "\n";
}

// Binds a handle, and loads it as %NAME_value before the rest of the body.
void BindHandle(Assembly& assembly, const std::string& name, const std::string& type) {
  Bind(assembly, name, "UniformConstant", type);
  assembly.body.insert(0, "%" + name + "_value = OpLoad " + type + " %" + name + "\n");
}

// What the inspector says of a storage buffer's data.
DataType DataOf(const std::string& annotations, const std::string& globals,
                const std::string& type = "%Data") {
  Assembly assembly{.annotations = annotations,
                    .globals = globals,
                    .body = "%copy = OpCopyObject %buffer_ptr %buffer"};
  Bind(assembly, "buffer", "StorageBuffer", type);
  return *Inspected(assembly).entry_points[0].resources.at(0).data;
}

std::pair<uint64_t, uint64_t> Sizes(const DataType& type) {
  return {type.size, type.size_no_padding};
}
std::pair<uint64_t, uint64_t> Sizes(uint64_t size, uint64_t no_padding) {
  return {size, no_padding};
}

TEST(BufferSizes, OfBareData) {
  EXPECT_EQ(Sizes(DataOf("", "", "%int")), Sizes(4, 4));
  EXPECT_EQ(DataOf("", "", "%int").name, "int");
  EXPECT_EQ(Sizes(DataOf("", "", "%vec3")), Sizes(12, 12));
  EXPECT_EQ(DataOf("", "", "%vec3").name, "vec3");
  EXPECT_EQ(Sizes(DataOf("OpDecorate %Data ArrayStride 16", "%Data = OpTypeArray %vec3 %3u")),
            Sizes(48, 48));
}

TEST(BufferSizes, AStructIsPaddedToItsAlignment) {
  EXPECT_EQ(Sizes(DataOf("OpMemberDecorate %Data 0 Offset 0", "%Data = OpTypeStruct %vec3")),
            Sizes(16, 12));
}

TEST(BufferSizes, ScalarOffsetsMeanScalarAlignment) {
  EXPECT_EQ(Sizes(DataOf(R"(OpMemberDecorate %Data 0 Offset 0
                            OpMemberDecorate %Data 1 Offset 4)",
                         "%Data = OpTypeStruct %float %vec4")),
            Sizes(20, 20));
}

TEST(BufferSizes, MembersMayBeOutOfOrder) {
  const DataType data = DataOf(R"(OpMemberDecorate %Data 0 Offset 32
                                  OpMemberDecorate %Data 1 Offset 0)",
                               "%Data = OpTypeStruct %float %vec2");
  EXPECT_EQ(Sizes(data), Sizes(40, 36));
  EXPECT_EQ(data.members[0].offset, 32u);
}

TEST(BufferSizes, AMatrixFollowsItsMajorness) {
  const DataType data = DataOf(R"(OpMemberDecorate %Data 0 Offset 0
                                  OpMemberDecorate %Data 0 RowMajor
                                  OpMemberDecorate %Data 0 MatrixStride 16
                                  OpMemberDecorate %Data 1 Offset 32
                                  OpMemberDecorate %Data 1 MatrixStride 8)",
                               "%m = OpTypeMatrix %vec2 3\n%Data = OpTypeStruct %m %m");
  EXPECT_EQ(data.members[0].type->name, "mat3x2");
  EXPECT_EQ(data.members[0].type->size, 32u);
  EXPECT_EQ(data.members[1].type->size, 24u);
}

TEST(BufferSizes, ARuntimeArrayGivesItsStride) {
  const DataType data =
      DataOf(R"(OpDecorate %items ArrayStride 16
                                  OpMemberDecorate %Data 0 Offset 0
                                  OpMemberDecorate %Data 1 Offset 16)",
             "%items = OpTypeRuntimeArray %vec3\n%Data = OpTypeStruct %int %items");
  EXPECT_EQ(Sizes(data), Sizes(32, 32));
  EXPECT_EQ(FindRuntimeArray(data)->type->stride, 16u);
  EXPECT_EQ(DataOf("OpDecorate %Data ArrayStride 8", "%Data = OpTypeRuntimeArray %vec2").size, 8u);
}

TEST(BufferSizes, ASpecializedLengthCountsByDefault) {
  const DataType data = DataOf("OpDecorate %n SpecId 0\nOpDecorate %Data ArrayStride 4",
                               R"(%n = OpSpecConstant %uint 7
                                  %half = OpSpecConstantOp %uint UDiv %n %2u
                                  %Data = OpTypeArray %int %half)");
  EXPECT_EQ(data.size, 12u);
}

TEST(BufferSizes, StorageSizeAddsUpBoundAndHeapBuffers) {
  Assembly assembly{.annotations = R"(OpDecorate %One Block
                                      OpMemberDecorate %One 0 Offset 0)",
                    .globals = R"(%One = OpTypeStruct %vec3
                                  %push_ptr = OpTypePointer PushConstant %One
                                  %push = OpVariable %push_ptr PushConstant)",
                    .body = R"(%a = OpLoad %One %constants
                               %b = OpLoad %int %counter
                               %c = OpLoad %One %push
                               %slot = OpUntypedAccessChainKHR %heap_ptr %storage_slots %resource_heap %1u
                               %data = OpBufferPointerEXT %storage_ptr %slot
                               %d = OpLoad %vec3 %data)"};
  Bind(assembly, "constants", "Uniform", "%One");
  Bind(assembly, "counter", "StorageBuffer", "%int");
  Bind(assembly, "unused", "StorageBuffer", "%vec4");
  const EntryPoint entry = Inspected(assembly).entry_points[0];
  EXPECT_EQ(entry.storage_size, 16u + 4 + 12);
  EXPECT_EQ(entry.push_constants.at(0).data->size, 16u);
  EXPECT_EQ(entry.unreached.at(0).name, "unused");
}

TEST(Types, ThoseDeclaredTwiceStayTwo) {
  Assembly assembly{.names = R"(OpName %A "A"
                                OpMemberName %A 0 "first"
                                OpName %B "B"
                                OpMemberName %B 0 "second")",
                    .annotations = R"(OpDecorate %pair_a ArrayStride 4
                                      OpDecorate %pair_b ArrayStride 16
                                      OpDecorate %rest_a ArrayStride 8
                                      OpDecorate %rest_b ArrayStride 32
                                      OpMemberDecorate %A 0 Offset 0
                                      OpMemberDecorate %B 0 Offset 64)",
                    .globals = R"(%pair_a = OpTypeArray %int %2u
                                  %pair_b = OpTypeArray %int %2u
                                  %rest_a = OpTypeRuntimeArray %int
                                  %rest_b = OpTypeRuntimeArray %int
                                  %A = OpTypeStruct %int
                                  %B = OpTypeStruct %int
                                  )"};
  for (const std::string type : {"A", "B", "pair_a", "pair_b", "rest_a", "rest_b"}) {
    Bind(assembly, "of_" + type, "StorageBuffer", "%" + type);
    assembly.body += "%use_" + type + " = OpCopyObject %of_" + type + "_ptr %of_" + type + "\n";
  }
  const std::vector<Resource> buffers = Inspected(assembly).entry_points[0].resources;
  std::vector<uint64_t> sizes;
  for (const Resource& buffer : buffers) sizes.push_back(buffer.data->size);
  EXPECT_THAT(sizes, ElementsAre(4, 68, 8, 32, 8, 32));
  EXPECT_EQ(buffers[0].type + "." + buffers[0].data->members[0].name, "A.first");
  EXPECT_EQ(buffers[1].type + "." + buffers[1].data->members[0].name, "B.second");
}

TEST(Types, UnnamedOnesGetDistinctNames) {
  const Assembly assembly{.names = R"(OpName %902 "struct_901"
                                      OpMemberName %902 1 "member_0")",
                          .globals = R"(%900 = OpTypeStruct %int
                                        %901 = OpTypeStruct %int
                                        %902 = OpTypeStruct %900 %901
                                        %910 = OpUntypedVariableKHR %storage_ptr StorageBuffer %902)",
                          .body = "%a = OpLoad %902 %910"};
  const Resource buffer = Inspected(assembly).entry_points[0].resources.at(0);
  EXPECT_EQ(buffer.name, "variable_910");
  EXPECT_EQ(buffer.data->members[0].name, "member_0_");
  EXPECT_EQ(buffer.data->members[0].type->name, "struct_900");
  EXPECT_EQ(buffer.data->members[1].type->name, "struct_901_");
}

TEST(Decorations, ComeThroughGroups) {
  const Assembly assembly{.annotations = R"(OpDecorate %place DescriptorSet 3
                                            OpDecorate %place Binding 5
                                            %place = OpDecorationGroup
                                            OpDecorate %late Offset 24
                                            %late = OpDecorationGroup
                                            OpGroupDecorate %place %buffer
                                            OpGroupMemberDecorate %late %Data 0)",
                          .globals = R"(%Data = OpTypeStruct %int
                                        %buffer = OpUntypedVariableKHR %uniform_ptr Uniform %Data)",
                          .body = "%a = OpLoad %Data %buffer"};
  const Resource buffer = Inspected(assembly).entry_points[0].resources.at(0);
  EXPECT_EQ(buffer.kind, ResourceKind::kUniformBuffer);
  EXPECT_EQ(buffer.set, 3u);
  EXPECT_EQ(buffer.binding, 5u);
  EXPECT_EQ(buffer.data->members[0].offset, 24u);
}

TEST(Buffers, BufferBlockMakesAStorageBuffer) {
  Assembly assembly{.annotations = "OpDecorate %Data BufferBlock",
                    .globals = R"(%Data = OpTypeStruct %uint
                                  %many = OpTypeArray %Data %4u
                                  %word_ptr = OpTypePointer Uniform %uint)",
                    .body = R"(%at = OpAccessChain %word_ptr %counters %1u %0u
                               %old = OpAtomicIAdd %uint %at %1u %0u %1u)"};
  Bind(assembly, "counters", "Uniform", "%many");
  EXPECT_THAT(Summary(assembly), ElementsAre("counters storage_buffer read_write atomic"));
  EXPECT_EQ(Inspected(assembly).entry_points[0].resources[0].dimensions.size(), 1u);
}

TEST(Handles, TakeTheirKindFromUsesThroughCalls) {
  Assembly assembly{.globals = R"(%open = OpTypeImage %float 2D 2 0 0 0 Unknown
                                  %open_combined = OpTypeSampledImage %open
                                  %takes_both = OpTypeFunction %void %open %sampler
                                  %texel_ptr = OpTypePointer Image %uint)",
                    .body = R"(%call = OpFunctionCall %void %compare %shadow_value %less_value
                               %pair = OpSampledImage %open_combined %color_value %linear_value
                               %a = OpImageSampleExplicitLod %vec4 %pair %uv Lod %0f
                               %b = OpImageRead %vec4 %source_value %texel
                               OpImageWrite %target_value %texel %b
                               %at = OpImageTexelPointer %texel_ptr %sum %texel %0u
                               %old = OpAtomicIAdd %uint %at %1u %0u %1u)",
                    .functions = R"(%compare = OpFunction %void None %takes_both
                                    %i = OpFunctionParameter %open
                                    %s = OpFunctionParameter %sampler
                                    %compare_start = OpLabel
                                    %both = OpSampledImage %open_combined %i %s
                                    %c = OpImageSampleDrefExplicitLod %float %both %uv %1f Lod %0f
                                    OpReturn
                                    OpFunctionEnd)"};
  for (const char* name : {"shadow", "color", "source", "target"})
    BindHandle(assembly, name, "%open");
  for (const char* name : {"less", "linear"}) BindHandle(assembly, name, "%sampler");
  Bind(assembly, "sum", "UniformConstant", "%image");
  EXPECT_THAT(Summary(assembly),
              ElementsAre("shadow sampled_image read compared", "color sampled_image read",
                          "source storage_image read", "target storage_image write",
                          "less sampler read compared", "linear sampler read",
                          "sum storage_image read_write atomic"));
}

TEST(Handles, FallBackOnTheirDeclaration) {
  Assembly assembly{.annotations = R"(OpDecorate %source NonWritable
                                      OpDecorate %target NonReadable
                                      OpDecorate %sized NonReadable
                                      OpDecorate %sized NonWritable)",
                    .globals = R"(%open = OpTypeImage %float 2D 0 0 0 0 Unknown
                                  %formatted = OpTypeImage %float 2D 0 0 0 0 Rgba8
                                  %formatless = OpTypeImage %float 2D 0 0 0 2 Unknown
                                  %texels = OpTypeImage %float Buffer 0 0 0 1 Unknown
                                  %subpass = OpTypeImage %float SubpassData 0 0 0 2 Unknown)",
                    .body = "%size = OpImageQuerySize %ivec2 %sized_value"};
  const std::pair<const char*, const char*> handles[] = {
      {"filter", "%sampler"},    {"plain", "%open"},   {"source", "%formatted"},
      {"target", "%formatless"}, {"both", "%image"},   {"sized", "%image"},
      {"pair", "%combined"},     {"table", "%texels"}, {"previous", "%subpass"}};
  for (const auto& [name, type] : handles) BindHandle(assembly, name, type);
  EXPECT_THAT(
      Summary(assembly),
      ElementsAre("filter sampler read", "plain sampled_image read", "source storage_image read",
                  "target storage_image write", "both storage_image read_write",
                  "sized storage_image none", "pair combined_image_sampler read",
                  "table uniform_texel_buffer read", "previous input_attachment read"));
}

TEST(Handles, InAHeapTakeTheirAccessFromTheWrapper) {
  const Assembly assembly{
      .names = "OpName %reads \"Reads\"\nOpName %writes \"Writes\"",
      .annotations = R"(OpMemberDecorate %Read 0 NonWritable
                        OpMemberDecorate %Write 0 NonReadable
                        OpDecorateId %reads ArrayStrideIdEXT %image_size
                        OpDecorate %writes ArrayStride 128)",
      .globals = R"(%Read = OpTypeStruct %image
                    %Write = OpTypeStruct %image
                    %reads = OpTypeRuntimeArray %Read
                    %writes = OpTypeRuntimeArray %Write)",
      .body = R"(%a = OpUntypedAccessChainKHR %heap_ptr %reads %resource_heap %1u %0u
                 %b = OpUntypedAccessChainKHR %heap_ptr %writes %resource_heap %1u %0u
                 %c = OpLoad %image %a
                 %d = OpLoad %image %b)"};
  EXPECT_THAT(Summary(assembly), ElementsAre("Reads storage_image read at 0 by image",
                                             "Writes storage_image write at 0 by 128"));
}

TEST(Handles, AWrapperAroundAHeapArrayAddsNothingToItsName) {
  for (const std::string wrapper_name : {"", "OpName %Wrapper \"Reads_heap\""}) {
    const Assembly assembly{
        .names = "OpMemberName %Wrapper 0 \"Reads\"\n" + wrapper_name,
        .annotations = R"(OpMemberDecorate %Wrapper 0 NonWritable
                          OpDecorateId %reads ArrayStrideIdEXT %image_size)",
        .globals = "%reads = OpTypeRuntimeArray %image\n%Wrapper = OpTypeStruct %reads",
        .body = "%a = OpUntypedAccessChainKHR %heap_ptr %Wrapper %resource_heap %0u %1u"};
    EXPECT_THAT(Summary(assembly), ElementsAre("Reads storage_image read at 0 by image"));
  }
}

TEST(Handles, AnAtomicOnATexelIsAUseOfItsHeapImage) {
  const Assembly assembly{
      .names = "OpName %sums \"Sums\"",
      .annotations = "OpDecorateId %sums ArrayStrideIdEXT %image_size",
      .globals = "%sums = OpTypeRuntimeArray %image\n%texel_ptr = OpTypeUntypedPointerKHR Image",
      .body = R"(%slot = OpUntypedAccessChainKHR %heap_ptr %sums %resource_heap %2u
                 %at = OpUntypedImageTexelPointerEXT %texel_ptr %image %slot %texel %0u
                 OpAtomicStore %at %1u %0u %1u)"};
  EXPECT_THAT(Summary(assembly), ElementsAre("Sums storage_image write atomic at 0 by image"));
}

// heap { uint count; texture2D map; struct { Buffer data; uint tag; } items[2]; }, at `offset`.
Assembly HeapBlock(const std::string& offset, const std::string& before = "") {
  return {.names = R"(OpName %Heap "heap"
                      OpMemberName %Heap 0 "count"
                      OpMemberName %Heap 1 "map"
                      OpMemberName %Heap 2 "items"
                      OpName %Item "Item"
                      OpMemberName %Item 0 "data"
                      OpMemberName %Item 1 "tag"
                      OpName %push "push"
                      OpMemberName %Push 0 "frame"
                      OpName %base "kBase")",
          .annotations = R"(OpDecorate %base SpecId 1
                            OpDecorate %bytes ArrayStride 1
                            OpMemberDecorate %Heap 0 Offset 0
                            OpMemberDecorateIdEXT %Heap 1 OffsetIdEXT %map_at
                            OpMemberDecorateIdEXT %Heap 2 OffsetIdEXT %items_at
                            OpMemberDecorate %Item 0 Offset 0
                            OpMemberDecorateIdEXT %Item 1 OffsetIdEXT %buffer_size
                            OpDecorateId %items ArrayStrideIdEXT %item_size)",
          .globals = R"(%base = OpSpecConstant %uint 512
                        %1024u = OpConstant %uint 1024
                        %last = OpSpecConstantOp %uint IAdd %3u %image_size
                        %slots = OpSpecConstantOp %uint UDiv %last %image_size
                        %map_at = OpSpecConstantOp %uint IMul %slots %image_size
                        %items_at = OpSpecConstantOp %uint IAdd %map_at %image_size
                        %item_size = OpSpecConstantOp %uint IMul %buffer_size %2u
                        %Item = OpTypeStruct %storage_slot %uint
                        %items = OpTypeArray %Item %2u
                        %Heap = OpTypeStruct %uint %texture %items
                        %bytes = OpTypeRuntimeArray %uint
                        %Push = OpTypeStruct %uint
                        %push_ptr = OpTypeUntypedPointerKHR PushConstant
                        %push = OpUntypedVariableKHR %push_ptr PushConstant %Push)",
          .body = before + "\n%moved = OpUntypedAccessChainKHR %heap_ptr %bytes %resource_heap " +
                  offset + R"(
                     %count_at = OpUntypedAccessChainKHR %heap_ptr %Heap %moved %0u
                     %count = OpLoad %uint %count_at
                     %item = OpUntypedAccessChainKHR %heap_ptr %Heap %moved %2u %count
                     %slot = OpUntypedAccessChainKHR %heap_ptr %Item %item %0u
                     %data = OpBufferPointerEXT %storage_ptr %slot
                     OpStore %data %count)"};
}

TEST(Heaps, OffsetsAreFormulas) {
  EXPECT_THAT(
      Summary(HeapBlock("%0u")),
      ElementsAre(
          "heap.count data read at 0", "heap.map sampled_image read unreached at align(4, image)",
          "heap.items.data storage_buffer write at image + align(4, image) by 2 * buffer",
          "heap.items.tag data none unreached at image + align(4, image) + buffer by 2 * buffer"));
}

TEST(Heaps, SizesSettleThem) {
  EXPECT_THAT(
      Summary(HeapBlock("%1024u"), {.buffer = 16, .image = 64}),
      ElementsAre("heap.count data read at 1024", "heap.map sampled_image read unreached at 1088",
                  "heap.items.data storage_buffer write at 1152 by 32",
                  "heap.items.tag data none unreached at 1168 by 32"));
  EXPECT_EQ(Summary(HeapBlock("%base"), {.image = 32})[2],
            "heap.items.data storage_buffer write at kBase + 64 by 2 * buffer");
}

TEST(Heaps, ARunTimeOffsetNamesItsSource) {
  const Assembly assembly = HeapBlock("%offset", R"(
      %frame_at = OpUntypedAccessChainKHR %push_ptr %Push %push %0u
      %frame = OpLoad %uint %frame_at
      %offset = OpIMul %uint %frame %1024u)");
  EXPECT_EQ(Summary(assembly)[0], "heap.count data read at 1024 * push.frame");
  const Reflection reflection = Inspected(assembly);
  const Formula offset = reflection.entry_points[0].resources[0].heap->view_offset;
  EXPECT_EQ(reflection.formulas.SymbolsOf(offset).at(0)->source, "push constant");
}

TEST(Heaps, OneArrayTypeMayServeSeveralBuffers) {
  const Assembly assembly{
      .names = "OpName %A \"A\"\nOpName %B \"B\"",
      .globals = R"(%A = OpTypeStruct %uint
                    %B = OpTypeStruct %uint
                    %a_ptr = OpTypePointer StorageBuffer %A)",
      .body = R"(%slot = OpUntypedAccessChainKHR %heap_ptr %storage_slots %resource_heap %1u
                 %a = OpBufferPointerEXT %a_ptr %slot
                 %value = OpLoad %A %a
                 %b = OpBufferPointerEXT %storage_ptr %slot
                 %at = OpUntypedAccessChainKHR %storage_ptr %B %b %0u
                 OpStore %at %1u)"};
  EXPECT_THAT(Summary(assembly), ElementsAre("A storage_buffer read at 0 by buffer",
                                             "B storage_buffer write at 0 by buffer"));
}

TEST(Heaps, ADescriptorMayBeLoadedFromABareAddress) {
  const Assembly assembly{
      .names = "OpName %sampler \"filter\"",
      .annotations = "OpDecorate %words ArrayStride 8",
      .globals = "%words = OpTypeRuntimeArray %uint",
      .body = R"(%at = OpUntypedAccessChainKHR %heap_ptr %words %sampler_heap %4u
                 %filter = OpLoad %sampler %at)"};
  EXPECT_THAT(Summary(assembly), ElementsAre("filter sampler read at 32"));
  EXPECT_TRUE(Inspected(assembly).entry_points[0].resources[0].heap->is_sampler_heap);
}

// Both entry points call %fill, each with its own image.
Assembly TwoEntryPoints() {
  Assembly assembly{
      .preamble = R"(OpEntryPoint Fragment %shade "shade" %second %in %out %idle %position
                     OpExecutionMode %shade OriginUpperLeft)",
      .names = R"(OpName %in "uv"
                  OpName %out "color"
                  OpName %idle "idle"
                  OpName %gain "gain"
                  OpName %steps "steps")",
      .annotations = R"(OpDecorate %in Location 2
                        OpDecorate %in Flat
                        OpDecorate %idle Location 3
                        OpDecorate %out Location 0
                        OpDecorate %position BuiltIn FragCoord
                        OpDecorate %gain SpecId 7
                        OpDecorate %steps SpecId 2
                        OpDecorate %width SpecId 4
                        OpDecorate %size BuiltIn WorkgroupSize)",
      .globals = R"(%gain = OpSpecConstant %float 0.1
                    %steps = OpSpecConstant %int -3
                    %width = OpSpecConstant %uint 64
                    %uvec3 = OpTypeVector %uint 3
                    %size = OpSpecConstantComposite %uvec3 %width %2u %1u
                    %in_ptr = OpTypePointer Input %vec4
                    %out_ptr = OpTypePointer Output %vec4
                    %in = OpVariable %in_ptr Input
                    %idle = OpVariable %in_ptr Input
                    %position = OpVariable %in_ptr Input
                    %out = OpVariable %out_ptr Output
                    %takes_image = OpTypeFunction %void %image)",
      .body = R"(%call = OpFunctionCall %void %fill %first_value
                 %twice = OpIAdd %int %steps %steps)",
      .functions = R"(%shade = OpFunction %void None %action
                      %shade_start = OpLabel
                      %own = OpLoad %image %second
                      %other_call = OpFunctionCall %void %fill %own
                      %here = OpLoad %vec4 %position
                      %value = OpLoad %vec4 %in
                      %scaled = OpVectorTimesScalar %vec4 %value %gain
                      OpStore %out %scaled
                      OpReturn
                      OpFunctionEnd
                      %fill = OpFunction %void None %takes_image
                      %target = OpFunctionParameter %image
                      %fill_start = OpLabel
                      OpImageWrite %target %texel %1u
                      OpReturn
                      OpFunctionEnd)"};
  BindHandle(assembly, "first", "%image");
  Bind(assembly, "second", "UniformConstant", "%image");
  return assembly;
}

TEST(EntryPoints, EachHasOnlyTheResourcesThatItReaches) {
  EXPECT_THAT(Summary(TwoEntryPoints(), {}, 0), ElementsAre("first storage_image write"));
  EXPECT_THAT(Summary(TwoEntryPoints(), {}, 1), ElementsAre("second storage_image write"));
}

TEST(EntryPoints, HaveTheirOwnConstantsAndWorkgroupSize) {
  const Reflection reflection = Inspected(TwoEntryPoints());
  const EntryPoint& compute = reflection.entry_points[0];
  ASSERT_EQ(compute.spec_constants.size(), 2u);
  EXPECT_EQ(compute.spec_constants[0].name, "steps");
  EXPECT_EQ(std::get<int64_t>(compute.spec_constants[0].default_value), -3);
  EXPECT_EQ(compute.workgroup_size->at(0).size, 64u);
  EXPECT_EQ(compute.workgroup_size->at(0).spec_id, 4u);
  EXPECT_EQ(compute.workgroup_size->at(1).size, 2u);

  const EntryPoint& fragment = reflection.entry_points[1];
  EXPECT_EQ(fragment.stage, "fragment");
  EXPECT_FALSE(fragment.workgroup_size);
  ASSERT_EQ(fragment.spec_constants.size(), 1u);
  EXPECT_EQ(std::get<double>(fragment.spec_constants[0].default_value), 0.1);
  EXPECT_THAT(reflection.capabilities, ::testing::Contains("DescriptorHeapEXT"));
  EXPECT_THAT(reflection.extensions, ::testing::Contains("SPV_EXT_descriptor_heap"));
}

TEST(EntryPoints, HaveTheirOwnInputsAndOutputs) {
  const Reflection reflection = Inspected(TwoEntryPoints());
  EXPECT_TRUE(reflection.entry_points[0].inputs.empty());
  const EntryPoint& fragment = reflection.entry_points[1];
  ASSERT_EQ(fragment.inputs.size(), 2u);
  EXPECT_EQ(fragment.inputs[0].name, "uv");
  EXPECT_EQ(fragment.inputs[0].location, 2u);
  EXPECT_TRUE(fragment.inputs[0].is_flat);
  EXPECT_EQ(fragment.inputs[1].built_in, "FragCoord");
  EXPECT_EQ(fragment.outputs.at(0).type, "vec4");
  EXPECT_EQ(fragment.unreached.at(0).name, "idle");
}

TEST(EntryPoints, ALiteralIsNotTakenForAnId) {
  const Assembly assembly{.annotations = "OpDecorate %1 SpecId 0",
                          .globals = "%1 = OpSpecConstant %int 5",
                          .body = "%y = OpCompositeExtract %float %uv 1"};
  EXPECT_TRUE(Inspected(assembly).entry_points[0].spec_constants.empty());
}

TEST(SpecConstants, OfEveryWidthHaveTheirDefaults) {
  const Assembly assembly{.annotations = R"(OpDecorate %a SpecId 0
                                            OpDecorate %b SpecId 1
                                            OpDecorate %c SpecId 2
                                            OpDecorate %flag SpecId 3)",
                          .globals = R"(%half = OpTypeFloat 16
                                        %ulong = OpTypeInt 64 0
                                        %short = OpTypeInt 16 1
                                        %a = OpSpecConstant %half -1.5
                                        %b = OpSpecConstant %ulong 8589934593
                                        %c = OpSpecConstant %short -2
                                        %All = OpTypeStruct %half %ulong %short %bool)",
                          .body = "%all = OpCompositeConstruct %All %a %b %c %flag"};
  const std::vector<SpecConstant> constants = Inspected(assembly).entry_points[0].spec_constants;
  EXPECT_EQ(std::get<double>(constants.at(0).default_value), -1.5);
  EXPECT_EQ(std::get<uint64_t>(constants.at(1).default_value), 8589934593u);
  EXPECT_EQ(std::get<int64_t>(constants.at(2).default_value), -2);
  EXPECT_TRUE(std::get<bool>(constants.at(3).default_value));
  EXPECT_EQ(constants[2].type, "int16_t");
}

}  // namespace
}  // namespace glslang_ext::spirv
