#include "SPIRV/link/fingerprint.h"

#include <algorithm>
#include <vector>

#include "SPIRV/module/instruction.h"
#include "SPIRV/module/words.h"
#include "glslang-ext/base/hash.h"

// The fingerprint is that of a set of facts, such as "this variable is used" or "this member of
// this heap block is opened as this type". To count a fact that does not matter only makes two
// modules seem different, so each doubt is settled that way.

namespace glslang_ext::spirv {
namespace {

using Operands = std::span<const uint32_t>;

constexpr int kMaxDepth = 200;

template <typename... Parts>
uint64_t Mix(uint64_t hash, Parts... parts) {
  ((hash = MixHash(hash, parts)), ...);
  return MixHash(hash, 0);
}

uint64_t MixWords(uint64_t hash, Operands words) {
  for (const uint32_t word : words) hash = MixHash(hash, word);
  return Mix(hash);
}

spv::Op OpcodeOf(uint32_t word) { return static_cast<spv::Op>(word & spv::OpCodeMask); }

// What the code's use of a pointer can tell.
enum class Role : uint8_t {
  kNone,
  kWhole,   // A variable that is either used or not.
  kPlace,   // In a heap, or in an input whose members count one by one.
  kBuffer,  // The data of a buffer in a heap, which gets its type from its use.
};

// It has no initialisers, so that a vector of them is cleared in one go.
struct IdFacts {
  uint64_t hash;        // Of its definition, once that is asked for.
  uint32_t at;          // Of the definition; 0 for a value that is not followed.
  uint32_t annotation;  // The first of its names and decorations, counted from 1.
  uint32_t pointer;     // Of `pointers_`.
  Role role;
  bool is_called;
};

struct Pointer {
  uint64_t path = 0;  // Without the indices of arrays.
  spv::Id type = 0;   // Of what lies there.
};

struct Annotation {
  uint32_t at;
  uint32_t next = 0;
};

class Fingerprinter {
 public:
  explicit Fingerprinter(Operands words) : words_(words), ids_(words[kIdBoundWord]) {}

  std::optional<uint64_t> Take() {
    uint32_t at = kHeaderWords;
    for (; OpcodeOf(words_[at]) != spv::OpFunction; at += SizeAt(at)) IndexGlobal(at);
    for (size_t i = annotations_.size(); i-- > 0;) {
      annotations_[i].next = std::exchange(ids_[words_[annotations_[i].at + 1]].annotation, i + 1);
    }
    AddGlobals();
    for (; at < words_.size(); at += SizeAt(at)) Follow(at);

    const auto is_called = [&](spv::Id function) { return ids_[function].is_called; };
    if (is_lost_ || !std::all_of(functions_.begin(), functions_.end(), is_called)) return {};
    std::sort(facts_.begin(), facts_.end());
    facts_.erase(std::unique(facts_.begin(), facts_.end()), facts_.end());
    for (const uint64_t fact : facts_) in_order_ = Mix(in_order_, fact);
    return in_order_;
  }

 private:
  uint32_t SizeAt(uint32_t at) const { return words_[at] >> spv::WordCountShift; }
  Operands OperandsAt(uint32_t at) const { return words_.subspan(at + 1, SizeAt(at) - 1); }
  spv::Op OpcodeOfId(spv::Id id) const {
    return ids_[id].at != 0 ? OpcodeOf(words_[ids_[id].at]) : spv::OpNop;
  }
  // Word 1 follows the opcode.
  uint32_t WordOf(spv::Id id, size_t word) const { return words_[ids_[id].at + word]; }
  bool IsReference(spv::Id type) const {
    return OpcodeOfId(type) == spv::OpTypePointer &&
           WordOf(type, 2) == spv::StorageClassPhysicalStorageBuffer;
  }

