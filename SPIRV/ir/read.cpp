#include "SPIRV/ir/read.h"

#include <utility>

#include "SPIRV/ir/read_function.h"
#include "SPIRV/module/instruction.h"
#include "SPIRV/module/words.h"

namespace glslang_ext::spirv {
namespace {

void NoteCapability(IrModule& module, uint32_t capability) {
  module.gathers_at_implicit_level |= capability == spv::CapabilityImageGatherBiasLodAMD;
  for (const ScalarRow& row : kScalarRows) {
    if (row.capability == capability) module.storage_only &= ~Bit(row.scalar);
  }
}

void NoteImport(IrModule& module, const Node& import) {
  const std::string name = DecodeString(import.operands);
  if (name == "GLSL.std.450") module.glsl_set = import.id;
  if (name == "SPV_AMD_shader_trinary_minmax") module.trinary_set = import.id;
  if (name == "NonSemantic.Shader.DebugInfo.100") module.debug_set = import.id;
}

void SetEntryPoint(IrModule& module, Node& node) {
  const size_t name_end = 2 + DecodeString(node.operands.subspan(2)).size() / 4 + 1;
  module.interface = node.operands.subspan(name_end);
  node.operands = node.operands.first(name_end);
  module.entry_point = &node;
}

void AddToSection(IrModule& module, Node& node) {
  node.is_global = true;
  switch (node.opcode) {
    case spv::OpCapability: NoteCapability(module, node.operands[0]); [[fallthrough]];
    case spv::OpExtension:
    case spv::OpMemoryModel: return module.preamble.PushBack(node);
    case spv::OpExtInstImport: NoteImport(module, node); return module.preamble.PushBack(node);
    case spv::OpEntryPoint: return SetEntryPoint(module, node);
    case spv::OpExecutionMode:
    case spv::OpExecutionModeId:
    case spv::OpSource:
    case spv::OpSourceContinued:
    case spv::OpString: return module.modes_and_sources.PushBack(node);
    case spv::OpMemberName:
    case spv::OpName: return module.names.PushBack(node);
    case spv::OpModuleProcessed: return module.processes.PushBack(node);
    case spv::OpDecorate:
      if (node.operands[1] == spv::DecorationBuiltIn &&
          node.operands[2] == spv::BuiltInHelperInvocation) {
        module.helper_invocation = node.operands[0];
      }
      [[fallthrough]];
    case spv::OpDecorateId:
    case spv::OpMemberDecorate:
    case spv::OpMemberDecorateIdEXT: return module.annotations.PushBack(node);
    default: return module.AddGlobal(node);
  }
}

}  // namespace

std::unique_ptr<IrModule> ReadIr(std::span<const uint32_t> words) {
  auto module = std::make_unique<IrModule>(words[kIdBoundWord]);
  module->version = words[kVersionWord];
  module->generator = words[kVersionWord + 1];
  std::vector<Marks> marks(words[kIdBoundWord]);
  // The nodes' operands lie in this copy.
  const std::span<uint32_t> own = module->arena.Copy(words);
  RawInstruction at{&own[kHeaderWords]};
  for (; at.opcode() != spv::OpFunction; at = at.next()) {
    const bool is_of_member = at.opcode() == spv::OpMemberDecorate;
    if (is_of_member || at.opcode() == spv::OpDecorate) {
      const Marks mark = MarkOf(at.operands()[is_of_member ? 2 : 1]);
      if ((mark & kCoherenceMarks) != 0) module->has_coherent_memory = true;
      if (mark != 0 && !is_of_member) {
        marks[at.operands()[0]] |= mark;
        continue;
      }
    }
    AddToSection(*module, ReadNode(*module, at, marks));
  }
  ReadFunctions(*module, own.subspan(at.words - own.data()), marks);
  return module;
}

}  // namespace glslang_ext::spirv
