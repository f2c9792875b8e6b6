#include "Driver/validate.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "SPIRV/inspect/inspect.h"
#include "glslang-ext/api/module.h"
#include "gtests/support/assembly.h"
#include "gtests/support/process.h"

namespace glslang_ext {
namespace {

using test::Assembly;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

std::vector<std::string> Errors(const Assembly& assembly, const char* target_env = "vulkan1.3") {
  return Validate(assembly.Words(), {.target_env = target_env}).errors;
}

// %List ends in a runtime array and has no Block. %first and %second point at buffers of the heap.
Assembly WithList(const std::string& body, const std::string& globals = "",
                  const std::string& functions = "") {
  return {.names = R"(
    OpName %List "List"
    OpMemberName %List 0 "count"
    OpMemberName %List 1 "items")",
          .annotations = R"(
    OpDecorate %items ArrayStride 16
    OpMemberDecorate %List 0 Offset 0
    OpMemberDecorate %List 1 Offset 16
    OpDecorate %Other Block
    OpMemberDecorate %Other 0 Offset 0
    OpDecorate %bound DescriptorSet 0
    OpDecorate %bound Binding 0
)",
          .globals = R"(
    %items = OpTypeRuntimeArray %uint
    %List = OpTypeStruct %uint %items
    %Other = OpTypeStruct %uint
    %bound = OpUntypedVariableKHR %storage_ptr StorageBuffer %Other
    %takes_pointer = OpTypeFunction %storage_ptr %storage_ptr
)" + globals,
          .body = R"(
    %slot = OpUntypedAccessChainKHR %heap_ptr %storage_slots %resource_heap %1u
    %first = OpBufferPointerEXT %storage_ptr %slot
    %second = OpBufferPointerEXT %storage_ptr %resource_heap
)" + body,
          .functions = functions};
}

auto BreaksTheRule(const char* how) {
  return ElementsAre(AllOf(HasSubstr("04680"), HasSubstr("`List`"), HasSubstr(how)));
}

// Each gives %list the value of %first, or of %other.
struct Flow {
  const char* name;
  const char* body;
  const char* globals = "";
  const char* functions = "";
};

constexpr char kIdentity[] = R"(
    %identity = OpFunction %storage_ptr None %takes_pointer
    %parameter = OpFunctionParameter %storage_ptr
    %identity_start = OpLabel
    OpReturnValue %parameter
    OpFunctionEnd)";

constexpr Flow kFlows[] = {
    {"Copy", "%list = OpCopyObject %storage_ptr %other"},
    {"Select", "%list = OpSelect %storage_ptr %flag %first %other"},
    {"SelectWithNull", "%list = OpSelect %storage_ptr %flag %null %other",
     "%null = OpConstantNull %storage_ptr"},
    {"PhiInALoop", R"(
       OpBranch %head
       %head = OpLabel
       %list = OpPhi %storage_ptr %first %start %next %tail
       OpLoopMerge %end %tail None
       OpBranchConditional %flag %tail %end
       %tail = OpLabel
       %next = OpSelect %storage_ptr %flag %list %other
       OpBranch %head
       %end = OpLabel)"},
    {"CallAndReturn", "%list = OpFunctionCall %storage_ptr %identity %other", "", kIdentity},
    {"Variable", "OpStore %cell %other\n%list = OpLoad %storage_ptr %cell",
     "%cell_ptr = OpTypePointer Private %storage_ptr\n%cell = OpVariable %cell_ptr Private"},
};

class FollowsPointers : public ::testing::TestWithParam<Flow> {
 protected:
  static Assembly WithOther(const std::string& other) {
    return WithList("%other = OpCopyObject %storage_ptr " + other + "\n" + GetParam().body + R"(
        %item = OpUntypedAccessChainKHR %storage_ptr %List %list %1u %2u
        OpStore %item %1u)",
                    GetParam().globals, GetParam().functions);
  }
};

