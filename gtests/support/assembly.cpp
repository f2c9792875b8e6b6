#include "gtests/support/assembly.h"

#include <sstream>
#include <stdexcept>

#include "glslang-ext/api/module.h"

namespace glslang_ext::test {
namespace {

constexpr char kHead[] = R"(
  OpCapability Shader
  OpCapability DescriptorHeapEXT
  OpCapability UntypedPointersKHR
  OpCapability VariablePointers
  OpCapability ImageQuery
  OpExtension "SPV_EXT_descriptor_heap"
  OpExtension "SPV_KHR_untyped_pointers"
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main" %resource_heap %sampler_heap)";

constexpr char kAnnotations[] = R"(
  OpDecorate %resource_heap BuiltIn ResourceHeapEXT
  OpDecorate %sampler_heap BuiltIn SamplerHeapEXT
  OpDecorateId %storage_slots ArrayStrideIdEXT %buffer_size
  OpDecorateId %uniform_slots ArrayStrideIdEXT %buffer_size
)";

constexpr char kGlobals[] = R"(
  %void = OpTypeVoid
  %action = OpTypeFunction %void
  %bool = OpTypeBool
  %int = OpTypeInt 32 1
  %uint = OpTypeInt 32 0
  %float = OpTypeFloat 32
  %vec2 = OpTypeVector %float 2
  %vec3 = OpTypeVector %float 3
  %vec4 = OpTypeVector %float 4
  %ivec2 = OpTypeVector %int 2
  %0u = OpConstant %uint 0
  %1u = OpConstant %uint 1
  %2u = OpConstant %uint 2
  %3u = OpConstant %uint 3
  %4u = OpConstant %uint 4
  %0f = OpConstant %float 0
  %1f = OpConstant %float 1
  %texel = OpConstantNull %ivec2
  %uv = OpConstantNull %vec2
  %black = OpConstantNull %vec4
  %flag = OpSpecConstantTrue %bool
  %heap_ptr = OpTypeUntypedPointerKHR UniformConstant
  %storage_ptr = OpTypeUntypedPointerKHR StorageBuffer
  %uniform_ptr = OpTypeUntypedPointerKHR Uniform
  %resource_heap = OpUntypedVariableKHR %heap_ptr UniformConstant
  %sampler_heap = OpUntypedVariableKHR %heap_ptr UniformConstant
  %storage_slot = OpTypeBufferEXT StorageBuffer
  %uniform_slot = OpTypeBufferEXT Uniform
  %buffer_size = OpConstantSizeOfEXT %uint %storage_slot
  %storage_slots = OpTypeRuntimeArray %storage_slot
  %uniform_slots = OpTypeRuntimeArray %uniform_slot
  %sampler = OpTypeSampler
  %texture = OpTypeImage %float 2D 0 0 0 1 Unknown
  %combined = OpTypeSampledImage %texture
  %image = OpTypeImage %uint 2D 0 0 0 2 R32ui
  %image_size = OpConstantSizeOfEXT %uint %image
  %sampler_size = OpConstantSizeOfEXT %uint %sampler
)";

std::string VariablesIn(const std::string& globals) {
  std::string ids;
  std::istringstream lines(globals);
  for (std::string line; std::getline(lines, line);) {
    std::string id;
    std::string equals;
    std::string opcode;
    std::istringstream(line) >> id >> equals >> opcode;
    if (opcode == "OpVariable" || opcode == "OpUntypedVariableKHR") ids += ' ' + id;
  }
  return ids;
}

}  // namespace

std::vector<uint32_t> Assembly::Words() const {
  const Result<std::vector<uint32_t>> words =
      Assemble(kHead + VariablesIn(globals) + '\n' + preamble +
               "\nOpExecutionMode %main LocalSize 1 1 1\n" + names + kAnnotations + annotations +
               kGlobals + globals + "\n%main = OpFunction %void None %action\n%start = OpLabel\n" +
               body + "\nOpReturn\nOpFunctionEnd\n" + functions);
  if (!words) throw std::runtime_error(words.failure().message);
  return *words;
}

std::vector<uint32_t> InOtherByteOrder(std::vector<uint32_t> words) {
  for (uint32_t& word : words) word = __builtin_bswap32(word);
  return words;
}

}  // namespace glslang_ext::test
