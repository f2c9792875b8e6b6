#include "SPIRV/analysis/reach.h"

#include <algorithm>

namespace glslang_ext::spirv {
namespace {

bool HasWorkgroups(spv::ExecutionModel model) {
  return model == spv::ExecutionModelGLCompute || model == spv::ExecutionModelKernel ||
         model == spv::ExecutionModelTaskNV || model == spv::ExecutionModelMeshNV ||
         model == spv::ExecutionModelTaskEXT || model == spv::ExecutionModelMeshEXT;
}

class ReachFinder {
 public:
  explicit ReachFinder(const Module& module) : module_(module) {}

  Reach Find(const EntryPointDeclaration& entry_point) {
    Visit(entry_point.function);
    Visit(FindWorkgroupSizeConstant(module_, entry_point));
    for (const Instruction& mode : module_.globals()) {
      if (mode.opcode != spv::OpExecutionModeId || mode.operand(0) != entry_point.function)
        continue;
      for (const spv::Id operand : mode.operands_from(2)) Visit(operand);
    }

    while (!pending_.empty()) {
      const spv::Id id = pending_.back();
      pending_.pop_back();
      if (const FunctionDefinition* function = module_.FindFunction(id)) {
        reach_.functions.push_back(function);
        for (const Instruction& instruction : function->instructions) VisitOperands(instruction);
      } else {
        VisitOperands(module_.Def(id));
        VisitDecorations(id);
      }
    }
    std::sort(reach_.functions.begin(), reach_.functions.end());
    return std::move(reach_);
  }

 private:
  void Visit(spv::Id id) {
    const Instruction& definition = module_.Def(id);
    // A global OpExtInst is debug information, which may name anything.
    const bool is_global = definition.index < module_.globals().size() &&
                           (definition.type || DeclaresType(definition)) &&
                           definition.opcode != spv::OpExtInst &&
                           definition.opcode != spv::OpExtInstWithForwardRefsKHR;
    if (!is_global && definition.opcode != spv::OpFunction) return;
    if (reach_.ids.insert(id).second) pending_.push_back(id);
  }

  void VisitOperands(const Instruction& instruction) {
    Visit(instruction.type);
    for (const spv::Id operand : IdOperands(instruction)) Visit(operand);
  }

  void VisitDecorations(spv::Id id) {
    for (const AppliedDecoration& decoration : module_.DecorationsOf(id)) {
      if (decoration.kind != spv::DecorationOffsetIdEXT &&
          decoration.kind != spv::DecorationArrayStrideIdEXT) {
        continue;
      }
      for (const spv::Id operand : decoration.operands) Visit(operand);
    }
  }

  const Module& module_;
  Reach reach_;
  std::vector<spv::Id> pending_;
};

}  // namespace

Reach Reach::Of(const Module& module, const EntryPointDeclaration& entry_point) {
  return ReachFinder(module).Find(entry_point);
}

spv::Id FindWorkgroupSizeConstant(const Module& module, const EntryPointDeclaration& entry_point) {
  if (!HasWorkgroups(entry_point.model)) return 0;
  for (const Instruction& global : module.globals()) {
    if (global.type && !IsVariable(global.opcode) &&
        module.Find(global.result, spv::DecorationBuiltIn) == spv::BuiltInWorkgroupSize) {
      return global.result;
    }
  }
  return 0;
}

}  // namespace glslang_ext::spirv
