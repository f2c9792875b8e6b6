#include "SPIRV/ir/constants.h"
#include "SPIRV/ir/debug_nodes.h"
#include "SPIRV/ir/types.h"
#include "SPIRV/opt/passes.h"
#include "SPIRV/opt/variable_survey.h"
#include "glslang-ext/base/compiler.h"

namespace glslang_ext::spirv {
namespace {

using Local = VariableSurvey::Local;
using Part = VariableSurvey::Part;

// One walk that carries the current value of each slot (Brandis and Mössenböck, "Single-Pass
// Generation of Static Single-Assignment Form for Structured Languages", 1994).
class Promoter {
 public:
  Promoter(IrModule& module, VariableSurvey& survey)
      : module_(module), survey_(survey), slots_(survey.slot_count()) {
    for (Local& local : survey.locals()) {
      if (!local.stays_in_memory) DescribeSlots(local, local.type, local.first_slot);
    }
  }

  void Run(IrFunction& function) {
    NodeList initializers;
    output_ = &initializers;
    std::erase_if(function.private_variables, [&](const Node* variable) {
      const Local* local = survey_.PromotedLocalOf(variable->id);
      if (local != nullptr && variable->operands.size() > 1)
        Store(survey_.PartOf(variable->id, *local), variable->operands[1]);
      return local != nullptr;
    });
    RewriteRegion(function.body);
    function.body.nodes.Prepend(initializers);
  }

 private:
  struct Slot {
    Local* local;
    Id type;
    Id value = 0;  // 0 while it is undefined.
    const Construct* seen_in = nullptr;
  };
  struct SavedSlot {
    uint32_t slot;
    Id value;
  };

  uint32_t DescribeSlots(Local& local, Id type, uint32_t slot) {
    if (!local.is_split || !survey_.IsSplitType(type)) {
      slots_[slot] = {&local, type};
      return slot + 1;
    }
    for (uint32_t i = 0, count = PartCount(module_, type); i < count; ++i)
      slot = DescribeSlots(local, PartType(module_, type, i), slot);
    return slot;
  }

  Id Add(spv::Op opcode, Id type, Words operands) {
    output_->PushBack(module_.NewNode(opcode, type, operands, position_));
    return output_->back().id;
  }

  Id ValueOf(uint32_t slot) {
    return slots_[slot].value != 0 ? slots_[slot].value : Undefined(module_, slots_[slot].type);
  }

  Id Gather(Id type, uint32_t& slot) {
    if (!survey_.IsSplitType(type)) return ValueOf(slot++);
    WordList parts;
    for (uint32_t i = 0, count = PartCount(module_, type); i < count; ++i)
      parts.push_back(Gather(PartType(module_, type, i), slot));
    return Add(spv::OpCompositeConstruct, type, parts);
  }

  void Scatter(Id type, Id value, uint32_t& slot) {
    if (!survey_.IsSplitType(type)) return Set(slot++, value);
    for (uint32_t i = 0, count = PartCount(module_, type); i < count; ++i) {
      const Id part_type = PartType(module_, type, i);
      Scatter(part_type, Add(spv::OpCompositeExtract, part_type, {value, i}), slot);
    }
  }

  Id Load(Part part, Id type) {
    if (!part.is_in_one_slot) return Gather(part.type, part.first_slot);
    Id value = ValueOf(part.first_slot);
    if (!part.path.empty()) {
      WordList operands = {value};
      operands.Append(part.path);
      value = Add(spv::OpCompositeExtract, part.type, operands);
    }
    if (part.dynamic_component == 0) return value;
    return Add(spv::OpVectorExtractDynamic, type, {value, part.dynamic_component});
  }

  void Store(Part part, Id value) {
    uint32_t slot = part.first_slot;
    if (!part.is_in_one_slot) return Scatter(part.type, value, slot);
    // What is stored by parts is split down to its vectors.
    if (part.dynamic_component != 0) {
      value = Add(spv::OpVectorInsertDynamic, slots_[slot].type,
                  {ValueOf(slot), value, part.dynamic_component});
    } else if (!part.path.empty()) {
      value = Add(spv::OpCompositeInsert, slots_[slot].type, {value, ValueOf(slot), part.path[0]});
    }
    Set(slot, value);
  }

  void Set(uint32_t slot, Id value) {
    slots_[slot].value = value;
    if (slots_[slot].local->debug_declare != nullptr) TellDebugger(slot);
  }

  GLSLANG_EXT_NOINLINE void TellDebugger(uint32_t slot) {
    const Local& local = *slots_[slot].local;
    const Node& declare = *local.debug_declare;
    WordList operands = DebugOperands(module_, DebugOp::kValue, declare.operands.subspan(2));
    operands[kDescribedOperand] = slots_[slot].value;
    slot -= local.first_slot;
    for (Id type = local.type; local.is_split && survey_.IsSplitType(type);) {
      const uint32_t part = survey_.PartWithSlot(type, slot);
      operands.push_back(UintConstant(module_, part));
      slot -= survey_.SlotsBefore(type, part);
      type = PartType(module_, type, part);
    }
    output_->PushBack(module_.NewNode(spv::OpExtInst, declare.type, operands,
                                      position_ != 0 ? position_ : declare.position));
  }

