#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "Driver/inspect.h"
#include "Driver/validate.h"
#include "SPIRV/module/module.h"
#include "SPIRV/module/words.h"
#include "SPIRV/rewrite/heap_blocks.h"
#include "glslang-ext/api/module.h"
#include "gtests/support/assembly.h"
#include "gtests/support/process.h"
#include "gtests/support/small_stack.h"
#include "gtests/support/text.h"

namespace glslang_ext::spirv {
namespace {

using test::Assembly;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string Complaint(std::span<const uint32_t> words) {
  const Result<Module> module = Module::Read(words);
  return module ? "" : module.failure().message;
}

// Has a little of all that the analyses look at.
std::vector<uint32_t> Sample() {
  return Assembly{.names = R"(
    OpName %Heap "heap"
    OpMemberName %Heap 1 "maps")",
                  .annotations = R"(
    OpDecorate %count SpecId 3
    OpDecorate %fixed NonWritable
    %fixed = OpDecorationGroup
    OpGroupMemberDecorate %fixed %Heap 1
    OpMemberDecorate %Heap 0 Offset 0
    OpMemberDecorateIdEXT %Heap 1 OffsetIdEXT %second
    OpDecorateId %maps ArrayStrideIdEXT %image_size
    OpDecorate %Data Block
    OpMemberDecorate %Data 0 Offset 0
    OpMemberDecorate %Data 0 RowMajor
    OpMemberDecorate %Data 0 MatrixStride 16
    OpDecorate %bound DescriptorSet 0
    OpDecorate %bound Binding 0)",
                  .globals = R"(
    %count = OpSpecConstant %uint 2
    %second = OpSpecConstantOp %uint IMul %image_size %count
    %maps = OpTypeArray %image %count
    %Heap = OpTypeStruct %uniform_slot %maps
    %mat2 = OpTypeMatrix %vec2 2
    %Data = OpTypeStruct %mat2
    %data_ptr = OpTypePointer Uniform %Data
    %matrix_ptr = OpTypePointer Uniform %mat2
    %bound = OpVariable %data_ptr Uniform
    %uvec4 = OpTypeVector %uint 4
    %takes_image = OpTypeFunction %void %image)",
                  .body = R"(
    %slot = OpUntypedAccessChainKHR %heap_ptr %Heap %resource_heap %0u
    %data = OpBufferPointerEXT %data_ptr %slot
    %at = OpAccessChain %matrix_ptr %data %0u
    %matrix = OpLoad %mat2 %at
    %whole = OpLoad %Data %bound
    %map_slot = OpUntypedAccessChainKHR %heap_ptr %Heap %resource_heap %1u %1u
    %map = OpLoad %image %map_slot
    %call = OpFunctionCall %void %read %map)",
                  .functions = R"(
    %read = OpFunction %void None %takes_image
    %source = OpFunctionParameter %image
    %read_start = OpLabel
    %value = OpImageRead %uvec4 %source %texel
    OpReturn
    OpFunctionEnd)"}
      .Words();
}

TEST(Reader, TakesEitherByteOrder) {
  const std::vector<uint32_t> swapped = test::InOtherByteOrder(Sample());
  EXPECT_EQ(ReflectionAsJson(*Inspect(swapped)), ReflectionAsJson(*Inspect(Sample())));
  EXPECT_EQ(Module::Read(swapped)->entry_points()[0].name, "main");
  EXPECT_EQ(*RemoveHeapBlocks(swapped), *RemoveHeapBlocks(Sample()));
  EXPECT_THAT(Validate(swapped, {.target_env = "vulkan1.3"}).errors, ::testing::IsEmpty());
}

TEST(Reader, RefusesWhatIsNoModule) {
  EXPECT_THAT(Complaint({}), HasSubstr("magic number"));
  EXPECT_THAT(WordsFromBytes("#version 460").failure().message, HasSubstr("magic number"));
  EXPECT_THAT(WordsFromBytes("\x03\x02\x23\x07!").failure().message, HasSubstr("truncated"));
}

TEST(Reader, RefusesEveryTruncation) {
  const std::vector<uint32_t> words = Sample();
  for (size_t size = 0; size < words.size(); ++size) {
    EXPECT_NE(Complaint(std::span(words).first(size)), "") << size << " words";
  }
}

TEST(Reader, RefusesAWordCountOfZero) {
  std::vector<uint32_t> words = Sample();
  words[kHeaderWords] &= spv::OpCodeMask;
  EXPECT_EQ(Complaint(words), "line 1: OpCapability has too few words: 0");
}

TEST(Reader, TakesTheLargestIdBound) {
  std::vector<uint32_t> words = Assembly{.globals = "%4294967294 = OpTypeStruct %int"}.Words();
  ASSERT_EQ(words[kIdBoundWord], UINT32_MAX);
  EXPECT_EQ(Module::Read(words)->Def(UINT32_MAX - 1).opcode, spv::OpTypeStruct);
  EXPECT_TRUE(Inspect(words));
  EXPECT_THAT(Validate(words, {}).errors, ::testing::ElementsAre(HasSubstr("bound")));
  EXPECT_THAT(AddHeapBlocks(words).failure().message, HasSubstr("id bound"));

  words[kIdBoundWord] = 1000;
  EXPECT_THAT(Complaint(words), HasSubstr("defines %4294967294, but the id bound is 1000"));
}