TEST_P(FollowsPointers, FromTheHeap) { EXPECT_THAT(Errors(WithOther("%second")), IsEmpty()); }

TEST_P(FollowsPointers, FromABoundBuffer) {
  EXPECT_THAT(Errors(WithOther("%bound")), BreaksTheRule("which is not a heap"));
}

TEST_P(FollowsPointers, ToAWriteThroughNonWritable) {
  Assembly assembly = WithOther("%second");
  assembly.annotations += "OpDecorate %second NonWritable";
  EXPECT_THAT(Errors(assembly), ElementsAre(HasSubstr("which is declared NonWritable")));
}

INSTANTIATE_TEST_SUITE_P(RuntimeArrays, FollowsPointers, ::testing::ValuesIn(kFlows),
                         [](const auto& flow) { return flow.param.name; });

TEST(RuntimeArrays, ATypedStorageBufferPointerIsExempt) {
  EXPECT_THAT(Errors(WithList(R"(%list = OpBufferPointerEXT %list_ptr %slot
                                 %length = OpArrayLength %uint %list 1)",
                              "%list_ptr = OpTypePointer StorageBuffer %List")),
              IsEmpty());
}

TEST(RuntimeArrays, AnUntypedLengthIsJudgedByItsPointer) {
  EXPECT_THAT(Errors(WithList("%n = OpUntypedArrayLengthKHR %uint %List %first 1")), IsEmpty());
  EXPECT_THAT(Errors(WithList("%n = OpUntypedArrayLengthKHR %uint %List %bound 1")),
              BreaksTheRule("OpUntypedArrayLengthKHR"));
}

