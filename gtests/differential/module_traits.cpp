#include "gtests/differential/module_traits.h"

#define SPV_ENABLE_UTILITY_CODE
#include <algorithm>
#include <bit>
#include <map>
#include <spirv/unified1/spirv.hpp>

#include "gtests/differential/resource_origins.h"
#include "gtests/differential/text.h"

namespace glslang_ext::test {
namespace {

using spirv::Instruction;
using spirv::Module;
using Properties = std::set<std::string>;

constexpr spv::Decoration kDecorationsOfMemory[] = {
    spv::DecorationNonWritable, spv::DecorationNonReadable, spv::DecorationRestrict,
    spv::DecorationVolatile,    spv::DecorationInvariant,   spv::DecorationRelaxedPrecision,
    spv::DecorationFlat,        spv::DecorationCentroid,    spv::DecorationNoPerspective,
    spv::DecorationSample,      spv::DecorationPatch};

// The Vulkan memory model defines the decoration Coherent as these operands.
const Properties kCoherent = {"Coherent in QueueFamily", "NonPrivate"};

bool IsArithmetic(spv::Op opcode) {
  return (opcode >= spv::OpSNegate && opcode <= spv::OpDot) || opcode == spv::OpExtInst ||
         (opcode >= spv::OpShiftRightLogical && opcode <= spv::OpNot) ||
         (opcode >= spv::OpDPdx && opcode <= spv::OpFwidthCoarse);
}

// Where an image instruction has its mask of image operands; 0 if it has none.
size_t PlaceOfImageOperands(std::string_view name) {
  if (Contains(name, "Query")) return 0;
  return Contains(name, "Dref") || Contains(name, "Gather") || name == "OpImageWrite" ? 3 : 2;
}

class Traits {
 public:
  explicit Traits(std::span<const uint32_t> words) : module_(std::move(*Module::Read(words))) {
    for (const Instruction& instruction : module_.instructions()) Read(instruction);
  }

  // Those of this module that `other` lacks.
  std::vector<std::string> Without(const Traits& other) const {
    std::vector<std::string> lines;
    std::ranges::set_difference(declared_, other.declared_, std::back_inserter(lines));
    for (const auto& [subject, uses] : consumers_) {
      const auto counterpart = other.consumers_.find(subject);
      // A compiler may drop or rearrange any work but this.
      if (counterpart == other.consumers_.end()) {
        if (subject.starts_with("load") && uses.properties.contains("Volatile"))
          lines.push_back(subject + " is made, and Volatile");
        continue;
      }
      for (const auto& [property, count] : uses.properties) {
        const Consumers& theirs = counterpart->second;
        const auto same = theirs.properties.find(property);
        if (same == theirs.properties.end()) {
          lines.push_back(Fill("$0 is $1", {subject, property}));
        } else if (count == uses.count && same->second != theirs.count) {
          lines.push_back(Fill("$0 is always $1", {subject, property}));
        }
      }
    }
    return lines;
  }

  bool IsAlwaysAccessedAs(const std::string& resource, const std::string& property) const {
    bool is_accessed = false;
    for (const auto& [subject, uses] : consumers_) {
      if (!Contains(subject + '.', " of " + resource + '.')) continue;
      const auto found = uses.properties.find(property);
      if (found == uses.properties.end() || found->second != uses.count) return false;
      is_accessed = true;
    }
    return is_accessed;
  }

 private:
  struct Consumers {
    int count = 0;
    std::map<std::string, int> properties;
  };

