#include "SPIRV/validate/runtime_arrays.h"

#include <algorithm>
#include <set>

#include "SPIRV/analysis/names.h"

namespace glslang_ext::spirv {
namespace {

bool IsStorageBufferData(const Origin* origin) {
  return origin->buffer_data && origin->storage == spv::StorageClassStorageBuffer;
}

bool IsHeapOrStorageBufferData(const Origin* origin) {
  return origin->is_in_heap() || IsStorageBufferData(origin);
}

class RuntimeArrayChecker {
 public:
  explicit RuntimeArrayChecker(const PointerOrigins& origins)
      : origins_(origins), module_(origins.module()), names_(module_) {}

  RuntimeArrayVerdict Check() {
    for (const Instruction& instruction : module_.instructions()) {
      if (DeclaresType(instruction)) {
        CheckType(instruction);
      } else if (!exempt_.empty()) {
        CheckValue(instruction);
      }
    }
    return {std::move(findings_), {exempt_.begin(), exempt_.end()}};
  }

 private:
  void CheckType(const Instruction& type) {
    if (IsArrayType(type.opcode)) {
      if (IsRuntimeArray(type.operand(0))) {
        Report(type, "the element of " + Quote(type.result) + " is a bare runtime array, " +
                         Quote(type.operand(0)) + "; wrap it in a struct");
      }
      Refuse(type.operand(0), type, "the element of an array");
    } else if (type.opcode == spv::OpTypeStruct) {
      for (size_t i = 0; i < type.operands.size(); ++i) {
        if (IsRuntimeArray(type.operands[i]) && i + 1 < type.operands.size()) {
          Report(type, "member " + std::to_string(i) + " of " + Quote(type.result) +
                           " is a runtime array, which only the last member may be");
        }
        Refuse(type.operands[i], type, "a member of another struct");
      }
      if (EndsInRuntimeArray(module_, type) && !IsBlock(module_, type.result)) {
        exempt_.insert(type.result);
      }
    } else if (StorageClassOf(type) == spv::StorageClassPhysicalStorageBuffer) {
      Refuse(PointeeOf(type), type, "the data behind a PhysicalStorageBuffer pointer");
    }
  }

  void CheckValue(const Instruction& it) {
    if (IsVariable(it.opcode)) return Refuse(DataTypeOf(module_, it), it, "the type of a variable");
    if (IsUntypedAccessChain(it.opcode)) {
      RequireAll(AccessChain(it).base, IsHeapOrStorageBufferData, it.operand(0), it);
    } else if (it.opcode == spv::OpUntypedArrayLengthKHR) {
      RequireAll(it.operand(1), IsStorageBufferData, it.operand(0), it);
    }
    Refuse(it.type, it, "the type of a value");
    if (it.opcode != spv::OpFunction) CheckTypedPointer(it);
  }

  void CheckTypedPointer(const Instruction& pointer) {
    const spv::Id pointee = PointeeOf(module_.Def(pointer.type));
    // Without origins it is null or undefined, and points at nothing.
    if (!IsExempt(pointee) || origins_.Of(pointer.result).empty()) return;
    RequireAll(pointer.result, IsStorageBufferData, pointee, pointer);
  }

  // `user` takes `pointer` to point at a `type`.
  void RequireAll(spv::Id pointer, bool (*is_allowed)(const Origin*), spv::Id type,
                  const Instruction& user) {
    if (!exempt_.contains(type) || origins_.has_given_up()) return;
    const std::span<const Origin* const> places = origins_.Of(pointer);
    const auto refused = std::find_if_not(places.begin(), places.end(), is_allowed);
    if (refused != places.end()) {
      Refuse(type, user, Describe(**refused));
    } else if (places.empty()) {
      Refuse(type, user, "the data behind a pointer that does not come from a heap");
    }
  }

  std::string Describe(const Origin& origin) const {
    if (origin.buffer_data) {
      return std::string("the data of a ") + Spell(origin.storage) + " OpBufferPointerEXT";
    }
    if (origin.is_in_heap()) return "part of a heap other than in an untyped access chain";
    return "the data in " + Quote(origin.root->result) + ", which is not a heap";
  }

  // Each struct is reported once, at its first use that is not exempt.
  void Refuse(spv::Id type, const Instruction& user, std::string_view role) {
    if (IsExempt(type)) ReportUse(type, user, role);
  }

  // Most types are no structs, and that is quicker to see.
  bool IsExempt(spv::Id type) const {
    return module_.Def(type).opcode == spv::OpTypeStruct && exempt_.contains(type);
  }

  void ReportUse(spv::Id type, const Instruction& user, std::string_view role) {
    exempt_.erase(type);
    Report(user, "struct " + Quote(type) + " ends in a runtime array and has no Block, so " +
                     Spell(user.opcode) + " may not use it as " + std::string(role));
  }

  void Report(const Instruction& at, const std::string& message) {
    findings_.push_back({&at, "[" + std::string(kRuntimeArrayRule) + "] " + message});
  }

  bool IsRuntimeArray(spv::Id type) const {
    return module_.Def(type).opcode == spv::OpTypeRuntimeArray;
  }

  std::string Quote(spv::Id id) const {
    return "`" + Printable(names_.Of(id)) + "` (%" + std::to_string(id) + ")";
  }

  const PointerOrigins& origins_;
  const Module& module_;
  const Names names_;
  std::set<spv::Id> exempt_;
  std::vector<Finding> findings_;
};

}  // namespace

RuntimeArrayVerdict CheckRuntimeArrays(const PointerOrigins& origins) {
  return RuntimeArrayChecker(origins).Check();
}

}  // namespace glslang_ext::spirv
