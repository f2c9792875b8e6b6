#include "SPIRV/module/module.h"

#include <algorithm>

namespace glslang_ext::spirv {
namespace {

constexpr Instruction kUndefined;

uint64_t NameKey(spv::Id id, uint32_t member) { return uint64_t{id} << 32 | member; }

}  // namespace

std::span<const Instruction> Module::globals() const {
  if (functions_.empty()) return instructions_;
  return instructions().first(functions_.front().instructions.front().index);
}

const Instruction& Module::RareDef(spv::Id id) const {
  const auto found = high_definitions_.find(id);
  return found != high_definitions_.end() ? *found->second : kUndefined;
}

const FunctionDefinition* Module::FindFunction(spv::Id id) const {
  const Instruction& start = Def(id);
  if (start.opcode != spv::OpFunction) return nullptr;
  return &*std::partition_point(
      functions_.begin(), functions_.end(),
      [&](const FunctionDefinition& other) { return other.instructions[0].index < start.index; });
}

void Module::IndexNames() const {
  auto& names = names_.emplace();
  for (const Instruction& it : instructions_) {
    if (it.opcode == spv::OpName) {
      names[NameKey(it.operands[0], kNoMember)] = it.operands.subspan(1);
    } else if (it.opcode == spv::OpMemberName) {
      names[NameKey(it.operands[0], it.operands[1])] = it.operands.subspan(2);
    }
  }
}

std::string Module::NameOf(spv::Id id, uint32_t member) const {
  if (!names_) IndexNames();
  const auto found = names_->find(NameKey(id, member));
  return found != names_->end() ? DecodeString(found->second) : std::string();
}

std::span<const AppliedDecoration> Module::DecorationsOf(spv::Id id) const {
  const auto first = std::partition_point(decorations_.begin(), decorations_.end(),
                                          [&](const auto& other) { return other.target < id; });
  return {first, std::partition_point(first, decorations_.end(),
                                      [&](const auto& other) { return other.target == id; })};
}

std::optional<uint32_t> Module::Find(spv::Id id, spv::Decoration kind, uint32_t member) const {
  auto at = std::partition_point(decorations_.begin(), decorations_.end(), [&](const auto& other) {
    return other.target != id ? other.target < id : other.member < member;
  });
  for (; at != decorations_.end() && at->target == id && at->member == member; ++at) {
    if (at->kind == kind) return at->operands.empty() ? 0 : at->operands[0];
  }
  return std::nullopt;
}

std::optional<uint32_t> Module::ConstantValue(spv::Id id) const {
  const Instruction& constant = Def(id);
  if (constant.opcode != spv::OpConstant && constant.opcode != spv::OpConstantNull) {
    return std::nullopt;
  }
  return constant.operand(0);
}

}  // namespace glslang_ext::spirv