TEST(RuntimeArrays, ALayoutOverEitherHeapIsExempt) {
  EXPECT_THAT(Errors(WithList(R"(
      %a = OpUntypedAccessChainKHR %heap_ptr %List %sampler_heap %1u %1u
      %moved = OpUntypedAccessChainKHR %heap_ptr %items %resource_heap %4u
      %b = OpUntypedAccessChainKHR %heap_ptr %List %moved %0u)")),
              IsEmpty());
}

TEST(RuntimeArrays, AnUnusedStructIsNoUse) { EXPECT_THAT(Errors(WithList("")), IsEmpty()); }

TEST(RuntimeArrays, AUniformBufferIsNotExempt) {
  EXPECT_THAT(Errors(WithList(R"(%list = OpBufferPointerEXT %uniform_ptr %slot
                                 %a = OpUntypedAccessChainKHR %uniform_ptr %List %list %0u)")),
              BreaksTheRule("Uniform"));
}

TEST(RuntimeArrays, OneExemptUseDoesNotExcuseAnother) {
  const std::string exempt = "%a = OpUntypedAccessChainKHR %storage_ptr %List %first %0u\n";
  EXPECT_THAT(
      Errors(WithList(exempt, "%v = OpUntypedVariableKHR %storage_ptr StorageBuffer %List")),
      BreaksTheRule("the type of a variable"));
  EXPECT_THAT(Errors(WithList(exempt, "%far = OpTypeStruct %List")),
              BreaksTheRule("a member of another struct"));
  EXPECT_THAT(Errors(WithList(exempt, "%many = OpTypeArray %List %2u")),
              BreaksTheRule("the element of an array"));
  EXPECT_THAT(Errors(WithList(exempt + "%whole = OpLoad %List %first")),
              BreaksTheRule("the type of a value"));
  EXPECT_THAT(Errors(WithList(exempt, "%far = OpTypePointer PhysicalStorageBuffer %List")),
              Contains(AllOf(HasSubstr("04680"), HasSubstr("PhysicalStorageBuffer"))));
}

TEST(RuntimeArrays, OnlyTheLastMemberMayBeOne) {
  EXPECT_THAT(Errors(WithList("", "%Early = OpTypeStruct %items %uint")),
              ElementsAre(HasSubstr("only the last member")));
}

TEST(RuntimeArrays, ABareOneAsAnElementIsToBeWrapped) {
  for (const char* array :
       {"OpTypeRuntimeArray %storage_slots", "OpTypeArray %storage_slots %2u"}) {
    EXPECT_THAT(Errors({.globals = std::string("%rows = ") + array}),
                ElementsAre(AllOf(HasSubstr("04680"), HasSubstr("wrap it in a struct"))));
  }
}

TEST(RuntimeArrays, TheRuleIsVulkansAlone) {
  EXPECT_THAT(
      Errors(WithList("%a = OpUntypedAccessChainKHR %storage_ptr %List %bound %0u"), "spv1.6"),
      IsEmpty());
}

TEST(Validate, ReportsALaterErrorAtItsOwnLine) {
  const std::vector<uint32_t> words = WithList(R"(
      %a = OpUntypedAccessChainKHR %storage_ptr %List %first %0u
      %900 = OpIAdd %float %1u %1u)")
                                          .Words();
  const std::string text = *Disassemble(words, {.header = false, .friendly_names = false});
  const auto line = std::count(text.data(), text.data() + text.find("%900"), '\n') + 1;
  EXPECT_THAT(Validate(words, {.target_env = "vulkan1.3"}).errors,
              ElementsAre(AllOf(StartsWith("line " + std::to_string(line) + ": "),
                                HasSubstr("%900 = OpIAdd"))));
}

TEST(Validate, StillChecksTheLayoutOfStructsWithoutBlock) {
  const Assembly misaligned{.annotations = R"(OpMemberDecorate %Data 0 Offset 0
                                              OpMemberDecorate %Data 1 Offset 4)",
                            .globals = "%Data = OpTypeStruct %uint %vec4",
                            .body = R"(%data = OpBufferPointerEXT %storage_ptr %resource_heap
                                       %a = OpUntypedAccessChainKHR %storage_ptr %Data %data %1u)"};
  EXPECT_THAT(Errors(misaligned), ElementsAre(HasSubstr("offset 4")));
  EXPECT_TRUE(Validate(misaligned.Words(), {.target_env = "vulkan1.3", .scalar_block_layout = true})
                  .is_valid());

  Assembly overlapping = WithList("%a = OpUntypedAccessChainKHR %storage_ptr %List %first %0u");
  overlapping.annotations.replace(overlapping.annotations.find("Offset 16"), 9, "Offset 0");
  EXPECT_THAT(Errors(overlapping), ElementsAre(HasSubstr("overlap")));
}

// `validate`, the heap rules alone and `inspect` all give the same message.
void ExpectContradiction(const Assembly& assembly, const std::string& message) {
  EXPECT_THAT(Errors(assembly), Contains(HasSubstr(message)));
  EXPECT_THAT(CheckHeapRules(assembly.Words()).errors, ElementsAre(HasSubstr(message)));
  const Result<spirv::Reflection> reflection = spirv::Inspect(assembly.Words());
  ASSERT_FALSE(reflection);
  EXPECT_THAT(reflection.failure().message, HasSubstr(message));
}

// %it is an image of the heap array `maps`, whose wrapper has `decoration`.
Assembly WithWrappedImage(const std::string& decoration, const std::string& body) {
  return {.names = "OpName %maps \"maps\"",
          .annotations = "OpMemberDecorate %Wrapper 0 " + decoration + R"(
              OpMemberDecorate %Wrapper 0 Offset 0
              OpDecorateId %maps ArrayStrideIdEXT %image_size)",
          .globals = R"(%Wrapper = OpTypeStruct %image
                        %maps = OpTypeRuntimeArray %Wrapper
                        %uvec4 = OpTypeVector %uint 4
                        %texel_ptr = OpTypeUntypedPointerKHR Image
                        %takes_image = OpTypeFunction %void %image)",
          .body = R"(%slot = OpUntypedAccessChainKHR %heap_ptr %maps %resource_heap %3u %0u
                     %it = OpLoad %image %slot
                  )" +
                  body,
          .functions = R"(%write = OpFunction %void None %takes_image
                          %target = OpFunctionParameter %image
                          %write_start = OpLabel
                          OpImageWrite %target %texel %1u
                          OpReturn
                          OpFunctionEnd)"};
}