TEST(Reader, RefusesIdsThatNameNothingOrTheWrongThing) {
  EXPECT_THAT(Complaint(Assembly{.globals = "%a = OpTypeStruct %900"}.Words()),
              HasSubstr("OpTypeStruct names %900, which is not defined"));
  EXPECT_THAT(Complaint(Assembly{.globals = "%a = OpTypeRuntimeArray %1u"}.Words()),
              HasSubstr("which is not a type"));
  EXPECT_THAT(Complaint(Assembly{.body = "%a = OpFunctionCall %void %1u"}.Words()),
              HasSubstr("which is not a function"));
  EXPECT_THAT(Complaint(Assembly{.annotations = "OpMemberDecorateIdEXT %a 0 OffsetIdEXT %900",
                                 .globals = "%a = OpTypeStruct %image"}
                            .Words()),
              HasSubstr("OpMemberDecorateIdEXT names %900, which is not defined"));
  EXPECT_THAT(Complaint(Assembly{.globals = "%900 = OpString \"\"\n%900 = OpString \"\""}.Words()),
              HasSubstr("defines %900 a second time"));
}

TEST(Reader, RefusesATypeThatContainsItself) {
  EXPECT_THAT(
      Complaint(Assembly{.globals = "%a = OpTypeStruct %b\n%b = OpTypeRuntimeArray %a"}.Words()),
      HasSubstr("before it is defined"));
}

// Each struct holds `copies` of the one before it, and a buffer holds the last.
std::vector<uint32_t> NestedStructs(int depth, int copies) {
  Assembly assembly{.globals = "%s0 = OpTypeStruct %int\n", .body = "%copy = OpCopyObject %ptr %b"};
  for (int i = 1; i <= depth; ++i) {
    assembly.globals += "%s" + std::to_string(i) + " = OpTypeStruct";
    for (int copy = 0; copy < copies; ++copy) assembly.globals += " %s" + std::to_string(i - 1);
    assembly.globals += '\n';
  }
  assembly.globals += "%ptr = OpTypePointer StorageBuffer %s" + std::to_string(depth) +
                      "\n%b = OpVariable %ptr StorageBuffer";
  return assembly.Words();
}

TEST(Reader, BoundsDepthAndBreadth) {
  EXPECT_TRUE(Inspect(NestedStructs(255, 1)));
  EXPECT_THAT(Complaint(NestedStructs(2000, 1)), HasSubstr("nests more than 512 deep"));
  EXPECT_THAT(Inspect(NestedStructs(100, 2)).failure().message, HasSubstr("too many members"));
}

TEST(Reader, BoundsThePathsOfPointers) {
  Assembly assembly{.globals = "%words = OpTypeRuntimeArray %uint",
                    .body = "%p0 = OpBufferPointerEXT %storage_ptr %resource_heap\n"};
  for (int i = 0; i < 60; ++i) {
    const std::string n = std::to_string(i);
    assembly.body += "%q" + n + " = OpUntypedAccessChainKHR %storage_ptr %words %p" + n + " %1u\n";
    assembly.body +=
        "%p" + std::to_string(i + 1) + " = OpSelect %storage_ptr %flag %p" + n + " %q" + n + '\n';
  }
  EXPECT_THAT(Inspect(assembly.Words()).failure().message, HasSubstr("too many paths"));
  EXPECT_TRUE(CheckHeapRules(assembly.Words()).is_valid());
}

TEST(Reader, KeepsFromSpirvToolsTheTypesThatItCannotWalk) {
  Assembly arrays{.globals = "%a0 = OpTypeArray %uint %1u\n"};
  for (int i = 1; i <= 2000; ++i) {
    arrays.globals +=
        "%a" + std::to_string(i) + " = OpTypeArray %a" + std::to_string(i - 1) + " %1u\n";
  }
  EXPECT_THAT(Validate(arrays.Words(), {}).errors, ElementsAre(HasSubstr("nests more than 512")));
  EXPECT_THAT(Validate(NestedStructs(100, 2), {}).errors,
              ElementsAre(HasSubstr("more than 4194304 members")));
}

TEST(Reader, RunsOnASmallStackAtTheGreatestDepth) {
  const std::vector<uint32_t> words = NestedStructs(510, 1);
  test::RunOnSmallStack([&] {
    EXPECT_THAT(Validate(words, {}).errors, ElementsAre(HasSubstr("Nesting Depth")));
    for (const auto format : {InspectOptions::Format::kText, InspectOptions::Format::kJson,
                              InspectOptions::Format::kHeader}) {
      EXPECT_TRUE(InspectModule(words, {format}));
    }
    EXPECT_TRUE(AddHeapBlocks(words));
    EXPECT_TRUE(RemoveHeapBlocks(words));
  });
}