  void IndexGlobal(uint32_t at) {
    const spv::Op opcode = OpcodeOf(words_[at]);
    const Operands operands = OperandsAt(at);
    switch (opcode) {
      case spv::OpCapability: return facts_.push_back(Mix(opcode, operands[0]));
      case spv::OpEntryPoint: entry_point_ = operands; return;
      case spv::OpDecorate: has_spec_ids_ |= operands[1] == spv::DecorationSpecId; [[fallthrough]];
      case spv::OpDecorateId:
      case spv::OpMemberDecorate:
      case spv::OpMemberDecorateIdEXT:
      case spv::OpMemberName:
      case spv::OpName: return annotations_.push_back({at});
      case spv::OpConstant: ids_[operands[1]].at = at; return;
      case spv::OpTypePointer:
      case spv::OpTypeImage: telling_.push_back(operands[0]); break;
      case spv::OpSpecConstantOp:
      case spv::OpUntypedVariableKHR:
      case spv::OpVariable: telling_.push_back(operands[1]); break;
      default: break;
    }
    const ResultShape shape = ResultShapeOf(opcode);
    if (shape.has_result) ids_[operands[shape.has_type]].at = at;
  }

  void AddGlobals() {
    for (const spv::Id id : telling_) {
      const Operands operands = OperandsAt(ids_[id].at);
      const spv::Op opcode = OpcodeOfId(id);
      if (opcode == spv::OpTypePointer) {
        if (IsReference(id) && OpcodeOfId(operands[2]) == spv::OpTypeStruct)
          facts_.push_back(HashOf(operands[2]));
      } else if (opcode == spv::OpTypeImage) {
        // The kind of such an image would depend on what is done with it.
        is_lost_ |=
            operands[6] == 0 || (operands[6] == 1 && operands[7] != spv::ImageFormatUnknown);
      } else if (opcode == spv::OpSpecConstantOp) {
        // Their order is that of the terms in the length of an array.
        if (has_spec_ids_) in_order_ = Mix(in_order_, HashOf(id));
      } else {
        AddVariable(id, opcode, operands);
      }
    }
    ids_[entry_point_[1]].is_called = true;
    in_order_ = Mix(in_order_, entry_point_[0]);
    const size_t name_words = DecodeString(entry_point_.subspan(2)).size() / 4 + 1;
    for (const spv::Id id : entry_point_.subspan(2 + name_words)) {
      const uint32_t storage = WordOf(id, 3);
      if ((storage == spv::StorageClassInput || storage == spv::StorageClassOutput) &&
          !Has(id, spv::OpDecorate, spv::DecorationBuiltIn))
        in_order_ = Mix(in_order_, HashOf(id));
    }
  }

  void AddVariable(spv::Id id, spv::Op opcode, Operands operands) {
    if (opcode == spv::OpUntypedVariableKHR) return SetPointer(id, Role::kPlace, {HashOf(id)});
    const uint32_t storage = operands[2];
    if (storage == spv::StorageClassPrivate || storage == spv::StorageClassWorkgroup ||
        storage == spv::StorageClassOutput || Has(id, spv::OpDecorate, spv::DecorationBuiltIn))
      return;
    const spv::Id type = WordOf(operands[0], 3);
    const spv::Id element = OpcodeOfId(type) == spv::OpTypeArray ? WordOf(type, 2) : type;
    if (storage == spv::StorageClassInput && OpcodeOfId(element) == spv::OpTypeStruct) {
      SetPointer(id, Role::kPlace, {HashOf(id), type});
    } else {
      ids_[id].role = Role::kWhole;
    }
  }

  void SetPointer(spv::Id id, Role role, Pointer pointer) {
    ids_[id].role = role;
    ids_[id].pointer = static_cast<uint32_t>(pointers_.size());
    pointers_.push_back(pointer);
  }

  spv::Id TypeAt(spv::Id pointer) const { return pointers_[ids_[pointer].pointer].type; }