  void Read(const Instruction& instruction) {
    const spv::Op opcode = instruction.opcode;
    const std::string name = spirv::Spell(opcode);
    if (opcode == spv::OpCapability) {
      declared_.insert(std::string("capability ") +
                       spirv::Spell(spirv::ToEnum<spv::Capability>(instruction.operand(0))));
    } else if (opcode == spv::OpExecutionMode || opcode == spv::OpExecutionModeId) {
      ReadExecutionMode(instruction);
    } else if (opcode == spv::OpLoad || opcode == spv::OpStore) {
      ReadLoadOrStore(instruction);
    } else if (name.starts_with("OpAtomic")) {
      ReadAtomic(instruction, name);
    } else if (opcode == spv::OpControlBarrier || opcode == spv::OpMemoryBarrier) {
      declared_.insert(name + Numbers(instruction.operands));
    } else if (opcode == spv::OpArrayLength) {
      NoteAccess("length", instruction, {});
    } else if (name.starts_with("OpImage") && opcode != spv::OpImage &&
               opcode != spv::OpImageTexelPointer) {
      ReadImageAccess(instruction, name);
    } else if (IsArithmetic(opcode)) {
      ReadArithmetic(instruction, name);
    }
  }

  std::string Numbers(std::span<const spv::Id> constants) const {
    std::string text;
    for (const spv::Id id : constants) {
      const std::optional<uint32_t> value = module_.ConstantValue(id);
      text += ' ' + (value ? std::to_string(*value) : "specialized");
    }
    return text;
  }

  void ReadExecutionMode(const Instruction& instruction) {
    auto mode = spirv::ToEnum<spv::ExecutionMode>(instruction.operand(1));
    std::string operands;
    for (const uint32_t literal : instruction.operands_from(2))
      operands += ' ' + std::to_string(literal);
    if (mode == spv::ExecutionModeLocalSizeId) {
      mode = spv::ExecutionModeLocalSize;
      operands = Numbers(instruction.operands_from(2));
    } else if (instruction.opcode == spv::OpExecutionModeId) {
      operands = std::string(" ") + spv::OpToString(module_.Def(instruction.operand(2)).opcode);
    }
    declared_.insert(Fill("mode $0$1", {spv::ExecutionModeToString(mode), operands}));
  }

  std::string CoherenceAt(spv::Id scope) const {
    return std::string("Coherent in ") +
           spv::ScopeToString(spirv::ToEnum<spv::Scope>(module_.ConstantValue(scope).value()));
  }

  void ReadLoadOrStore(const Instruction& access) {
    const bool is_load = access.opcode == spv::OpLoad;
    // A handle is judged where it is used.
    if (spirv::IsDescriptorType(module_.Def(access.type).opcode)) return;
    const std::span operands = access.operands_from(is_load ? 1 : 2);
    const uint32_t mask = operands.empty() ? 0 : operands.front();
    Properties properties;
    if ((mask & spv::MemoryAccessVolatileMask) != 0) properties.insert("Volatile");
    if ((mask & spv::MemoryAccessNontemporalMask) != 0) properties.insert("Nontemporal");
    if ((mask & spv::MemoryAccessNonPrivatePointerMask) != 0) properties.insert("NonPrivate");
    if ((mask & spv::MemoryAccessAlignedMask) != 0)
      properties.insert("Aligned to " + std::to_string(operands[1]));
    if ((mask & (is_load ? spv::MemoryAccessMakePointerVisibleMask
                         : spv::MemoryAccessMakePointerAvailableMask)) != 0)
      properties.insert(CoherenceAt(operands.back()));
    NoteAccess(is_load ? "load" : "store", access, properties);
  }

  void ReadAtomic(const Instruction& atomic, const std::string& name) {
    const uint32_t semantics = module_.ConstantValue(atomic.operand(2)).value();
    Properties properties = {
        "of scope" + Numbers(atomic.operands.subspan(1, 1)),
        "of semantics " + std::to_string(semantics & ~spv::MemorySemanticsVolatileMask)};
    if ((semantics & spv::MemorySemanticsVolatileMask) != 0) properties.insert("Volatile");
    NoteAccess(name, atomic, properties);
  }