TEST(Reader, BoundsTheListing) {
  // Each of 30 buffers has 2^16 members.
  Assembly buffers{.globals = "%s0 = OpTypeStruct %int\n"};
  for (int i = 1; i <= 15; ++i) {
    buffers.globals += "%s" + std::to_string(i) + " = OpTypeStruct" +
                       test::Repeat(" %s" + std::to_string(i - 1), 2) + '\n';
  }
  buffers.globals += "%ptr = OpTypePointer StorageBuffer %s15\n";
  for (int i = 0; i < 30; ++i) {
    const std::string n = std::to_string(i);
    buffers.globals += "%b" + n + " = OpVariable %ptr StorageBuffer\n";
    buffers.body += "%c" + n + " = OpCopyObject %ptr %b" + n + '\n';
  }
  EXPECT_THAT(Inspect(buffers.Words()).failure().message, HasSubstr("limit of 256 MiB"));

  const Assembly name{.names = "OpName %int \"" + std::string(20000, 'n') + '"'};
  EXPECT_THAT(Inspect(name.Words()).failure().message, HasSubstr("limit of 16384 bytes"));
}

TEST(Reader, BoundsTheOriginsOfPointers) {
  Assembly assembly{.body = "%p0 = OpBufferPointerEXT %storage_ptr %resource_heap\n"};
  for (int i = 1; i <= 3500; ++i) {
    const std::string n = std::to_string(i);
    assembly.body += "%q" + n + " = OpBufferPointerEXT %storage_ptr %resource_heap\n%p" + n +
                     " = OpSelect %storage_ptr %flag %p" + std::to_string(i - 1) + " %q" + n + '\n';
  }
  const std::vector<uint32_t> words = assembly.Words();
  EXPECT_THAT(Inspect(words).failure().message, HasSubstr("too many paths"));
  EXPECT_THAT(Validate(words, {}).warnings, ElementsAre(HasSubstr("uses are not checked")));
}

TEST(SpirvTools, ReportsAnErrorWhereDebugInfoHasNoSource) {
  const std::vector<uint32_t> words = *WordsFromBytes(test::ReadText(
      GLSLANG_EXT_SOURCE_DIR "/fuzz/findings/module/error_with_debug_info_but_no_source.spv"));
  EXPECT_THAT(Validate(words, {}).errors, ElementsAre(HasSubstr("8- or 16-bit loads")));
}

// Runs all that reads a module. Returns whether the inspector took it.
bool SurvivesEveryReader(const std::vector<uint32_t>& words) {
  CheckHeapRules(words);
  for (const auto rewrite : {AddHeapBlocks, RemoveHeapBlocks}) {
    const Result<std::vector<uint32_t>> result = rewrite(words);
    EXPECT_TRUE(result || !result.failure().message.empty());
  }
  const Result<Reflection> reflection = Inspect(words);
  if (!reflection) return false;
  EXPECT_THAT(ReflectionAsText(*reflection), ::testing::StartsWith("SPIR-V"));
  EXPECT_THAT(ReflectionAsJson(*reflection), ::testing::EndsWith("}\n"));
  EXPECT_THAT(*ReflectionAsHeader(*reflection, "p"), ::testing::EndsWith("#endif\n"));
  return true;
}

TEST(Reader, SurvivesDamageToAnyWord) {
  const std::vector<uint32_t> sample = Sample();
  int taken = 0;
  int refused = 0;
  for (size_t at = 0; at < sample.size(); ++at) {
    const uint32_t word = sample[at];
    for (const uint32_t damaged : {0u, word + 1, word - 1, word + 7, word - 0x10000, UINT32_MAX}) {
      std::vector<uint32_t> words = sample;
      words[at] = damaged;
      ++(SurvivesEveryReader(words) ? taken : refused);
    }
  }
  EXPECT_GT(taken, 0);
  EXPECT_GT(refused, 0);
}

TEST(SpirvTools, NamesTheEnvironmentOfATarget) {
  EXPECT_EQ(TargetEnvName({0, 0}), "vulkan1.0");
  EXPECT_EQ(TargetEnvName({0, 3}), "vulkan1.1");
  EXPECT_EQ(TargetEnvName({1, 4}), "vulkan1.1spv1.4");
  EXPECT_EQ(TargetEnvName({2, 4}), "vulkan1.2");
  EXPECT_EQ(TargetEnvName({4, 6}), "vulkan1.4");
}

TEST(SpirvTools, AssemblesAndDisassembles) {
  EXPECT_EQ(*Disassemble(*Assemble("%7 = OpTypeBool"), {.header = false, .friendly_names = false}),
            "          %7 = OpTypeBool\n");
  EXPECT_THAT(Assemble("OpNop\nOpNothing").failure().message, ::testing::StartsWith("line 2: "));
  EXPECT_THAT(Assemble("", "vulkan9").failure().message, HasSubstr("`vulkan9`"));
}

}  // namespace
}  // namespace glslang_ext::spirv
