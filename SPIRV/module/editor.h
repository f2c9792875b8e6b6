#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "SPIRV/module/module.h"

namespace glslang_ext::spirv {

// An instruction that is yet to be written. A type or result of 0 is left out.
struct NewInstruction {
  static NewInstruction CopyOf(const Instruction& instruction);

  spv::Op opcode;
  spv::Id type = 0;
  spv::Id result = 0;
  std::vector<uint32_t> operands;
};

// Collects changes to a Module, which itself stays as it was read.
class Editor {
 public:
  explicit Editor(const Module& module);

  spv::Id NewId() { return id_bound_++; }

  // The instruction as it will be written, to be changed in place.
  NewInstruction& Change(const Instruction& instruction);
  void Remove(const Instruction& instruction) { edits_[instruction.index].is_removed = true; }
  // Insertions at one place are written in the order they were made.
  void InsertBefore(const Instruction& place, NewInstruction instruction);
  void InsertAfter(const Instruction& place, NewInstruction instruction);
  // Adds to the end of the annotations.
  void Annotate(NewInstruction annotation) { InsertBefore(first_type(), std::move(annotation)); }
  // The instruction that ends the annotations. Only a module with a type has one.
  const Instruction& first_type() const { return module_.instructions()[first_type_]; }

  std::vector<uint32_t> Write() const;

 private:
  struct Edit {
    std::vector<NewInstruction> before;
    std::optional<NewInstruction> replacement;
    bool is_removed = false;
    std::vector<NewInstruction> after;
  };

  const Module& module_;
  uint32_t id_bound_;
  size_t first_type_ = 0;
  std::map<uint32_t, Edit> edits_;  // By the index of the instruction.
};

}  // namespace glslang_ext::spirv
