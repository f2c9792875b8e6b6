#include <fmt/format.h>

#include <algorithm>

#include "SPIRV/module/module.h"
#include "SPIRV/module/words.h"
#include "glslang-ext/base/compiler.h"

namespace glslang_ext::spirv {
namespace {

// A few words of decoration groups can stand for billions of decorations.
constexpr size_t kMaxDecorations = 1 << 22;

// The operands of a type that are themselves types.
std::span<const spv::Id> PartsOf(const Instruction& type) {
  switch (type.opcode) {
    case spv::OpTypeArray:
    case spv::OpTypeImage:
    case spv::OpTypeMatrix:
    case spv::OpTypeRuntimeArray:
    case spv::OpTypeSampledImage:
    case spv::OpTypeVector:
    case spv::OpTypeVectorIdEXT: return type.operands.first(1);
    case spv::OpTypeFunction:
    case spv::OpTypeStruct: return type.operands;
    case spv::OpTypePointer: return type.operands.subspan(1, 1);
    default: return {};
  }
}

size_t MinimumOperands(spv::Op opcode) {
  switch (opcode) {
    case spv::OpCapability:
    case spv::OpConstant:
    case spv::OpConstantSizeOfEXT:
    case spv::OpFunctionCall:
    case spv::OpGroupDecorate:
    case spv::OpGroupMemberDecorate:
    case spv::OpSpecConstant:
    case spv::OpTypeBufferEXT:
    case spv::OpTypeFloat:
    case spv::OpTypeFunction:
    case spv::OpTypeRuntimeArray:
    case spv::OpTypeSampledImage:
    case spv::OpTypeUntypedPointerKHR:
    case spv::OpUntypedVariableKHR:
    case spv::OpVariable: return 1;
    case spv::OpDecorate:
    case spv::OpFunction:
    case spv::OpName:
    case spv::OpTypeArray:
    case spv::OpTypeInt:
    case spv::OpTypeMatrix:
    case spv::OpTypePointer:
    case spv::OpTypeVector:
    case spv::OpTypeVectorIdEXT: return 2;
    case spv::OpDecorateId:
    case spv::OpDecorateString:
    case spv::OpEntryPoint:
    case spv::OpMemberDecorate:
    case spv::OpMemberName: return 3;
    case spv::OpMemberDecorateIdEXT:
    case spv::OpMemberDecorateString: return 4;
    case spv::OpTypeImage: return 7;
    default: return 0;
  }
}

}  // namespace

// Builds a Module and establishes what it guarantees. Each step returns false after a Fail.
class ModuleReader {
 public:
  Result<Module> Read(std::vector<uint32_t> words) {
    module_.words_ = std::move(words);
    if (!Split() || !IndexDefinitions() || !FindFunctions()) return failure_;
    type_depths_.resize(module_.instructions_.size());
    for (const Instruction& instruction : module_.instructions_) {
      if (!Index(instruction)) return failure_;
    }
    if (!has_memory_model_) return Failure{"the module is truncated, or has no OpMemoryModel"};
    if (module_.entry_points_.empty() &&
        !DeclaresCapability(module_.words_, spv::CapabilityLinkage)) {
      return Failure{"the module is truncated, or has no entry point and is no library"};
    }
    SortDecorations();
    if (!ExpandGroups()) return failure_;
    return std::move(module_);
  }

 private:
  template <typename... Args>
  bool Fail(const Instruction& at, fmt::format_string<Args...> problem, Args&&... args) {
    failure_ = {fmt::format("line {}: {} {}", at.index + 1, Spell(at.opcode),
                            fmt::format(problem, std::forward<Args>(args)...))};
    return false;
  }

