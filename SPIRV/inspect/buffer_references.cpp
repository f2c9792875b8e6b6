#include "SPIRV/inspect/buffer_references.h"

#include <set>

namespace glslang_ext::spirv {

std::vector<std::shared_ptr<const DataType>> FindReferencedStructs(EntryPointContext& context) {
  const Module& module = context.module;
  std::set<uint32_t> pointees;  // By their place in the module.
  for (const Instruction& pointer : module.globals()) {
    const Instruction& pointee = InnermostElement(module, PointeeOf(pointer));
    if (StorageClassOf(pointer) == spv::StorageClassPhysicalStorageBuffer &&
        pointee.opcode == spv::OpTypeStruct && !pointee.operands.empty())
      pointees.insert(pointee.index);
  }
  // A pointer to a member is only a step of an access chain. Holders come after their members.
  std::set<spv::Id> members;
  std::vector<spv::Id> outermost;
  for (size_t i = pointees.empty() ? 0 : *pointees.rbegin() + 1; i-- > 0;) {
    const Instruction& type = module.instructions()[i];
    const bool is_member = members.contains(type.result);
    if (!is_member && !pointees.contains(type.index)) continue;
    if (!is_member) outermost.push_back(type.result);
    for (const spv::Id member : type.operands) {
      const Instruction& inner = InnermostElement(module, member);
      if (inner.opcode == spv::OpTypeStruct) members.insert(inner.result);
    }
  }

  std::vector<std::shared_ptr<const DataType>> structs;
  for (; !outermost.empty() && !context.budget.is_spent(); outermost.pop_back()) {
    structs.push_back(context.types.Of(outermost.back()));
    context.budget.Charge(Resource{.name = structs.back()->name, .data = structs.back()});
  }
  return structs;
}

}  // namespace glslang_ext::spirv