  // Gives whether the node is done with.
  GLSLANG_EXT_NOINLINE bool RewriteAccess(const Node& node) {
    const bool is_declare = IsDebug(module_, node, DebugOp::kDeclare);
    const bool is_access = node.opcode == spv::OpLoad || node.opcode == spv::OpStore;
    if (node.opcode == spv::OpVariable || node.opcode == spv::OpAccessChain)
      return survey_.PromotedLocalOf(node.id) != nullptr;
    if (!is_access && !is_declare) return false;
    const Id pointer = node.operands[is_declare ? kDescribedOperand : 0];
    Local* local = survey_.PromotedLocalOf(pointer);
    if (local == nullptr) return false;
    position_ = node.position;
    if (is_declare) {
      local->debug_declare = &node;
      for (uint32_t slot = local->first_slot; slot < local->first_slot + local->slot_count;
           ++slot) {
        if (slots_[slot].value != 0) TellDebugger(slot);
      }
    } else if (node.opcode == spv::OpLoad) {
      module_.Replace(node, Load(survey_.PartOf(pointer, *local), node.type));
    } else {
      Store(survey_.PartOf(pointer, *local), node.operands[1]);
    }
    return true;
  }

  void RewriteRegion(Region& region) {
    NodeList input = region.nodes.Take();
    output_ = &region.nodes;
    TakePhis(region.label);
    while (Node* node = input.PopFront()) {
      if (RewriteAccess(*node)) continue;
      region.nodes.PushBack(*node);
      if (node->opcode == kOpJump) PassSlots(*node);
      if (!node->IsConstruct()) continue;
      RewriteConstruct(*node->construct);
      output_ = &region.nodes;
      TakePhis(node->construct->merge);
    }
  }

  void RewriteConstruct(Construct& construct) {
    const size_t first_saved = saved_.size();
    AddPhis(construct, first_saved);
    const auto restore = [&] {
      for (size_t i = first_saved; i < saved_.size(); ++i)
        slots_[saved_[i].slot].value = saved_[i].value;
    };
    for (Region* region : construct.regions) {
      RewriteRegion(*region);
      restore();
    }
    saved_.resize(first_saved);
  }

  // Saves the slots that the construct stores, and gives them a phi wherever they are live.
  GLSLANG_EXT_NOINLINE void AddPhis(Construct& construct, size_t first_saved) {
    const uint32_t begin_time = survey_.FactsOf(construct.merge).begin_time;
    for (const Id pointer : survey_.StoresIn(construct)) {
      const Local* local = survey_.PromotedLocalOf(pointer);
      // One that starts its life inside is stored there before it is read, in one region.
      if (local == nullptr || local->live_from > begin_time) continue;
      const Part part = survey_.PartOf(pointer, *local);
      const uint32_t count = part.is_in_one_slot ? 1 : survey_.SlotsIn(part.type);
      for (uint32_t slot = part.first_slot; slot < part.first_slot + count; ++slot) {
        if (std::exchange(slots_[slot].seen_in, &construct) != &construct)
          saved_.push_back({slot, slots_[slot].value});
      }
    }
    const std::span stored = std::span(saved_).subspan(first_saved);
    AddPhis(construct.merge, stored);
    if (construct.merge.owner->opcode == kOpIf) return;
    const Region* before = nullptr;
    for (Region* region : construct.regions) {
      const bool is_met = construct.merge.owner->opcode == kOpLoop ||
                          (before != nullptr && before->terminator().JumpsTo(region->label));
      if (is_met) AddPhis(region->label, stored);
      if (region->entry != nullptr) PassSlots(*region->entry);
      before = region;
    }
  }

  void AddPhis(Label& label, std::span<const SavedSlot> stored) {
    VariableSurvey::LabelFacts& facts = survey_.FactsOf(label);
    facts.first_phi = phi_slots_.size();
    for (const SavedSlot& saved : stored) {
      const Slot& slot = slots_[saved.slot];
      if (!VariableSurvey::IsLiveAt(*slot.local, facts.time)) continue;
      module_.NewPhi(label, slot.type, slot.local->variable->marks & kRelaxedMark);
      phi_slots_.push_back(saved.slot);
    }
    facts.phi_count = phi_slots_.size() - facts.first_phi;
  }

  std::span<const uint32_t> PhiSlotsOf(const Label& label) {
    const VariableSurvey::LabelFacts& facts = survey_.FactsOf(label);
    return std::span(phi_slots_).subspan(facts.first_phi, facts.phi_count);
  }

  GLSLANG_EXT_NOINLINE void PassSlots(Node& jump) {
    if (PhiSlotsOf(*jump.target).empty()) return;
    WordList arguments;
    arguments.Append(jump.operands);
    for (const uint32_t slot : PhiSlotsOf(*jump.target)) arguments.push_back(ValueOf(slot));
    module_.Rewrite(jump, kOpJump, arguments);
  }

  void TakePhis(const Label& label) {
    const std::span slots = PhiSlotsOf(label);
    if (!slots.empty()) position_ = label.owner->position;
    Node* const* phi = label.phis.end() - slots.size();
    for (const uint32_t slot : slots) Set(slot, (*phi++)->id);
  }

  IrModule& module_;
  VariableSurvey& survey_;
  std::vector<Slot> slots_;
  std::vector<SavedSlot> saved_;  // For each construct around the node.
  std::vector<uint32_t> phi_slots_;
  NodeList* output_ = nullptr;
  uint32_t position_ = 0;
};

}  // namespace

bool PromoteVariables(IrModule& module, IrFunction& function) {
  VariableSurvey survey(module, function);
  if (survey.finds_any()) Promoter(module, survey).Run(function);
  return survey.finds_any();
}

}  // namespace glslang_ext::spirv
