#include "SPIRV/analysis/uses.h"

#include <spirv/unified1/GLSL.std.450.h>

namespace glslang_ext::spirv {
namespace {

constexpr Usage kRead{.reads = true};
constexpr Usage kWrite{.writes = true};

// What an instruction does with the pointer or handle that is its first operand.
std::optional<Usage> UsageOfFirstOperand(spv::Op opcode) {
  switch (opcode) {
    case spv::OpCooperativeMatrixLoadKHR:
    case spv::OpCooperativeMatrixLoadNV:
    case spv::OpCooperativeMatrixLoadTensorNV:
    case spv::OpCooperativeVectorLoadNV:
    case spv::OpImageRead:
    case spv::OpImageSparseRead:
    case spv::OpTensorReadARM: return kRead;
    case spv::OpCooperativeMatrixStoreKHR:
    case spv::OpCooperativeMatrixStoreNV:
    case spv::OpCooperativeMatrixStoreTensorNV:
    case spv::OpCooperativeVectorStoreNV:
    case spv::OpImageWrite:
    case spv::OpTensorWriteARM: return kWrite;
    case spv::OpCooperativeVectorOuterProductAccumulateNV:
    case spv::OpCooperativeVectorReduceSumAccumulateNV:
      return Usage{.reads = true, .writes = true, .is_atomic = true};
    case spv::OpImageFetch:
    case spv::OpImageGather:
    case spv::OpImageQueryLod:
    case spv::OpImageSampleExplicitLod:
    case spv::OpImageSampleImplicitLod:
    case spv::OpImageSampleProjExplicitLod:
    case spv::OpImageSampleProjImplicitLod:
    case spv::OpImageSparseFetch:
    case spv::OpImageSparseGather:
    case spv::OpImageSparseSampleExplicitLod:
    case spv::OpImageSparseSampleImplicitLod: return Usage{.reads = true, .samples = true};
    case spv::OpImageDrefGather:
    case spv::OpImageSampleDrefExplicitLod:
    case spv::OpImageSampleDrefImplicitLod:
    case spv::OpImageSampleProjDrefExplicitLod:
    case spv::OpImageSampleProjDrefImplicitLod:
    case spv::OpImageSparseDrefGather:
    case spv::OpImageSparseSampleDrefExplicitLod:
    case spv::OpImageSparseSampleDrefImplicitLod:
      return Usage{.reads = true, .samples = true, .compares = true};
    default: return std::nullopt;
  }
}

bool IsAtomicUpdate(spv::Op opcode) {
  return (opcode >= spv::OpAtomicExchange && opcode <= spv::OpAtomicXor) ||
         opcode == spv::OpAtomicFAddEXT || opcode == spv::OpAtomicFMaxEXT ||
         opcode == spv::OpAtomicFMinEXT;
}

std::string_view BrokenDeclaration(const PointerOrigins& origins, const Use& use);

class UseFinder {
 public:
  explicit UseFinder(const PointerOrigins& origins)
      : origins_(origins), module_(origins.module()) {}

  std::vector<Use> Find() {
    for (const FunctionDefinition* function : origins_.functions()) {
      for (const Instruction& instruction : function->instructions) Visit(instruction);
    }
    return std::move(uses_);
  }