  void Follow(uint32_t at) {
    const spv::Op opcode = OpcodeOf(words_[at]);
    const Operands it = OperandsAt(at);
    switch (opcode) {
      case spv::OpAccessChain:
        ids_[it[1]].at = at;
        if (ids_[it[2]].role == Role::kNone) return;
        return FollowChain(it[1], it[2], TypeAt(it[2]), it.subspan(3));
      case spv::OpUntypedAccessChainKHR:
        ids_[it[1]].at = at;
        return FollowChain(it[1], it[3], it[2], it.subspan(4));
      case spv::OpLoad: ids_[it[1]].at = at; return Use(opcode, it[2], it[0]);
      case spv::OpArrayLength: return Use(opcode, it[2], TypeAt(it[2]));
      case spv::OpUntypedArrayLengthKHR:
      case spv::OpUntypedImageTexelPointerEXT: return Use(opcode, it[3], it[2]);
      case spv::OpBufferPointerEXT: ids_[it[1]].at = at; return OpenBuffer(it[1], it[2], it[0]);
      case spv::OpStore: return Mention(opcode, it.first(2));
      case spv::OpExtInst: return Mention(opcode, it.subspan(4));
      case spv::OpFunction: return functions_.push_back(it[1]);
      case spv::OpFunctionCall: ids_[it[2]].is_called = true; return Mention(opcode, it.subspan(3));
      // A heap offset may be made of these.
      case spv::OpBitcast:
      case spv::OpBitwiseAnd:
      case spv::OpBitwiseOr:
      case spv::OpIAdd:
      case spv::OpIMul:
      case spv::OpISub:
      case spv::OpShiftLeftLogical:
      case spv::OpShiftRightLogical:
      case spv::OpUConvert:
      case spv::OpUDiv:
      case spv::OpUMod: ids_[it[1]].at = at; return;
      // These have literals, which would be taken for ids.
      case spv::OpBranchConditional:
      case spv::OpLine:
      case spv::OpLoopMerge:
      case spv::OpSelectionMerge:
      case spv::OpSwitch:
      case spv::OpVariable: return;
      default: {
        const bool is_on_values =
            (opcode >= spv::OpVectorExtractDynamic && opcode <= spv::OpCompositeInsert) ||
            (opcode >= spv::OpImageSampleImplicitLod && opcode <= spv::OpImageQuerySamples) ||
            (opcode >= spv::OpSNegate && opcode <= spv::OpLogicalNot);
        if (!is_on_values) Mention(opcode, it);
      }
    }
  }

  // With its opcode and position, a literal that equals an id is not taken for a use.
  void Mention(spv::Op opcode, Operands words) {
    for (size_t i = 0; i < words.size(); ++i) {
      if (words[i] >= ids_.size() || ids_[words[i]].role == Role::kNone) continue;
      is_lost_ |= ids_[words[i]].role != Role::kWhole;
      facts_.push_back(Mix(HashOf(words[i]), opcode, i));
    }
  }

  // The path to a pointer that is taken to point at a `type`. If that is news, it starts a view,
  // whose address matters, and so do all the indices that have led there.
  uint64_t PathAs(spv::Id pointer, spv::Id type) {
    const Pointer known = pointers_[ids_[pointer].pointer];
    if (known.type == type) return known.path;
    return Mix(ids_[pointer].role == Role::kBuffer ? known.path : HashOf(pointer), HashOf(type));
  }

  void Use(spv::Op opcode, spv::Id pointer, spv::Id type) {
    const Role role = ids_[pointer].role;
    if (role == Role::kWhole) {
      facts_.push_back(HashOf(pointer));
    } else if (role != Role::kNone) {
      facts_.push_back(Mix(PathAs(pointer, type), opcode));
    }
  }

  void FollowChain(spv::Id result, spv::Id base, spv::Id type, Operands indices) {
    if (ids_[base].role != Role::kPlace) return Use(spv::OpAccessChain, base, type);
    uint64_t path = PathAs(base, type);
    for (const spv::Id index : indices) {
      const uint32_t member = OpcodeOfId(type) == spv::OpTypeStruct ? WordOf(index, 3) : 0;
      path = Mix(path, member);
      type = WordOf(type, 2 + member);
    }
    facts_.push_back(path);
    SetPointer(result, Role::kPlace, {path, type});
  }