TEST(Contradictions, OfAHeapImage) {
  const char* write = "%call = OpFunctionCall %void %write %it";
  const char* read = "%value = OpImageRead %uvec4 %it %texel";
  const char* add = R"(%at = OpUntypedImageTexelPointerEXT %texel_ptr %image %slot %texel %0u
                       %old = OpAtomicIAdd %uint %at %1u %0u %1u)";
  EXPECT_THAT(Errors(WithWrappedImage("NonReadable", write)), IsEmpty());
  EXPECT_THAT(Errors(WithWrappedImage("NonWritable", read)), IsEmpty());
  EXPECT_THAT(Errors(WithWrappedImage("Coherent", add)), IsEmpty());
  ExpectContradiction(WithWrappedImage("NonWritable", write),
                      "OpImageWrite writes `maps[3]`, which is declared NonWritable");
  ExpectContradiction(WithWrappedImage("NonReadable", read),
                      "OpImageRead reads `maps[3]`, which is declared NonReadable");
  ExpectContradiction(WithWrappedImage("NonWritable", add),
                      "OpAtomicIAdd reads and writes `maps[3]`");
}

Assembly WithBoundImage(const std::string& type, const std::string& decoration,
                        const std::string& body) {
  return {
      .names = "OpName %map \"map\"",
      .annotations = "OpDecorate %map DescriptorSet 0\nOpDecorate %map Binding 0\n" + decoration,
      .globals = "%ptr = OpTypePointer UniformConstant " + type +
                 "\n%map = OpVariable %ptr UniformConstant",
      .body = "%it = OpLoad " + type + " %map\n" + body};
}

TEST(Contradictions, OfABoundImage) {
  ExpectContradiction(
      WithBoundImage("%image", "OpDecorate %map NonWritable", "OpImageWrite %it %texel %1u"),
      "writes `map`, which is declared NonWritable");
  ExpectContradiction(WithBoundImage("%texture", "", "OpImageWrite %it %texel %black"),
                      "writes `map`, which is declared a sampled image");
  ExpectContradiction(WithBoundImage("%image", "", "%value = OpImageFetch %vec4 %it %texel"),
                      "samples `map`, which is declared a storage image");
}

TEST(Contradictions, OfABufferMember) {
  Assembly assembly = WithList(R"(%count = OpUntypedAccessChainKHR %storage_ptr %List %first %0u
                                  %item = OpUntypedAccessChainKHR %storage_ptr %List %first %1u %2u
                                  OpCopyMemorySized %item %count %4u)");
  Assembly allowed = assembly;
  allowed.annotations +=
      "OpMemberDecorate %List 0 NonWritable\nOpMemberDecorate %List 1 NonReadable";
  EXPECT_THAT(Errors(allowed), IsEmpty());
  assembly.annotations += "OpMemberDecorate %List 1 NonWritable";
  ExpectContradiction(assembly, "writes `List[1].items[2]`, which is declared NonWritable");
}

TEST(Contradictions, OfAMemberInAWholeStruct) {
  Assembly assembly = WithList("%whole = OpLoad %Other %bound\nOpStore %bound %whole");
  assembly.names += "\nOpName %bound \"source\"";
  assembly.annotations += "OpMemberDecorate %Other 0 NonWritable";
  ExpectContradiction(assembly, "OpStore writes `source`, which is declared NonWritable");
}

TEST(Contradictions, ReadingAWriteOnlyBufferIsAWarning) {
  Assembly assembly = WithList("%value = OpLoad %uint %first");
  assembly.annotations += "OpDecorate %first NonReadable";
  const auto is_warned_of = ElementsAre(HasSubstr("which is declared NonReadable"));
  const Validation validation = Validate(assembly.Words(), {.target_env = "vulkan1.3"});
  EXPECT_THAT(validation.errors, IsEmpty());
  EXPECT_THAT(validation.warnings, is_warned_of);
  EXPECT_THAT(InspectModule(assembly.Words(), {})->warnings, is_warned_of);
}