 private:
  void Visit(const Instruction& it) {
    if (IsAtomicUpdate(it.opcode)) {
      return Add(it, 0, it.type, {.reads = true, .writes = true, .is_atomic = true});
    }
    switch (it.opcode) {
      case spv::OpLoad: return AddTransfer(it, 0, it.type, kRead);
      case spv::OpStore: return AddTransfer(it, 0, TypeOfOperand(it, 1), kWrite);
      case spv::OpCopyMemory:
      case spv::OpCopyMemorySized: {
        const spv::Id target_type = PointeeOf(module_.TypeOf(it.operand(0)));
        const spv::Id type = target_type ? target_type : PointeeOf(module_.TypeOf(it.operand(1)));
        AddTransfer(it, 0, type, kWrite);
        return AddTransfer(it, 1, type, kRead);
      }
      case spv::OpAtomicLoad: return Add(it, 0, it.type, {.reads = true, .is_atomic = true});
      case spv::OpAtomicStore:
        return Add(it, 0, TypeOfOperand(it, 3), {.writes = true, .is_atomic = true});
      case spv::OpUntypedArrayLengthKHR: return Add(it, 1, it.operand(0), {});
      case spv::OpCooperativeVectorMatrixMulAddNV: Add(it, 5, 0, kRead); [[fallthrough]];
      case spv::OpCooperativeVectorMatrixMulNV: return Add(it, 2, 0, kRead);
      case spv::OpExtInst:
        if (HasOutputPointer(it)) Add(it, 3, 0, kWrite);
        if (IsOfUnknownSet(it)) AddUnknown(it, it.operands_from(2));
        return;
      default:
        if (const std::optional<Usage> usage = UsageOfFirstOperand(it.opcode)) {
          Add(it, 0, 0, *usage);
        } else if (it.opcode > spv::OpPtrDiff && !IsKnownOpcode(it.opcode)) {
          AddUnknown(it, it.operands);
        }
    }
  }

  spv::Id TypeOfOperand(const Instruction& instruction, size_t operand) const {
    return module_.Def(instruction.operand(operand)).type;
  }

  bool HasOutputPointer(const Instruction& call) const {
    return (call.operand(1) == GLSLstd450Modf || call.operand(1) == GLSLstd450Frexp) &&
           DecodeString(module_.Def(call.operand(0)).operands) == "GLSL.std.450";
  }

  bool IsOfUnknownSet(const Instruction& call) {
    if (call.operand(0) == known_set_) return false;
    const std::string set = DecodeString(module_.Def(call.operand(0)).operands);
    if (set != "GLSL.std.450" && !set.starts_with("NonSemantic.")) return true;
    known_set_ = call.operand(0);
    return false;
  }

  // It may do with each pointer whatever the memory's declaration allows.
  void AddUnknown(const Instruction& instruction, std::span<const uint32_t> operands) {
    for (const spv::Id operand : operands) {
      const bool is_pointer = StorageClassOf(module_.TypeOf(operand)).has_value();
      for (const Origin* origin : origins_.Of(operand)) {
        const auto allows = [&](Usage usage) {
          return is_pointer && !origins_.types().Has(origin->type, TypeContents::kDescriptor) &&
                 BrokenDeclaration(origins_, {&instruction, origin, 0, usage}).empty();
        };
        const bool is_writable = origin->storage != spv::StorageClassPushConstant &&
                                 origin->storage != spv::StorageClassShaderRecordBufferKHR;
        uses_.push_back({&instruction, origin, 0, {allows(kRead), is_writable && allows(kWrite)}});
      }
    }
  }

  // Moving a handle does nothing to the resource behind it.
  void AddTransfer(const Instruction& instruction, size_t operand, spv::Id type, Usage usage) {
    if (origins_.types().Has(type, TypeContents::kDescriptor)) usage = {};
    Add(instruction, operand, type, usage);
  }

  void Add(const Instruction& instruction, size_t operand, spv::Id data_type, Usage usage) {
    const spv::Id used = instruction.operand(operand);
    const std::span<const Origin* const> places = origins_.Of(used);
    if (places.empty()) return;
    // The origin of a texel pointer is the image's descriptor, and no texel lies there.
    if (StorageClassOf(module_.TypeOf(used)) == spv::StorageClassImage) data_type = 0;
    for (const Origin* origin : places) {
      uses_.push_back({&instruction, origin, data_type, usage});
    }
  }

