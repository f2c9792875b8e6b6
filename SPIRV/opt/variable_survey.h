#pragma once

#include <unordered_map>
#include <vector>

#include "SPIRV/ir/ir_module.h"

namespace glslang_ext::spirv {

// What PromoteVariables must know before it changes anything: which variables can become values,
// and at which labels each needs a phi. A *time* is a node's place in the order of the source.
class VariableSurvey {
 public:
  struct Local {
    Node* variable;
    Id type;
    bool stays_in_memory = false;
    bool is_split = false;  // Into a slot for each scalar or vector in it; else it has one slot.
    uint32_t first_slot = 0;
    uint32_t slot_count = 1;
    uint32_t accesses = 0;
    // An access of an aggregate touches every slot, and a store again at each construct around it.
    uint64_t passes_over_slots = 0;
    uint32_t depth = 0;  // Of `first_store_in`.
    // Its value matters only between these times.
    uint32_t live_from = 0;
    uint32_t live_until = 0;
    // The loop whose next round may read it, if any.
    const Label* read_in_loop = nullptr;
    // The region in which the first access stores all of it, while all others follow that one.
    const Region* first_store_in = nullptr;
    uint32_t declared_at = 0;
    const Node* debug_declare = nullptr;
  };

  // The part of a local that a pointer leads to.
  struct Part {
    uint32_t first_slot;
    Id type;  // Of the vector, if there is a dynamic component.
    bool is_in_one_slot;
    WordList path;             // Further indices, within that slot.
    Id dynamic_component = 0;  // A last one, into a vector.
  };

  // For each label, whose `scratch` is the index.
  struct LabelFacts {
    uint32_t time = 0;
    // Of a merge: the stores in its construct.
    uint32_t first_store = 0;
    uint32_t end_store = 0;
    uint32_t begin_time = 0;
    uint32_t edges = 0;
    bool is_open = false;
    // For the promoter: the slots of the phis that it adds.
    uint32_t first_phi = 0;
    uint32_t phi_count = 0;
  };

  VariableSurvey(IrModule& module, IrFunction& function);

  bool finds_any() const { return slot_count_ != 0; }
  uint32_t slot_count() const { return slot_count_; }
  // Null unless it points into a local that becomes values.
  Local* PromotedLocalOf(Id pointer);
  Part PartOf(Id pointer, const Local& local);
  // The slots that a split value of this type takes.
  uint32_t SlotsIn(Id type);
  uint32_t SlotsBefore(Id type, uint32_t part);
  uint32_t PartWithSlot(Id type, uint32_t slot);
  bool IsSplitType(Id type);

  LabelFacts& FactsOf(const Label& label) { return labels_[label.scratch]; }
  const LabelFacts& FactsOf(const Label& label) const { return labels_[label.scratch]; }
  // The pointers that are stored through in a construct.
  std::span<const Id> StoresIn(const Construct& construct) const;
  static bool IsLiveAt(const Local& local, uint32_t time) {
    return local.live_from < time && time < local.live_until;
  }
  std::span<Local> locals() { return locals_; }

 private:
  struct Pointer {
    const Node* node;
    uint32_t local;
    Id pointee;
    bool is_component = false;  // Of a vector, so that it needs no split.
  };

  const Pointer* FindPointer(Id id);
  void AddLocal(Node& variable);
  void VisitRegion(Region& region);
  void VisitConstruct(Construct& construct, bool is_loop);
  void Visit(Node& node, const Region& region);
  void VisitChain(Node& chain, Pointer base);
  void VisitAccess(const Node& access, const Pointer& pointer, const Region& region);
  LabelFacts& AddLabel(Label& label);
  void LimitPhis(const Construct& construct);
  void AssignSlots();

  IrModule& module_;
  uint32_t time_ = 0;
  uint32_t depth_ = 0;
  uint32_t slot_count_ = 0;
  std::vector<Local> locals_;
  std::vector<Pointer> pointers_;  // A node's `scratch` is its index, if it is here at all.
  std::vector<LabelFacts> labels_;
  std::vector<Id> stores_;
  std::vector<const Label*> open_loops_;
  std::vector<const Construct*> wide_constructs_;
  std::unordered_map<Id, uint32_t> slot_counts_;
  std::unordered_map<Id, std::vector<uint32_t>> member_slots_;
};

}  // namespace glslang_ext::spirv
