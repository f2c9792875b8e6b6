#include "SPIRV/rewrite/untyped_uniforms.h"

#include <unordered_map>

#include "SPIRV/analysis/type_facts.h"
#include "SPIRV/rewrite/declarations.h"

namespace glslang_ext::spirv {
namespace {

// No uniform buffer is this large. It bounds what one load may be turned into.
constexpr uint64_t kMaxPartsOfLoad = 1 << 15;

// A place in a buffer. An untyped chain takes its layout from its base type alone, and only a
// struct can give a matrix one, so every chain is made to start at the buffer's own struct.
struct Place {
  spv::Id buffer;
  spv::Id payload;
  std::vector<spv::Id> indices;
  spv::Id type;
  bool is_row_major = false;
  bool is_row_major_column = false;
};

class UniformRewriter {
 public:
  explicit UniformRewriter(const Module& module)
      : module_(module), editor_(module), declarations_(module, editor_) {}

  Result<std::vector<uint32_t>> Rewrite() {
    for (const FunctionDefinition& function : module_.functions()) {
      for (const Instruction& instruction : function.instructions) {
        if (Visit(instruction)) continue;
        return Failure{
            "line " + std::to_string(instruction.index + 1) + ": " + Spell(instruction.opcode) +
            " takes a pointer into a uniform buffer, which cannot be made untyped there"};
      }
    }
    return editor_.Write();
  }

 private:
  bool Visit(const Instruction& it) {
    const Place* first = FindPlace(it.operand(0));
    if (it.opcode == spv::OpBufferPointerEXT) {
      if (const spv::Id payload = TypedUniformPayload(it)) {
        Retype(it, {.buffer = it.result, .payload = payload, .type = payload});
      }
    } else if (first && it.opcode == spv::OpCopyObject) {
      Retype(it, *first);
    } else if (first &&
               (it.opcode == spv::OpAccessChain || it.opcode == spv::OpInBoundsAccessChain)) {
      Place place = *first;
      for (const spv::Id index : it.operands_from(1)) {
        place = StepInto(std::move(place), index, module_.ConstantValue(index).value_or(0));
      }
      editor_.Change(it) = ChainTo(place, it.result);
      places_[it.result] = std::move(place);
    } else if (first && it.opcode == spv::OpLoad) {
      if (IsReadInParts(*first)) editor_.Change(it) = Gather(*first, it.result, it);
    } else if (it.opcode == spv::OpCopyMemory && !first && FindPlace(it.operand(1))) {
      const spv::Id value = Read(*FindPlace(it.operand(1)), it);
      editor_.Change(it) = {spv::OpStore, 0, 0, {it.operand(0), value}};
    } else {
      return !NeedsTypedOperand(it);
    }
    return true;
  }

  bool NeedsTypedOperand(const Instruction& it) const {
    if (it.opcode == spv::OpExtInst || IsUntypedAccessChain(it.opcode)) return false;
    if (it.opcode == spv::OpCooperativeMatrixLoadKHR) return false;
    const std::vector<spv::Id> operands = IdOperands(it);
    return std::any_of(operands.begin(), operands.end(), [&](spv::Id id) { return FindPlace(id); });
  }

  // 0 unless `pointer` is typed and points at a uniform buffer's data.
  spv::Id TypedUniformPayload(const Instruction& pointer) const {
    const Instruction& type = module_.Def(pointer.type);
    const spv::Id payload = PointeeOf(type);
    const bool is_uniform_data = StorageClassOf(type) == spv::StorageClassUniform &&
                                 !IsDescriptorType(module_.Def(payload).opcode) &&
                                 !module_.Has(payload, spv::DecorationBufferBlock);
    return is_uniform_data ? payload : 0;
  }

  const Place* FindPlace(spv::Id pointer) const {
    const auto found = places_.find(pointer);
    return found != places_.end() ? &found->second : nullptr;
  }

  void Retype(const Instruction& pointer, Place place) {
    editor_.Change(pointer).type = UntypedPointer();
    places_[pointer.result] = std::move(place);
  }

  Place StepInto(Place place, spv::Id index, uint32_t member) const {
    const Instruction& composite = module_.Def(place.type);
    const bool is_struct = composite.opcode == spv::OpTypeStruct;
    if (is_struct) place.is_row_major = module_.Has(place.type, spv::DecorationRowMajor, member);
    place.is_row_major_column = place.is_row_major && composite.opcode == spv::OpTypeMatrix;
    place.indices.push_back(index);
    place.type = composite.operand(is_struct ? member : 0);
    return place;
  }

  // 0 unless `place` is a composite that does not carry its own layout.
  uint32_t PartCount(const Place& place) const {
    const Instruction& type = module_.Def(place.type);
    if (type.opcode == spv::OpTypeMatrix || place.is_row_major_column) return type.operand(1);
    const bool holds_matrices = type.opcode == spv::OpTypeArray &&
                                InnermostElement(module_, place.type).opcode == spv::OpTypeMatrix;
    return holds_matrices ? module_.ConstantValue(type.operand(1)).value_or(0) : 0;
  }

  bool IsReadInParts(Place place) const {
    uint64_t parts = PartCount(place);
    if (parts == 0) return false;
    for (uint64_t count = 1; count != 0 && parts <= kMaxPartsOfLoad; count = PartCount(place)) {
      parts *= count;
      place = StepInto(std::move(place), 0, 0);
    }
    return parts <= kMaxPartsOfLoad;
  }

  // Reads the parts before `at`, and returns the instruction that joins them.
  NewInstruction Gather(const Place& place, spv::Id result, const Instruction& at) {
    NewInstruction whole{spv::OpCompositeConstruct, place.type, result};
    for (uint32_t i = 0; i < PartCount(place); ++i) {
      whole.operands.push_back(Read(StepInto(place, declarations_.UnsignedConstant(i), i), at));
    }
    return whole;
  }

  spv::Id Read(const Place& place, const Instruction& at) {
    const spv::Id value = editor_.NewId();
    if (IsReadInParts(place)) {
      editor_.InsertBefore(at, Gather(place, value, at));
    } else {
      const spv::Id pointer = editor_.NewId();
      editor_.InsertBefore(at, ChainTo(place, pointer));
      editor_.InsertBefore(at, {spv::OpLoad, place.type, value, {pointer}});
    }
    return value;
  }

  NewInstruction ChainTo(const Place& place, spv::Id result) {
    NewInstruction chain{
        spv::OpUntypedAccessChainKHR, UntypedPointer(), result, {place.payload, place.buffer}};
    chain.operands.insert(chain.operands.end(), place.indices.begin(), place.indices.end());
    return chain;
  }

  spv::Id UntypedPointer() {
    return declarations_.FindOrAdd(spv::OpTypeUntypedPointerKHR, 0, {spv::StorageClassUniform});
  }

  const Module& module_;
  Editor editor_;
  Declarations declarations_;
  std::unordered_map<spv::Id, Place> places_;  // Of the pointers that have been made untyped.
};

}  // namespace

Result<std::vector<uint32_t>> MakeHeapUniformsUntyped(const Module& module) {
  return UniformRewriter(module).Rewrite();
}

}  // namespace glslang_ext::spirv
