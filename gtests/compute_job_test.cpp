#include <gmock/gmock.h>

#include "glslang-ext/api/module.h"
#include "gtests/support/gpu_fixture.h"
#include "gtests/support/modules.h"

namespace glslang_ext::test {
namespace {

// Adds a push constant, a specialization constant and the word of a bound buffer, and stores the
// sum through the heap's third buffer descriptor. It owes nothing to our compiler.
constexpr std::string_view kSum = R"(
  OpCapability Shader
  OpCapability UntypedPointersKHR
  OpCapability DescriptorHeapEXT
  OpExtension "SPV_KHR_untyped_pointers"
  OpExtension "SPV_EXT_descriptor_heap"
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main" %heap %push %bound
  OpExecutionMode %main LocalSize 1 1 1
  OpDecorate %heap BuiltIn ResourceHeapEXT
  OpDecorate %constant SpecId 7
  OpDecorate %bound DescriptorSet 0
  OpDecorate %bound Binding 3
  OpDecorate %block Block
  OpMemberDecorate %block 0 Offset 0
  OpDecorateId %descriptors ArrayStrideIdEXT %stride
  %void = OpTypeVoid
  %function = OpTypeFunction %void
  %uint = OpTypeInt 32 0
  %zero = OpConstant %uint 0
  %two = OpConstant %uint 2
  %constant = OpSpecConstant %uint 0
  %block = OpTypeStruct %uint
  %descriptor = OpTypeBufferEXT StorageBuffer
  %stride = OpConstantSizeOfEXT %uint %descriptor
  %descriptors = OpTypeRuntimeArray %descriptor
  %heap_pointer = OpTypeUntypedPointerKHR UniformConstant
  %push_pointer = OpTypePointer PushConstant %block
  %push_word = OpTypePointer PushConstant %uint
  %storage_pointer = OpTypePointer StorageBuffer %block
  %storage_word = OpTypePointer StorageBuffer %uint
  %heap = OpUntypedVariableKHR %heap_pointer UniformConstant
  %push = OpVariable %push_pointer PushConstant
  %bound = OpVariable %storage_pointer StorageBuffer
  %main = OpFunction %void None %function
  %entry = OpLabel
  %a_place = OpAccessChain %push_word %push %zero
  %a = OpLoad %uint %a_place
  %b_place = OpAccessChain %storage_word %bound %zero
  %b = OpLoad %uint %b_place
  %partial = OpIAdd %uint %a %b
  %sum = OpIAdd %uint %partial %constant
  %slot = OpUntypedAccessChainKHR %heap_pointer %descriptors %heap %two
  %buffer = OpBufferPointerEXT %storage_pointer %slot
  %sum_place = OpAccessChain %storage_word %buffer %zero
  OpStore %sum_place %sum
  OpReturn
  OpFunctionEnd
)";

using ComputeJobTest = GpuTest;

TEST_F(ComputeJobTest, RunsAnAssembledModule) {
  const Result<std::vector<uint32_t>> module = Assemble(kSum);
  ASSERT_TRUE(module) << module.failure().message;
  ASSERT_EQ(StockComplaint(*module, false), "");
  const Buffer output = job().AddBuffer(Pack(0, 99));
  job().PutStorageBuffer(2 * job().sizes().buffer, output);
  job().PutStorageBuffer(ComputeJob::Binding(3), job().AddBuffer(Pack(100)));
  job().Push(Pack(20));
  job().Specialize(7, Pack(3));
  job().Run(*module);
  EXPECT_THAT(job().Read<int>(output), ::testing::ElementsAre(123, 99));
}

TEST_F(ComputeJobTest, ReadsBackAnImage) {
  const Image image = job().AddImage({Format::kR32i, 3, 2}, Pack(1, 2, 3, 4, 5, 6));
  EXPECT_THAT(job().Read<int>(image), ::testing::ElementsAre(1, 2, 3, 4, 5, 6));
}

}  // namespace
}  // namespace glslang_ext::test