  const PointerOrigins& origins_;
  const Module& module_;
  std::vector<Use> uses_;
  spv::Id known_set_ = 0;  // The last import that was found to be one we know.
};

constexpr std::string_view kNonReadable = "declared NonReadable";

// The words that complete "... which is", or none.
std::string_view BrokenDeclaration(const PointerOrigins& origins, const Use& use) {
  const Module& module = origins.module();
  const Origin& origin = *use.origin;
  const Usage& usage = use.usage;
  if (usage.writes) {
    if (IsDecoratedOnPath(module, origin, spv::DecorationNonWritable) ||
        origins.types().Has(use.data_type, TypeContents::kNonWritableMember)) {
      return "declared NonWritable";
    }
    if (IsInUniformBuffer(module, origin)) return "a uniform buffer";
    if (origin.is_in_heap() && !origins.types().Has(origin.type, TypeContents::kDescriptor)) {
      return "in a descriptor heap, and so read-only";
    }
  }
  if (usage.reads && (IsDecoratedOnPath(module, origin, spv::DecorationNonReadable) ||
                      origins.types().Has(use.data_type, TypeContents::kNonReadableMember))) {
    return kNonReadable;
  }
  if (const std::optional<ImageDeclaration> image = ImageDeclaration::Of(module, origin.type)) {
    if (usage.samples && image->is_for_storage) return "declared a storage image (Sampled = 2)";
    if (!usage.samples && (usage.reads || usage.writes) && image->is_for_sampling) {
      return "declared a sampled image (Sampled = 1)";
    }
  }
  return {};
}

bool HoldsResources(spv::StorageClass storage) {
  return storage == spv::StorageClassUniformConstant || storage == spv::StorageClassUniform ||
         storage == spv::StorageClassStorageBuffer ||
         storage == spv::StorageClassTileAttachmentQCOM;
}

}  // namespace

Usage& Usage::operator|=(const Usage& other) {
  reads |= other.reads;
  writes |= other.writes;
  is_atomic |= other.is_atomic;
  samples |= other.samples;
  compares |= other.compares;
  return *this;
}

std::vector<Use> FindUses(const PointerOrigins& origins) { return UseFinder(origins).Find(); }

bool IsDecoratedOnPath(const Module& module, const Origin& origin, spv::Decoration decoration) {
  for (const Origin* at = &origin; at; at = at->parent) {
    if (at->step == Origin::Step::kMember) {
      if (module.Has(at->parent->type, decoration, at->index)) return true;
    } else if (at->step == Origin::Step::kVariable || at->step == Origin::Step::kBufferData) {
      // What a heap's variable says is about the heap, not about the resources that it describes.
      const bool is_heap = at->step == Origin::Step::kVariable && at->heap != HeapKind::kNone;
      if (!is_heap && module.Has(at->made_by->result, decoration)) return true;
    }
  }
  return false;
}

bool IsInUniformBuffer(const Module& module, const Origin& origin) {
  if (origin.storage != spv::StorageClassUniform) return false;
  for (const Origin* at = &origin; at; at = at->parent) {
    const spv::Id type = InnermostElement(module, at->type).result;
    if (module.Has(type, spv::DecorationBufferBlock)) return false;
  }
  return true;
}

std::optional<Contradiction> FindContradiction(const PointerOrigins& origins, const Names& names,
                                               const Use& use) {
  if (!HoldsResources(use.origin->storage) || !IsVariable(use.origin->root->opcode)) {
    return std::nullopt;
  }
  const std::string declaration(BrokenDeclaration(origins, use));
  if (declaration.empty()) return std::nullopt;
  const Usage& usage = use.usage;
  const char* verb = usage.samples  ? "samples"
                     : !usage.reads ? "writes"
                     : usage.writes ? "reads and writes"
                                    : "reads";
  return Contradiction{std::string(Spell(use.instruction->opcode)) + " " + verb + " `" +
                           Printable(names.OfPlace(*use.origin)) + "`, which is " + declaration,
                       declaration == kNonReadable &&
                           !IsDescriptorType(origins.module().Def(use.origin->type).opcode)};
}

}  // namespace glslang_ext::spirv