  void ReadImageAccess(const Instruction& access, const std::string& name) {
    Properties properties = DecorationsOfResult(access);
    const size_t place = PlaceOfImageOperands(name);
    for (uint32_t mask = place != 0 ? access.operand(place) : 0; mask != 0; mask &= mask - 1) {
      switch (const auto bit = spirv::ToEnum<spv::ImageOperandsShift>(std::countr_zero(mask))) {
        case spv::ImageOperandsMakeTexelAvailableShift:
        case spv::ImageOperandsMakeTexelVisibleShift:
          properties.insert(CoherenceAt(access.operands.back()));
          break;
        case spv::ImageOperandsNonPrivateTexelShift: properties.insert("NonPrivate"); break;
        case spv::ImageOperandsVolatileTexelShift: properties.insert("Volatile"); break;
        case spv::ImageOperandsSignExtendShift:
        case spv::ImageOperandsZeroExtendShift: properties.insert("extended"); break;
        default: properties.insert("with image operand " + std::to_string(bit));
      }
    }
    NoteAccess(name, access, properties);
  }

  // Generated shaders give each operation a constant of its own to be known by.
  void ReadArithmetic(const Instruction& operation, std::string subject) {
    const bool is_extended = operation.opcode == spv::OpExtInst;
    if (is_extended) subject += ' ' + std::to_string(operation.operand(1));
    for (const spv::Id id : operation.operands_from(is_extended ? 2 : 0)) {
      const std::optional<uint32_t> bits = module_.ConstantValue(id);
      if (!bits) continue;
      const bool is_float = module_.TypeOf(id).opcode == spv::OpTypeFloat;
      subject += " with " +
                 (is_float ? std::to_string(std::bit_cast<float>(*bits)) : std::to_string(*bits));
    }
    Note(subject, DecorationsOfResult(operation));
  }

  Properties DecorationsOfResult(const Instruction& instruction) const {
    Properties properties;
    for (const auto kind : {spv::DecorationNoContraction, spv::DecorationRelaxedPrecision}) {
      if (module_.Has(instruction.result, kind)) properties.insert(spv::DecorationToString(kind));
    }
    return properties;
  }

  // Vulkan looks for NonUniform on the operand itself, and for the rest on declarations.
  void NoteAccess(const std::string& kind, const Instruction& access, Properties of_instruction) {
    const spv::Id operand = access.operand(0);
    if (module_.Has(operand, spv::DecorationNonUniform)) of_instruction.insert("NonUniform");
    const bool has_memory_operands =
        !kind.starts_with("OpAtomic") && !Contains(kind, "Query") && kind != "length";
    for (const ResourceOrigin& origin : ResourceOriginsOf(module_, operand)) {
      Properties properties = of_instruction;
      for (const spv::Decoration decoration : kDecorationsOfMemory) {
        if (origin.decorations.contains(decoration))
          properties.insert(spv::DecorationToString(decoration));
      }
      if (has_memory_operands && origin.decorations.contains(spv::DecorationCoherent))
        properties.insert(kCoherent.begin(), kCoherent.end());
      Note(kind + " of " + origin.name, properties);
    }
  }

  void Note(const std::string& subject, const Properties& properties) {
    Consumers& consumers = consumers_[subject];
    ++consumers.count;
    for (const std::string& property : properties) ++consumers.properties[property];
  }

  Module module_;
  std::set<std::string> declared_;
  std::map<std::string, Consumers> consumers_;
};

}  // namespace

std::vector<std::string> TraitDifferences(std::span<const uint32_t> ours,
                                          std::span<const uint32_t> glslang) {
  const Traits our_traits(ours);
  const Traits their_traits(glslang);
  std::vector<std::string> lines;
  for (const std::string& line : our_traits.Without(their_traits)) lines.push_back("ours: " + line);
  for (const std::string& line : their_traits.Without(our_traits))
    lines.push_back("glslang: " + line);
  return lines;
}

std::vector<std::string> TraitsLost(std::span<const uint32_t> before,
                                    std::span<const uint32_t> after) {
  return Traits(before).Without(Traits(after));
}

bool IsAlwaysAccessedAs(std::span<const uint32_t> module, const std::string& resource,
                        const std::string& property) {
  return Traits(module).IsAlwaysAccessedAs(resource, property);
}

}  // namespace glslang_ext::test
