#include "SPIRV/rewrite/split_structs.h"

#include <algorithm>
#include <map>

#include "SPIRV/analysis/names.h"
#include "SPIRV/rewrite/declarations.h"

namespace glslang_ext::spirv {
namespace {

bool IsFromHeap(const Origin* origin) { return origin->heap != HeapKind::kNone; }

// A struct inside a buffer's data keeps the type that its holder gives it.
bool IsWholeHeapStruct(const Origin* origin) {
  return IsFromHeap(origin) && origin->step != Origin::Step::kMember &&
         origin->step != Origin::Step::kElement;
}

class StructSplitter {
 public:
  StructSplitter(const PointerOrigins& origins, Editor& editor)
      : origins_(origins),
        module_(origins.module()),
        editor_(editor),
        declarations_(module_, editor) {}

  std::optional<Failure> Split(const std::set<spv::Id>& structs) {
    for (const spv::Id type : structs) AddTwin(type);
    for (const Instruction& name : module_.globals()) {
      if (name.opcode != spv::OpName && name.opcode != spv::OpMemberName) continue;
      if (!twins_.contains(name.operand(0))) continue;
      NewInstruction copy = NewInstruction::CopyOf(name);
      copy.operands[0] = twins_[name.operand(0)];
      editor_.InsertAfter(name, std::move(copy));
    }
    for (const FunctionDefinition& function : module_.functions()) {
      for (const Instruction& instruction : function.instructions) Retype(instruction);
    }
    for (const FunctionDefinition& function : module_.functions()) {
      UpdateSignature(function);
      for (const Instruction& instruction : function.instructions)
        UpdateUser(function, instruction);
    }
    return failure_;
  }

 private:
  void AddTwin(spv::Id type) {
    const std::span<const spv::Id> members = module_.Def(type).operands;
    const spv::Id twin = declarations_.Add(spv::OpTypeStruct, 0, {members.begin(), members.end()});
    twins_[type] = twin;
    for (const AppliedDecoration& decoration : module_.DecorationsOf(type)) {
      if (decoration.kind != spv::DecorationBlock) editor_.Annotate(Redirect(decoration, twin));
    }
    if (!module_.Has(type, spv::DecorationBlock)) {
      editor_.Annotate({spv::OpDecorate, 0, 0, {twin, spv::DecorationBlock}});
    }
  }

  void Retype(const Instruction& it) {
    if (IsUntypedAccessChain(it.opcode) || it.opcode == spv::OpUntypedArrayLengthKHR) {
      const std::span<const Origin* const> places = origins_.Of(it.operand(1));
      if (twins_.contains(it.operand(0)) && std::all_of(places.begin(), places.end(), IsFromHeap)) {
        editor_.Change(it).operands[0] = twins_[it.operand(0)];
      }
      return;
    }
    const Instruction& pointer_type = module_.Def(it.type);
    const auto twin = twins_.find(PointeeOf(pointer_type));
    const std::span<const Origin* const> places = origins_.Of(it.result);
    if (twin == twins_.end() || std::none_of(places.begin(), places.end(), IsWholeHeapStruct))
      return;
    if (!std::all_of(places.begin(), places.end(), IsWholeHeapStruct)) {
      return Fail(it, twin->first, "may point at it in a heap's buffer or elsewhere");
    }
    const spv::Id type =
        declarations_.FindOrAdd(spv::OpTypePointer, 0, {pointer_type.operand(0), twin->second});
    new_types_[it.result] = editor_.Change(it).type = type;
  }

  void UpdateSignature(const FunctionDefinition& function) {
    std::vector<spv::Id> types{TypeOf(function.id)};
    bool has_changed = new_types_.contains(function.id);
    for (const Instruction& parameter : function.parameters) {
      types.push_back(TypeOf(parameter.result));
      has_changed |= new_types_.contains(parameter.result);
    }
    if (!has_changed) return;
    editor_.Change(function.instructions[0]).operands[1] =
        declarations_.FindOrAdd(spv::OpTypeFunction, 0, types);
  }

  void UpdateUser(const FunctionDefinition& function, const Instruction& it) {
    switch (it.opcode) {
      case spv::OpCopyObject:
      case spv::OpPhi:
      case spv::OpSelect:
        for (size_t i = 0; i < it.operands.size(); ++i) MatchOperand(it, i, it.result);
        return;
      case spv::OpReturnValue: return MatchOperand(it, 0, function.id);
      case spv::OpFunctionCall: {
        size_t operand = 0;
        for (const Instruction& parameter : module_.FindFunction(it.operand(0))->parameters) {
          MatchOperand(it, ++operand, parameter.result);
        }
        return;
      }
      case spv::OpLoad:
      case spv::OpStore:
      case spv::OpCopyMemory: return UpdateTransfer(it);
      default: return;
    }
  }