  bool Split() {
    std::span<const uint32_t> rest = module_.words().subspan(kHeaderWords);
    module_.instructions_.reserve(rest.size() / 3);
    while (!rest.empty()) {
      Instruction& instruction = module_.instructions_.emplace_back();
      instruction.opcode = static_cast<spv::Op>(rest[0] & spv::OpCodeMask);
      instruction.index = static_cast<uint32_t>(module_.instructions_.size() - 1);
      const size_t size = rest[0] >> spv::WordCountShift;
      if (size > rest.size()) {
        return Fail(instruction, "is truncated: it has {} words, and {} are left", size,
                    rest.size());
      }
      const ResultShape shape = ResultShapeOf(instruction.opcode);
      const size_t head = 1 + shape.has_type + shape.has_result;
      if (size < head + MinimumOperands(instruction.opcode)) {
        return Fail(instruction, "has too few words: {}", size);
      }
      if (!shape.has_result && instruction.opcode > spv::OpPtrDiff &&
          !IsKnownOpcode(instruction.opcode))
        unknown_.push_back(instruction.index);
      if (shape.has_type) instruction.type = rest[1];
      if (shape.has_result) instruction.result = rest[head - 1];
      if ((shape.has_type && !instruction.type) || (shape.has_result && !instruction.result)) {
        return Fail(instruction, "has an id of 0");
      }
      instruction.operands = rest.subspan(head, size - head);
      rest = rest.subspan(size);
    }
    return true;
  }

  bool IndexDefinitions() {
    const uint32_t bound = module_.words_[kIdBoundWord];
    module_.low_definitions_.resize(std::min<size_t>(bound, module_.words_.size()));
    for (const Instruction& instruction : module_.instructions_) {
      const spv::Id id = instruction.result;
      if (!id) continue;
      if (id >= bound) return Fail(instruction, "defines %{}, but the id bound is {}", id, bound);
      const Instruction*& slot = id < module_.low_definitions_.size()
                                     ? module_.low_definitions_[id]
                                     : module_.high_definitions_[id];
      if (slot) return Fail(instruction, "defines %{} a second time", id);
      slot = &instruction;
    }
    for (const uint32_t index : unknown_) GuessResult(module_.instructions_[index]);
    return true;
  }

  // GL_EXT_spirv_intrinsics can give a module any opcode. Its result is an id that nothing else
  // defines: the first word, as in a type, or else the word after a type.
  void GuessResult(Instruction& unknown) {
    const size_t at = DeclaresType(module_.Def(unknown.operand(0))) ? 1 : 0;
    const spv::Id id = unknown.operand(at);
    if (id == 0 || id >= module_.low_definitions_.size() || module_.low_definitions_[id]) return;
    if (at == 1) unknown.type = unknown.operands[0];
    unknown.result = id;
    unknown.operands = unknown.operands.subspan(at + 1);
    module_.low_definitions_[id] = &unknown;
  }

  bool FindFunctions() {
    const Instruction* start = nullptr;
    for (const Instruction& instruction : module_.instructions_) {
      if (instruction.opcode == spv::OpFunction) {
        if (start) return Fail(instruction, "stands inside another function");
        start = &instruction;
      } else if (instruction.opcode == spv::OpFunctionEnd) {
        if (!start) return Fail(instruction, "stands outside a function");
        const Instruction* parameters_end = start + 1;
        while (parameters_end->opcode == spv::OpFunctionParameter) ++parameters_end;
        module_.functions_.push_back(
            {start->result, {start, &instruction + 1}, {start + 1, parameters_end}});
        start = nullptr;
      }
    }
    return !start || Fail(*start, "has no OpFunctionEnd: the module is truncated");
  }

  bool Index(const Instruction& instruction) {
    if (instruction.type && !Require(instruction, instruction.type, "type", DeclaresType)) {
      return false;
    }
    const std::span<const uint32_t> operands = instruction.operands;
    switch (instruction.opcode) {
      case spv::OpMemoryModel: has_memory_model_ = true; return true;
      case spv::OpEntryPoint: return AddEntryPoint(instruction);
      case spv::OpFunctionCall: return RequireFunction(instruction, operands[0]);
      case spv::OpDecorate:
      case spv::OpDecorateId:
      case spv::OpDecorateString: return AddDecoration(instruction, kNoMember, operands.subspan(1));
      case spv::OpMemberDecorate:
      case spv::OpMemberDecorateIdEXT:
      case spv::OpMemberDecorateString:
        return AddDecoration(instruction, operands[1], operands.subspan(2));
      default: return !DeclaresType(instruction) || CheckType(instruction);
    }
  }

  bool RequireDefined(const Instruction& user, spv::Id id) {
    return module_.Def(id).result || Fail(user, "names %{}, which is not defined", id);
  }

