#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "SPIRV/module/instruction.h"
#include "glslang-ext/api/result.h"

namespace glslang_ext::spirv {

// In place of a member's number: the id itself.
constexpr uint32_t kNoMember = UINT32_MAX;

// A decoration on an id or a member, whether it was written there or came through a group.
struct AppliedDecoration {
  spv::Id target;
  uint32_t member;
  spv::Decoration kind;
  std::span<const uint32_t> operands;
  const Instruction* source;  // For one that came through a group, it decorates the group.
};

struct FunctionDefinition {
  spv::Id id;
  std::span<const Instruction> instructions;  // From OpFunction to OpFunctionEnd.
  std::span<const Instruction> parameters;
};

struct EntryPointDeclaration {
  spv::ExecutionModel model;
  spv::Id function;
  std::string name;
  std::span<const spv::Id> interface;
};

// An index of a module that has been read. Everything is identified by its id, so two types of
// the same structure stay two. It is no validator, but it guarantees that:
//  - every instruction is whole, every function ends, and no id is defined twice;
//  - result types, the parts of types, decorations, entry points and calls name what exists;
//  - no type contains itself except through a pointer, or nests deeper than kMaxTypeDepth.
class Module {
 public:
  static constexpr uint32_t kMaxTypeDepth = 512;

  // `words` may be in either byte order.
  static Result<Module> Read(std::span<const uint32_t> words);

  // Not copyable: the instructions point into the words.
  Module(Module&&) = default;
  Module& operator=(Module&&) = default;

  // In this machine's byte order.
  std::span<const uint32_t> words() const { return words_; }
  std::span<const Instruction> instructions() const { return instructions_; }
  // All that stands before the first function.
  std::span<const Instruction> globals() const;
  std::span<const FunctionDefinition> functions() const { return functions_; }
  std::span<const EntryPointDeclaration> entry_points() const { return entry_points_; }

  const Instruction& Def(spv::Id id) const {
    return id < low_definitions_.size() && low_definitions_[id] ? *low_definitions_[id]
                                                                : RareDef(id);
  }
  const Instruction& TypeOf(spv::Id value) const { return Def(Def(value).type); }
  const FunctionDefinition* FindFunction(spv::Id id) const;

  // Empty if it has none.
  std::string NameOf(spv::Id id, uint32_t member = kNoMember) const;

  // Those of `id` and of all its members.
  std::span<const AppliedDecoration> DecorationsOf(spv::Id id) const;
  bool Has(spv::Id id, spv::Decoration kind, uint32_t member = kNoMember) const {
    return Find(id, kind, member).has_value();
  }
  // The decoration's first operand, or 0 if it takes none.
  std::optional<uint32_t> Find(spv::Id id, spv::Decoration kind, uint32_t member = kNoMember) const;

  // The low word of an OpConstant or OpConstantNull.
  std::optional<uint32_t> ConstantValue(spv::Id id) const;

 private:
  friend class ModuleReader;
  Module() = default;

  const Instruction& RareDef(spv::Id id) const;
  void IndexNames() const;

  std::vector<uint32_t> words_;
  std::vector<Instruction> instructions_;
  // The header's bound may be any number, so only ids up to the module's size get a slot.
  std::vector<const Instruction*> low_definitions_;
  std::unordered_map<spv::Id, const Instruction*> high_definitions_;
  std::vector<FunctionDefinition> functions_;
  std::vector<EntryPointDeclaration> entry_points_;
  // Checking a sound module needs no name, so they are indexed when one is first asked for.
  mutable std::optional<std::unordered_map<uint64_t, std::span<const uint32_t>>> names_;
  std::vector<AppliedDecoration> decorations_;  // Sorted by target, then member.
};

}  // namespace glslang_ext::spirv
