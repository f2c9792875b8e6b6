#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "SPIRV/module/module.h"
#include "SPIRV/rewrite/heap_blocks.h"
#include "glslang-ext/api/module.h"
#include "gtests/support/assembly.h"
#include "gtests/support/gpu_fixture.h"
#include "gtests/support/modules.h"
#include "gtests/support/validation_layer.h"

namespace glslang_ext::spirv {
namespace {

using test::Assembly;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using Words = std::vector<uint32_t>;

// The name of each struct, with " Block" if it has that.
std::vector<std::string> Structs(const Words& words) {
  const Result<Module> module = Module::Read(words);
  std::vector<std::string> structs;
  for (const Instruction& type : module->globals()) {
    if (type.opcode != spv::OpTypeStruct) continue;
    structs.push_back(module->NameOf(type.result) +
                      (module->Has(type.result, spv::DecorationBlock) ? " Block" : ""));
  }
  return structs;
}

// Checks that the result is valid, that `add` makes it pass stock validation, and that neither
// rewrite finds more to do the second time.
Words Removed(const Words& original) {
  EXPECT_EQ(test::StockComplaint(original, false), "");
  Result<Words> removed = RemoveHeapBlocks(original);
  if (!removed) throw std::runtime_error(removed.failure().message);
  EXPECT_EQ(test::OurComplaint(*removed, false), "");
  EXPECT_EQ(*RemoveHeapBlocks(*removed), *removed);
  const Words added = *AddHeapBlocks(*removed);
  EXPECT_EQ(test::StockComplaint(added, false), "");
  EXPECT_EQ(*AddHeapBlocks(added), added);
  return std::move(*removed);
}

// %list is a typed pointer to a `List` behind the heap.
Assembly WithList(const std::string& body) {
  return {.names = "OpName %List \"List\"",
          .annotations = R"(OpDecorate %List Block
                            OpDecorate %items ArrayStride 4
                            OpMemberDecorate %List 0 Offset 0
                            OpMemberDecorate %List 0 Coherent
                         )",
          .globals = R"(%items = OpTypeRuntimeArray %uint
                        %List = OpTypeStruct %items
                        %list_ptr = OpTypePointer StorageBuffer %List
                        %takes_list = OpTypeFunction %list_ptr %list_ptr
                     )",
          .body = "%list = OpBufferPointerEXT %list_ptr %resource_heap\n" + body};
}

Assembly AlsoBound(Assembly assembly) {
  assembly.annotations += "OpDecorate %bound DescriptorSet 0\nOpDecorate %bound Binding 0\n";
  assembly.globals += "%bound = OpVariable %list_ptr StorageBuffer\n";
  assembly.body += "\n%bound_length = OpArrayLength %uint %bound 0";
  return assembly;
}

TEST(Rewrite, RemovesAndRestoresBlock) {
  const Words original = WithList("%length = OpArrayLength %uint %list 0").Words();
  const Words removed = Removed(original);
  EXPECT_THAT(Structs(removed), ElementsAre("List"));
  EXPECT_THAT(test::StockComplaint(removed, false), HasSubstr("04680"));
  EXPECT_THAT(Structs(*AddHeapBlocks(removed)), ElementsAre("List Block"));
}

TEST(Rewrite, LeavesAModuleWithoutHeapStructsAlone) {
  Assembly assembly = AlsoBound(WithList(""));
  assembly.body = "%length = OpArrayLength %uint %bound 0";
  EXPECT_EQ(Removed(assembly.Words()), assembly.Words());
}

TEST(Rewrite, TakesBlockOutOfAGroup) {
  Assembly assembly = WithList("");
  assembly.annotations.replace(assembly.annotations.find("%List Block"), 5, "%group");
  assembly.annotations += R"(OpDecorate %group GLSLShared
                             %group = OpDecorationGroup
                             OpGroupDecorate %group %Kept %List)";
  assembly.globals += "%Kept = OpTypeStruct %uint";
  const Words removed = *RemoveHeapBlocks(assembly.Words());
  EXPECT_THAT(Structs(removed), ElementsAre("List", " Block"));
  EXPECT_THAT(*Disassemble(removed), HasSubstr("OpDecorate %List GLSLShared"));
}

TEST(Rewrite, SplitsAStructThatIsAlsoBound) {
  Assembly assembly = AlsoBound(WithList(R"(%either = OpSelect %list_ptr %flag %list %null
                                            %same = OpFunctionCall %list_ptr %identity %either
                                            %length = OpArrayLength %uint %list 0
                                            %raw = OpBufferPointerEXT %storage_ptr %resource_heap
                                            %at = OpUntypedAccessChainKHR %storage_ptr %List %raw %0u %1u)"));
  assembly.globals += "%null = OpConstantNull %list_ptr";
  assembly.functions = R"(%identity = OpFunction %list_ptr None %takes_list
                          %parameter = OpFunctionParameter %list_ptr
                          %identity_start = OpLabel
                          OpReturnValue %parameter
                          OpFunctionEnd)";
  const Words removed = Removed(assembly.Words());
  EXPECT_THAT(Structs(removed), ElementsAre("List Block", "List"));
  EXPECT_THAT(*Disassemble(removed), HasSubstr("OpMemberDecorate %List_0 0 Coherent"));
  EXPECT_THAT(*Disassemble(removed), HasSubstr("%_ptr_StorageBuffer %List_0"));
}