  void OpenBuffer(spv::Id result, spv::Id descriptor, spv::Id pointer_type) {
    const Pointer place = pointers_[ids_[descriptor].pointer];
    is_lost_ |= OpcodeOfId(place.type) != spv::OpTypeBufferEXT;
    facts_.push_back(Mix(place.path, HashOf(pointer_type)));
    SetPointer(result, Role::kBuffer, {facts_.back()});
  }

  bool Has(spv::Id id, spv::Op opcode, std::optional<uint32_t> operand = {}) const {
    for (uint32_t next = ids_[id].annotation; next != 0; next = annotations_[next - 1].next) {
      const uint32_t at = annotations_[next - 1].at;
      if (OpcodeOf(words_[at]) == opcode && (!operand || words_[at + 2] == *operand)) return true;
    }
    return false;
  }

  // Of a definition and all that it builds on, without their ids.
  uint64_t HashOf(spv::Id id, int depth = 0) {
    if (id == 0 || ids_[id].hash != 0) return ids_[id].hash;
    if (ids_[id].at == 0 || depth == kMaxDepth) {
      is_lost_ = true;
      return 0;
    }
    const uint64_t definition = HashOfDefinition(id, depth + 1);
    return ids_[id].hash = Mix(definition, HashOfAnnotations(id, depth + 1)) | 1;
  }

  uint64_t HashOfDefinition(spv::Id id, int depth) {
    const spv::Op opcode = OpcodeOfId(id);
    const Operands all = OperandsAt(ids_[id].at);
    // A struct may refer to itself by its name, so that stands for it here. It is a fact anyway.
    if (IsReference(id) && Has(all[2], spv::OpName))
      return Mix(opcode, HashOfAnnotations(all[2], depth));
    const bool has_type = all[0] != id;
    const Operands operands = all.subspan(has_type ? 2 : 1);
    uint64_t hash = Mix(opcode, has_type ? HashOf(all[0], depth) : 0);
    // The inspector names these after their ids.
    const bool is_unnamed_constant =
        opcode >= spv::OpSpecConstantTrue && opcode <= spv::OpSpecConstant && !Has(id, spv::OpName);
    if (is_unnamed_constant || (has_type && IsReference(all[0]))) hash = Mix(hash, id);

    // An instruction's ids lie together, after at most one literal.
    const size_t first =
        opcode == spv::OpSpecConstantOp || opcode == spv::OpTypePointer || IsVariable(opcode);
    const size_t count = IdOperands({.opcode = opcode, .operands = operands}).size();
    for (size_t i = 0; i < operands.size(); ++i) {
      hash = Mix(hash, i >= first && i < first + count ? HashOf(operands[i], depth) : operands[i]);
    }
    return hash;
  }

  uint64_t HashOfAnnotations(spv::Id id, int depth) {
    uint64_t hash = 0;
    for (uint32_t next = ids_[id].annotation; next != 0; next = annotations_[next - 1].next) {
      const uint32_t at = annotations_[next - 1].at;
      const spv::Op opcode = OpcodeOf(words_[at]);
      Operands operands = OperandsAt(at).subspan(1);
      if (opcode == spv::OpDecorateId || opcode == spv::OpMemberDecorateIdEXT) {
        hash = Mix(hash, HashOf(operands.back(), depth));
        operands = operands.first(operands.size() - 1);
      }
      hash = MixWords(MixHash(hash, words_[at]), operands);
    }
    return hash;
  }

  const Operands words_;
  std::vector<IdFacts> ids_;
  std::vector<Pointer> pointers_ = std::vector<Pointer>(1);
  std::vector<Annotation> annotations_;
  std::vector<spv::Id> telling_;  // The globals that may be facts by themselves.
  std::vector<spv::Id> functions_;
  Operands entry_point_;
  bool has_spec_ids_ = false;

  std::vector<uint64_t> facts_;
  uint64_t in_order_ = 0;  // The facts whose order matters.
  bool is_lost_ = false;
};

}  // namespace

std::optional<uint64_t> FingerprintOfDeclarations(std::span<const uint32_t> words) {
  return Fingerprinter(words).Take();
}

}  // namespace glslang_ext::spirv