  // A null or undefined pointer that flows into `target` needs the target's new type.
  void MatchOperand(const Instruction& user, size_t operand, spv::Id target) {
    const Instruction& value = module_.Def(user.operand(operand));
    if (!new_types_.contains(target) || value.type != module_.Def(target).type) return;
    if (value.opcode != spv::OpConstantNull && value.opcode != spv::OpUndef) return;
    editor_.Change(user).operands[operand] =
        declarations_.FindOrAdd(value.opcode, TypeOf(target), {});
  }

  // A value keeps the original type, and is converted as it goes to or from the twin.
  void UpdateTransfer(const Instruction& it) {
    const spv::Id first = it.operand(0);
    const spv::Id second = it.operand(1);
    if (it.opcode == spv::OpStore && new_types_.contains(second)) {
      return Fail(it, StructOf(second), "keeps a pointer to it in a variable");
    }
    const bool reads_twin = it.opcode == spv::OpCopyMemory && new_types_.contains(second);
    if (!new_types_.contains(first) && !reads_twin) return;

    if (it.opcode == spv::OpLoad) {
      NewInstruction load = NewInstruction::CopyOf(it);
      load.type = twins_[StructOf(first)];
      const spv::Id loaded = load.result = editor_.NewId();
      editor_.InsertBefore(it, std::move(load));
      editor_.Change(it) = Convert(loaded, StructOf(first), it.type, it.result, it);
      return;
    }
    const spv::Id original = StructOf(reads_twin ? second : first);
    spv::Id value = second;
    if (it.opcode == spv::OpCopyMemory) {
      value = editor_.NewId();
      editor_.InsertBefore(
          it, {spv::OpLoad, reads_twin ? twins_[original] : original, value, {second}});
      editor_.Change(it) = {spv::OpStore, 0, 0, {first, 0}};
    }
    const spv::Id converted = editor_.NewId();
    const spv::Id stored_type = new_types_.contains(first) ? twins_[original] : original;
    editor_.InsertBefore(it, Convert(value, original, stored_type, converted, it));
    editor_.Change(it).operands = {first, converted};
    if (it.opcode != spv::OpStore) return;
    for (const uint32_t word : it.operands_from(2)) editor_.Change(it).operands.push_back(word);
  }

  // Takes `value` apart before `at`, and returns the instruction that joins it as a `type`.
  NewInstruction Convert(spv::Id value, spv::Id original, spv::Id type, spv::Id result,
                         const Instruction& at) {
    NewInstruction whole{spv::OpCompositeConstruct, type, result};
    for (const spv::Id member_type : module_.Def(original).operands) {
      const auto member = static_cast<uint32_t>(whole.operands.size());
      whole.operands.push_back(editor_.NewId());
      editor_.InsertBefore(
          at, {spv::OpCompositeExtract, member_type, whole.operands.back(), {value, member}});
    }
    return whole;
  }

  spv::Id StructOf(spv::Id pointer) const { return PointeeOf(module_.TypeOf(pointer)); }

  spv::Id TypeOf(spv::Id value) const {
    const auto found = new_types_.find(value);
    return found != new_types_.end() ? found->second : module_.Def(value).type;
  }

  void Fail(const Instruction& at, spv::Id type, const char* reason) {
    if (failure_) return;
    failure_ = {"line " + std::to_string(at.index + 1) + ": struct `" +
                Printable(Names(module_).Of(type)) + "` cannot be split, because " +
                Spell(at.opcode) + " " + reason};
  }

  const PointerOrigins& origins_;
  const Module& module_;
  Editor& editor_;
  Declarations declarations_;
  std::map<spv::Id, spv::Id> twins_;
  std::map<spv::Id, spv::Id> new_types_;  // Of the pointers that now point at a twin.
  std::optional<Failure> failure_;
};

}  // namespace

NewInstruction Redirect(const AppliedDecoration& decoration, spv::Id target) {
  NewInstruction annotation{decoration.source->opcode, 0, 0, {target}};
  if (decoration.member != kNoMember) {
    annotation.operands.push_back(decoration.member);
    if (annotation.opcode == spv::OpDecorate) annotation.opcode = spv::OpMemberDecorate;
    if (annotation.opcode == spv::OpDecorateId) annotation.opcode = spv::OpMemberDecorateIdEXT;
    if (annotation.opcode == spv::OpDecorateString) annotation.opcode = spv::OpMemberDecorateString;
  }
  annotation.operands.push_back(decoration.kind);
  annotation.operands.insert(annotation.operands.end(), decoration.operands.begin(),
                             decoration.operands.end());
  return annotation;
}

std::optional<Failure> SplitStructs(const PointerOrigins& origins, const std::set<spv::Id>& structs,
                                    Editor& editor) {
  if (structs.empty()) return std::nullopt;
  return StructSplitter(origins, editor).Split(structs);
}

}  // namespace glslang_ext::spirv
