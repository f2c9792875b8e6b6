#include "SPIRV/rewrite/literal_offsets.h"

#include <algorithm>

#include "SPIRV/module/editor.h"

namespace glslang_ext::spirv {
namespace {

// Takes one id, and is for OpenCL alone, so no shader has it.
constexpr spv::ExecutionMode kAnchorMode = spv::ExecutionModeSubgroupsPerWorkgroupId;
// The tag of anchor N is this plus N, which is far beyond any offset in a real block.
constexpr uint32_t kFirstTag = 0xFF000000;

// The operands of both OpMemberDecorate and OpMemberDecorateIdEXT.
constexpr size_t kKind = 2;
constexpr size_t kValue = 3;

void SetDecoration(NewInstruction& annotation, spv::Op opcode, spv::Decoration kind,
                   uint32_t value) {
  annotation.opcode = opcode;
  annotation.operands.resize(kKind);
  annotation.operands.insert(annotation.operands.end(), {kind, value});
}

}  // namespace

Result<std::vector<uint32_t>> DisguiseOffsetIds(std::span<const uint32_t> words) {
  const Result<Module> module = Module::Read(words);
  if (!module) return module.failure();
  Editor editor(*module);
  const Instruction* entry_point = nullptr;
  std::vector<spv::Id> constants;
  for (const Instruction& it : module->globals()) {
    if (it.opcode == spv::OpEntryPoint) entry_point = &it;
    if (it.opcode != spv::OpMemberDecorateIdEXT ||
        it.operand(kKind) != spv::DecorationOffsetIdEXT) {
      continue;
    }
    if (entry_point == nullptr) return Failure{"the module has no entry point"};
    const spv::Id constant = it.operand(kValue);
    const size_t anchor =
        std::find(constants.begin(), constants.end(), constant) - constants.begin();
    if (anchor == constants.size()) {
      constants.push_back(constant);
      editor.InsertAfter(
          *entry_point,
          {spv::OpExecutionModeId, 0, 0, {entry_point->operand(1), kAnchorMode, constant}});
    }
    SetDecoration(editor.Change(it), spv::OpMemberDecorate, spv::DecorationOffset,
                  kFirstTag + anchor);
  }
  return editor.Write();
}

Result<std::vector<uint32_t>> RestoreOffsetIds(std::span<const uint32_t> words) {
  const Result<Module> module = Module::Read(words);
  if (!module) return module.failure();
  Editor editor(*module);
  std::vector<spv::Id> constants;
  for (const Instruction& it : module->globals()) {
    if (it.opcode == spv::OpExecutionModeId && it.operand(1) == kAnchorMode) {
      constants.push_back(it.operand(2));
      editor.Remove(it);
    } else if (it.opcode == spv::OpMemberDecorate && it.operand(kKind) == spv::DecorationOffset &&
               it.operand(kValue) - kFirstTag < constants.size()) {
      SetDecoration(editor.Change(it), spv::OpMemberDecorateIdEXT, spv::DecorationOffsetIdEXT,
                    constants[it.operand(kValue) - kFirstTag]);
    }
  }
  return editor.Write();
}

}  // namespace glslang_ext::spirv
