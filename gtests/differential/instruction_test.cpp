// Compares, instruction by instruction, what we and glslang make of the shaders that lavapipe
// cannot run: those of Test/ whose names start with `learning_`.

#include <gmock/gmock.h>

#include <set>

#include "SPIRV/ir/grammar.h"
#include "SPIRV/module/module.h"
#include "glslang-ext/api/files.h"
#include "gtests/differential/compilers.h"
#include "gtests/support/modules.h"

namespace glslang_ext::test {
namespace {

using spirv::Instruction;
using spirv::Module;

constexpr const char* kFolder = GLSLANG_EXT_SOURCE_DIR "/Test/";

// How a compiler arranges its variables, parts and blocks is its own affair.
bool IsPlumbing(spv::Op opcode) {
  return (opcode >= spv::OpFunction && opcode <= spv::OpAccessChain) ||
         (opcode >= spv::OpVectorShuffle && opcode <= spv::OpCopyObject) ||
         (opcode >= spv::OpPhi && opcode <= spv::OpUnreachable);
}

// A type or a constant by its structure, and any other value by its type.
std::string Describe(const Module& module, spv::Id id, bool with_type = true);

std::string DescribeOperands(const Module& module, const Instruction& instruction) {
  const spirv::IdMask ids = spirv::IdMaskOf(instruction.opcode, instruction.operands);
  std::string text = std::to_string(instruction.opcode) + '(';
  for (size_t i = 0; i < instruction.operands.size(); ++i) {
    const uint32_t word = instruction.operands[i];
    const bool is_last = i + 1 == instruction.operands.size();
    if (is_last && word == 0 && instruction.opcode > spv::OpFunction) break;  // An empty mask.
    text += (ids.Has(i) ? Describe(module, word, false) : std::to_string(word)) + ' ';
  }
  return text + ')';
}

std::string Describe(const Module& module, spv::Id id, bool with_type) {
  const Instruction& it = module.Def(id);
  if (it.opcode == spv::OpExtInstImport) return "import";
  if (it.opcode == spv::OpTypeStruct) return "struct";
  if (it.opcode == spv::OpFunction) return "function to " + Describe(module, it.type);
  if (spirv::DeclaresType(it) ||
      (it.opcode >= spv::OpConstantTrue && it.opcode <= spv::OpConstantComposite && !with_type))
    return DescribeOperands(module, it);
  return Describe(module, it.type);
}

std::multiset<std::string> InstructionsOf(const Judgement& judgement) {
  EXPECT_EQ(judgement.reason, "");
  const Result<Module> module = Module::Read(judgement.module);
  std::multiset<std::string> lines;
  if (!module) return lines;
  bool is_in_function = false;
  for (const Instruction& it : module->instructions()) {
    is_in_function |= it.opcode == spv::OpFunction;
    // glslang takes a matrix of bfloat16 for one of float16.
    if (it.opcode == spv::OpCapability && it.operand(0) != spv::CapabilityFloat16)
      lines.insert(DescribeOperands(*module, it));
    if (it.opcode == spv::OpDecorate && module->Def(it.operand(0)).index > it.index &&
        module->Def(it.operand(0)).type != 0 && !IsPlumbing(module->Def(it.operand(0)).opcode) &&
        it.operand(1) != spv::DecorationBuiltIn && it.operand(1) != spv::DecorationSpecId) {
      lines.insert(DescribeOperands(*module, it));
    }
    if (is_in_function && !IsPlumbing(it.opcode))
      lines.insert(DescribeOperands(*module, it) +
                   (it.type != 0 ? " gives " + Describe(*module, it.type) : ""));
  }
  return lines;
}

std::vector<std::string> ListShaders() {
  std::vector<std::string> names = ListFiles(kFolder);
  std::erase_if(names, [](const std::string& name) { return !name.starts_with("learning_"); });
  return names;
}

using InstructionTest = ::testing::TestWithParam<std::string>;

TEST_P(InstructionTest, AreThoseOfGlslang) {
  const TestShader shader{ReadText(kFolder + GetParam())};
  const std::multiset<std::string> ours = InstructionsOf(CompileNatively(shader));
  EXPECT_GT(ours.size(), 5);
  EXPECT_THAT(ours, ::testing::ContainerEq(InstructionsOf(CompileWithGlslang(shader))));
}

INSTANTIATE_TEST_SUITE_P(Shaders, InstructionTest, ::testing::ValuesIn(ListShaders()),
                         [](const auto& each) { return TestNameFor(each.param); });

}  // namespace
}  // namespace glslang_ext::test
