#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <spirv/unified1/spirv.hpp>
#include <string_view>
#include <vector>

#include "glslang-ext/base/small_vector.h"

namespace glslang_ext::spirv {

using Id = spv::Id;

// The operands of an instruction, while they are gathered.
using WordList = SmallVector<uint32_t, 10>;

// The operands of an instruction, as an argument.
class Words : public std::span<const uint32_t> {
 public:
  Words() = default;
  // NOLINTBEGIN(google-explicit-constructor)
  Words(std::initializer_list<uint32_t> words) : span(words.begin(), words.size()) {}
  Words(const WordList& words) : span(words) {}
  Words(const std::vector<uint32_t>& words) : span(words) {}
  Words(std::span<const uint32_t> words) : span(words) {}
  Words(std::span<uint32_t> words) : span(words) {}
  // NOLINTEND(google-explicit-constructor)
};

// Thrown where a module passes a limit that the checker cannot foresee.
struct ModuleTooLarge {
  std::string_view what;  // "the number of ids in the module"
  size_t limit;
};

// Writes a module. Its sections may be added to in any order, and functions one after another.
class Builder {
 public:
  // SPIR-V 1.6, section 2.17.
  static constexpr Id kMaxIdBound = 4'194'303;
  // What fits in an instruction, with room for its other operands.
  static constexpr size_t kMaxTextBytes = size_t{4} * 60000;

  Builder(int spirv_minor, bool keeps_names)
      : spirv_minor_(spirv_minor), keeps_names_(keeps_names) {}

  Id NewId() {
    if (id_bound_ == kMaxIdBound) ThrowForIds();
    return id_bound_++;
  }
  Id id_bound() const { return id_bound_; }

  // With the extension that it needs in this version of SPIR-V. The first must be the stage's,
  // which implies Shader; after that, Shader stands for needing nothing.
  void Require(spv::Capability capability);
  bool Has(spv::Capability capability) const;
  // `name` must outlive the builder.
  void RequireExtension(std::string_view name);
  // For a capability that two extensions have. Does nothing unless `name` is required.
  void ReplaceExtension(std::string_view name, std::string_view by);
  Id Import(std::string_view instruction_set);
  void SetEntryPoint(spv::ExecutionModel model, Id function, std::string_view name,
                     Words interface);
  void AddMode(spv::Op opcode, Words operands) { Append(modes_, opcode, {}, operands); }

  // Unless the module has it already, with these operands.
  void AddModeOnce(spv::Op opcode, Words operands);

  Id AddString(std::string_view text);
  void AddSource(spv::SourceLanguage language, uint32_t version, Id file = 0,
                 std::string_view text = {});
  void ContinueSource(std::string_view text) {
    AppendWithText(source_, spv::OpSourceContinued, {}, text);
  }
  // A step that made the module, such as `define-macro A=1`.
  void AddProcess(std::string_view text);
  void SetName(Id target, std::string_view name);
  void SetMemberName(Id structure, uint32_t member, std::string_view name);
  void Decorate(Id target, spv::Decoration decoration, Words operands = {}) {
    Append(annotations_, spv::OpDecorate, {target, decoration}, operands);
  }
  void DecorateMember(Id structure, uint32_t member, spv::Decoration decoration,
                      Words operands = {}) {
    Append(annotations_, spv::OpMemberDecorate, {structure, member, decoration}, operands);
  }
  void Annotate(spv::Op opcode, Words operands) { Append(annotations_, opcode, {}, operands); }

  // A type, constant or variable of its own. A `type` of 0 is left out.
  Id AddGlobal(spv::Op opcode, Id type, Words operands = {});
  void AddGlobalWords(spv::Op opcode, Words words) { Append(globals_, opcode, {}, words); }
  struct Interned {
    Id id;
    bool is_new;
  };
  // One that is shared with every equal request. Those that will be decorated differently need
  // different `variant`s.
  Interned Intern(spv::Op opcode, Id type, Words operands, uint32_t variant);
  Id Intern(spv::Op opcode, Id type, Words operands = {}) {
    return Intern(opcode, type, operands, 0).id;
  }

  // Opens the first block. Gives the ids of the parameters.
  WordList BeginFunction(Id function, Id result_type, Words parameter_types,
                         uint32_t control = spv::FunctionControlMaskNone);
  void EndFunction();
  Id AddLocal(Id pointer_type);
  Id Op(spv::Op opcode, Id type, Words operands = {});
  void Do(spv::Op opcode, Words operands = {});
  void BeginBlock(Id label);
  void EndBlock(spv::Op terminator, Words operands = {});
  // 0 between a terminator and the next label.
  Id block() const { return block_; }
  // `prologue` is called just before the first instruction, other than OpPhi, that follows a label
  // or a RequestPrologue.
  void SetPrologue(std::function<void()> prologue) { prologue_ = std::move(prologue); }
  void RequestPrologue() { awaits_prologue_ = true; }

  std::vector<uint32_t> Finish(spv::AddressingModel addressing, spv::MemoryModel memory) const;

 private:
  using Section = SmallVector<uint32_t, 128>;
  struct Slot {
    uint32_t hash = 0;
    uint32_t variant = 0;
    uint32_t offset = 0;  // Of the instruction in `globals_`.
    Id id = 0;
  };

  [[noreturn]] static void ThrowForIds();
  static void CheckRoom(const Section& section, size_t instruction_words);
  static void Append(Section& section, spv::Op opcode, Words head, Words tail);
  static void AppendWithText(Section& section, spv::Op opcode, Words head, std::string_view text,
                             Words tail = {});
  void GrowSlots();
  void RunPrologue();

  int spirv_minor_;
  bool keeps_names_;
  bool awaits_prologue_ = false;
  std::function<void()> prologue_;
  Id id_bound_ = 1;
  Id block_ = 0;
  SmallVector<spv::Capability, 16> capabilities_;
  std::vector<std::string_view> extensions_;
  std::vector<std::pair<std::string_view, Id>> imports_;
  Section entry_point_, modes_, strings_, source_, names_, processes_, annotations_, globals_,
      functions_;
  // The function being written, after its first label. Its variables go straight to `functions_`.
  Section body_;
  std::vector<Slot> slots_;
  size_t interned_count_ = 0;
};

}  // namespace glslang_ext::spirv