  bool Require(const Instruction& user, spv::Id id, const char* what,
               bool (*is_one)(const Instruction&)) {
    return is_one(module_.Def(id)) || Refuse(user, id, what);
  }

  GLSLANG_EXT_COLD bool Refuse(const Instruction& user, spv::Id id, const char* what) {
    return RequireDefined(user, id) && Fail(user, "names %{}, which is not a {}", id, what);
  }

  bool RequireFunction(const Instruction& user, spv::Id id) {
    return Require(user, id, "function",
                   [](const Instruction& it) { return it.opcode == spv::OpFunction; });
  }

  bool CheckType(const Instruction& type) {
    uint32_t& depth = type_depths_[type.index];
    for (const spv::Id id : PartsOf(type)) {
      if (!Require(type, id, "type", DeclaresType)) return false;
      const Instruction& part = module_.Def(id);
      if (IsPointerType(part.opcode)) continue;
      if (part.index >= type.index) return Fail(type, "names %{} before it is defined", id);
      depth = std::max(depth, type_depths_[part.index] + 1);
    }
    if (depth > Module::kMaxTypeDepth) return Fail(type, "nests more than {} deep", depth - 1);
    return type.opcode != spv::OpTypeArray || RequireDefined(type, type.operands[1]);
  }

  bool AddEntryPoint(const Instruction& entry) {
    std::string name = DecodeString(entry.operands.subspan(2));
    const size_t interface_start = 2 + name.size() / 4 + 1;
    if (interface_start > entry.operands.size()) return Fail(entry, "has a name without an end");
    module_.entry_points_.push_back({ToEnum<spv::ExecutionModel>(entry.operands[0]),
                                     entry.operands[1], std::move(name),
                                     entry.operands.subspan(interface_start)});
    return RequireFunction(entry, entry.operands[1]);
  }

  // `decoration` is the kind, then its operands.
  bool AddDecoration(const Instruction& source, uint32_t member,
                     std::span<const uint32_t> decoration) {
    const AppliedDecoration applied{source.operands[0], member,
                                    ToEnum<spv::Decoration>(decoration[0]), decoration.subspan(1),
                                    &source};
    module_.decorations_.push_back(applied);
    const bool takes_id =
        source.opcode == spv::OpDecorateId || source.opcode == spv::OpMemberDecorateIdEXT;
    return RequireDefined(source, applied.target) &&
           (!takes_id || RequireDefined(source, applied.operands[0]));
  }

  void SortDecorations() {
    std::stable_sort(module_.decorations_.begin(), module_.decorations_.end(),
                     [](const AppliedDecoration& a, const AppliedDecoration& b) {
                       return std::pair(a.target, a.member) < std::pair(b.target, b.member);
                     });
  }

  bool ExpandGroups() {
    std::vector<AppliedDecoration> expanded;
    for (const Instruction& use : module_.globals()) {
      const bool on_members = use.opcode == spv::OpGroupMemberDecorate;
      if (!on_members && use.opcode != spv::OpGroupDecorate) continue;
      for (size_t at = 1; at < use.operands.size(); at += on_members ? 2 : 1) {
        if (!RequireDefined(use, use.operands[at])) return false;
        for (AppliedDecoration decoration : module_.DecorationsOf(use.operands[0])) {
          decoration.target = use.operands[at];
          decoration.member = on_members ? use.operand(at + 1) : kNoMember;
          expanded.push_back(decoration);
        }
        if (expanded.size() > kMaxDecorations) return Fail(use, "applies too many decorations");
      }
    }
    if (expanded.empty()) return true;
    module_.decorations_.insert(module_.decorations_.end(), expanded.begin(), expanded.end());
    SortDecorations();
    return true;
  }

  Module module_;
  Failure failure_;
  std::vector<uint32_t> type_depths_;  // By the index of the instruction.
  std::vector<uint32_t> unknown_;      // The instructions whose opcode we do not know.
  bool has_memory_model_ = false;
};

Result<Module> Module::Read(std::span<const uint32_t> words) {
  Result<std::vector<uint32_t>> native = ToNativeByteOrder(words);
  if (!native) return native.failure();
  return ModuleReader().Read(std::move(*native));
}

}  // namespace glslang_ext::spirv
