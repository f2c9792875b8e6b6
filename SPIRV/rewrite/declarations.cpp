#include "SPIRV/rewrite/declarations.h"

namespace glslang_ext::spirv {

Declarations::Declarations(const Module& module, Editor& editor)
    : module_(module), editor_(editor) {
  for (const Instruction& global : module.globals()) {
    if (!global.result) continue;
    const std::vector<uint32_t> operands(global.operands.begin(), global.operands.end());
    known_.emplace(std::tuple(global.opcode, global.type, operands), global.result);
  }
}

spv::Id Declarations::FindOrAdd(spv::Op opcode, spv::Id type,
                                const std::vector<uint32_t>& operands) {
  spv::Id& id = known_[{opcode, type, operands}];
  if (!id) id = Add(opcode, type, operands);
  return id;
}

spv::Id Declarations::Add(spv::Op opcode, spv::Id type, const std::vector<uint32_t>& operands) {
  const spv::Id id = editor_.NewId();
  editor_.InsertAfter(module_.globals().back(), {opcode, type, id, operands});
  return id;
}

}  // namespace glslang_ext::spirv