TEST(Contradictions, OfMemoryThatIsAlwaysReadOnly) {
  ExpectContradiction(WithList("%data = OpBufferPointerEXT %uniform_ptr %slot\nOpStore %data %1u"),
                      "which is a uniform buffer");
  ExpectContradiction(WithList("OpStore %resource_heap %1u"), "which is in a descriptor heap");
}

TEST(HeapRules, ADescriptorComesFromItsOwnHeap) {
  EXPECT_THAT(
      CheckHeapRules(Assembly{.body = "%a = OpLoad %sampler %resource_heap"}.Words()).errors,
      ElementsAre(HasSubstr("is a sampler, but is loaded from the resource heap")));
  EXPECT_THAT(CheckHeapRules(Assembly{.body = "%a = OpLoad %image %sampler_heap"}.Words()).errors,
              ElementsAre(HasSubstr("is loaded from the sampler heap")));
}

class ValidateCommand : public ::testing::Test {
 protected:
  void Save(const char* name, const Assembly& assembly) {
    const std::vector<uint32_t> words = assembly.Words();
    test::WriteText(folder_ / name,
                    {reinterpret_cast<const char*>(words.data()), words.size() * 4});
  }

  test::Finished Run(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "validate");
    return test::RunCompiler(arguments, folder_.path());
  }

  test::TemporaryFolder folder_;
};

TEST_F(ValidateCommand, TakesSpirvValsFlags) {
  Save("a.spv", WithList("%a = OpUntypedAccessChainKHR %storage_ptr %List %first %0u"));
  EXPECT_EQ(Run({"--target-env", "vulkan1.3", "--relax-logical-pointer", "--relax-block-layout",
                 "--uniform-buffer-standard-layout", "--scalar-block-layout", "--skip-block-layout",
                 "--workgroup-scalar-block-layout", "--relax-struct-store", "--allow-localsizeid",
                 "--allow-offset-texture-operand", "--allow-vulkan-32-bit-bitwise", "a.spv",
                 "--before-hlsl-legalization", "--buffer-descriptor-layout", "16:16"})
                .status,
            0);
  const test::Finished limited = Run({"--max-struct-members", "1", "a.spv"});
  EXPECT_EQ(limited.status, 1);
  EXPECT_THAT(limited.err, AllOf(StartsWith("a.spv: error: line "), HasSubstr("limit (1)")));
}

TEST_F(ValidateCommand, ChecksEachModuleOfAFolder) {
  Save("good.spv", {});
  Save("bad.spv", {.body = "%a = OpIAdd %float %1u %1u"});
  test::WriteText(folder_ / "notes.txt", "not a module");
  const test::Finished run = Run({"."});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, AllOf(StartsWith("./bad.spv: error"), Not(HasSubstr("good.spv")),
                             Not(HasSubstr("notes.txt"))));
}

TEST_F(ValidateCommand, ExplainsAFaultyCommandLine) {
  Save("a.spv", {});
  const std::pair<std::vector<std::string>, const char*> cases[] = {
      {{"--fast", "a.spv"}, "unknown flag `--fast`"},
      {{"a.spv", "--target-env"}, "`--target-env` needs a value"},
      {{"--target-env", "metal", "a.spv"}, "unknown target environment `metal`"},
      {{"--max-id-bound", "-1", "a.spv"}, "`-1` will not do for --max-id-bound"},
      {{"--image-descriptor-layout", "64", "a.spv"}, "SIZE:ALIGN"},
      {{"a.spv", "a.spv"}, "more than one input"},
      {{"b.spv"}, "cannot read `b.spv`"}};
  for (const auto& [arguments, message] : cases) {
    const test::Finished run = Run(arguments);
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace glslang_ext