TEST(Rewrite, ConvertsWholeValuesOfASplitStruct) {
  Assembly assembly = AlsoBound(WithList(""));
  assembly.globals.replace(assembly.globals.find("OpTypeRuntimeArray %uint"), 24,
                           "OpTypeArray %uint %2u");
  assembly.body = R"(%list = OpBufferPointerEXT %list_ptr %resource_heap
                     %a = OpLoad %List %list
                     OpStore %bound %a
                     OpStore %list %a Volatile
                     OpCopyMemory %list %bound
                     OpCopyMemory %bound %list)";
  EXPECT_THAT(Structs(Removed(assembly.Words())), ElementsAre("List Block", "List"));
}

TEST(Rewrite, RefusesAPointerThatMayBeEither) {
  const Words words =
      AlsoBound(WithList("%either = OpSelect %list_ptr %flag %list %bound")).Words();
  EXPECT_THAT(RemoveHeapBlocks(words).failure().message,
              HasSubstr("struct `List` cannot be split, because OpSelect"));
}

TEST(Rewrite, AddSplitsAStructThatIsAlsoAMember) {
  const Assembly assembly{.names = "OpName %Inner \"Inner\"\nOpName %Outer \"Outer\"",
                          .annotations = R"(OpMemberDecorate %Inner 0 Offset 0
                                            OpMemberDecorate %Outer 0 Offset 0)",
                          .globals = R"(%Inner = OpTypeStruct %uint
                                        %Outer = OpTypeStruct %Inner
                                        %inner_ptr = OpTypePointer StorageBuffer %Inner
                                        %outer_ptr = OpTypePointer StorageBuffer %Outer)",
                          .body = R"(%inner = OpBufferPointerEXT %inner_ptr %resource_heap
                                     %outer = OpBufferPointerEXT %outer_ptr %resource_heap
                                     %nested = OpAccessChain %inner_ptr %outer %0u
                                     OpCopyMemory %nested %inner)"};
  const Words added = *AddHeapBlocks(assembly.Words());
  EXPECT_EQ(test::StockComplaint(added, false), "");
  EXPECT_THAT(Structs(added), ElementsAre("Inner", "Outer Block", "Inner Block"));
}

using RewriteOnDevice = test::GpuTest;

TEST_F(RewriteOnDevice, GlslangsUniformsStillReadTheSame) {
  const test::TemporaryFolder folder;
  test::WriteText(folder / "a.comp", R"(#version 460
    #extension GL_EXT_descriptor_heap : require
    layout(local_size_x = 1) in;
    layout(descriptor_heap) buffer Out { float values[]; } outs[];
    layout(descriptor_heap) uniform In {
      layout(row_major) mat2 rows;
      layout(column_major) mat2 columns[2];
    } ins[];
    void main() {
      mat2 whole = ins[1].rows;
      vec2 column = ins[1].rows[gl_LocalInvocationID.x + 1];
      mat2 both[2] = ins[1].columns;
      float results[] = {whole[0][1], column.x, column.y, ins[1].rows[0].y, both[1][1].x};
      for (int i = 0; i < 5; ++i) outs[0].values[i] = results[i];
    })");
  const Words original = test::CompileFile("a.comp", folder.path(), {"--target-env", "vulkan1.3"},
                                           GLSLANG_EXT_REFERENCE_GLSLANG)
                             .module;
  const Words removed = Removed(original);
  EXPECT_THAT(Structs(removed), Each(Not(HasSubstr("Block"))));
  EXPECT_THAT(*Disassemble(removed), Not(::testing::ContainsRegex("(Chain|EXT) %_ptr_Uniform_")));

  std::vector<float> counting(24);
  for (size_t i = 0; i < counting.size(); ++i) counting[i] = static_cast<float>(i);
  job().PutUniformBuffer(job().sizes().buffer, job().AddBuffer(test::Pack(counting)));
  for (const Words& module : {removed, *AddHeapBlocks(removed)}) {
    if (test::IsUnderLayer() && module == removed) continue;  // The layer demands `Block`.
    const test::Buffer out = job().AddBuffer(test::Pack(std::vector<float>(5)));
    job().PutStorageBuffer(0, out);
    job().Run(module);
    EXPECT_THAT(job().Read<float>(out), ElementsAre(4, 1, 5, 4, 20));
  }
}

TEST(RewriteCommand, WritesOnlyWhatItCouldRewrite) {
  const test::TemporaryFolder folder;
  const auto run = [&](const char* direction, const char* input) {
    return test::RunCompiler({"rewrite", "--heap-blocks", direction, input, "-o", "out.spv"},
                             folder.path());
  };
  test::WriteText(folder / "in.spv", test::Pack(WithList("").Words()));
  test::WriteText(folder / "cut.spv", test::Pack(WithList("").Words()).substr(0, 400));
  EXPECT_THAT(run("remove", "cut.spv").err, HasSubstr("cut.spv: "));
  EXPECT_THAT(run("flip", "in.spv").err, HasSubstr("`flip` will not do"));
  EXPECT_THAT(test::ListFiles(folder.path()), ElementsAre("cut.spv", "in.spv"));
  EXPECT_THAT(run("remove", "in.spv").err, IsEmpty());
  EXPECT_THAT(Structs(test::Unpack<uint32_t>(test::ReadText(folder / "out.spv"))),
              ElementsAre("List"));
}

}  // namespace
}  // namespace glslang_ext::spirv
