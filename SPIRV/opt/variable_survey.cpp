#include "SPIRV/opt/variable_survey.h"

#include <unordered_set>

#include "SPIRV/ir/constants.h"
#include "SPIRV/ir/debug_nodes.h"
#include "SPIRV/ir/types.h"
#include "SPIRV/opt/passes.h"

namespace glslang_ext::spirv {
namespace {

// Promotion may make this many nodes and arguments for each that it starts from, and then some.
constexpr uint64_t kGrowthFactor = 32;
constexpr uint64_t kFreeGrowth = 1024;  // For one variable or construct.
constexpr uint64_t kFreeGrowthOfAllVariables = 1 << 14;

}  // namespace

VariableSurvey::VariableSurvey(IrModule& module, IrFunction& function) : module_(module) {
  for (Node* variable : function.private_variables) AddLocal(*variable);
  ++time_;
  AddLabel(function.body.label);
  VisitRegion(function.body);
  Budget free_growth(kFreeGrowthOfAllVariables);
  for (Local& local : locals_) {
    if (local.read_in_loop != nullptr)
      local.live_until = std::max(local.live_until, FactsOf(*local.read_in_loop).time);
    if (local.is_split) local.slot_count = SlotsIn(local.type);
    const uint64_t growth = uint64_t{local.slot_count} * (1 + local.passes_over_slots);
    const uint64_t excess = growth - std::min(growth, kGrowthFactor * local.accesses);
    local.stays_in_memory =
        local.stays_in_memory || excess > kFreeGrowth || !free_growth.Take(excess);
  }
  for (const Construct* construct : wide_constructs_) LimitPhis(*construct);
  AssignSlots();
}

const VariableSurvey::Pointer* VariableSurvey::FindPointer(Id id) {
  const Node& node = module_.Def(id);
  const bool is_known = node.scratch < pointers_.size() && pointers_[node.scratch].node == &node;
  return is_known ? &pointers_[node.scratch] : nullptr;
}

VariableSurvey::Local* VariableSurvey::PromotedLocalOf(Id pointer) {
  const Pointer* known = FindPointer(pointer);
  return known != nullptr && !locals_[known->local].stays_in_memory ? &locals_[known->local]
                                                                    : nullptr;
}

void VariableSurvey::AddLocal(Node& variable) {
  const Id type = PointeeType(module_, variable);
  variable.scratch = pointers_.size();
  pointers_.push_back({&variable, static_cast<uint32_t>(locals_.size()), type});
  locals_.push_back(
      {.variable = &variable, .type = type, .live_from = time_, .declared_at = time_});
}

VariableSurvey::LabelFacts& VariableSurvey::AddLabel(Label& label) {
  label.scratch = labels_.size();
  return labels_.emplace_back();
}

void VariableSurvey::VisitRegion(Region& region) {
  labels_[region.label.scratch].time = ++time_;
  labels_[region.label.scratch].is_open = true;
  for (Node& node : region.nodes) {
    ++time_;
    Visit(node, region);
    if (node.IsConstruct()) VisitConstruct(*node.construct, node.opcode == kOpLoop);
  }
  labels_[region.label.scratch].is_open = false;
}

void VariableSurvey::VisitConstruct(Construct& construct, bool is_loop) {
  AddLabel(construct.merge) = {.first_store = static_cast<uint32_t>(stores_.size()),
                               .begin_time = time_,
                               .edges = static_cast<uint32_t>(construct.regions.size())};
  for (Region* region : construct.regions) AddLabel(region->label);
  if (is_loop) open_loops_.push_back(&construct.merge);
  ++depth_;
  for (Region* region : construct.regions) VisitRegion(*region);
  --depth_;
  if (is_loop) open_loops_.pop_back();
  LabelFacts& merge = labels_[construct.merge.scratch];
  merge.time = ++time_;
  merge.end_store = stores_.size();
  if (merge.edges > kGrowthFactor) wide_constructs_.push_back(&construct);
}

void VariableSurvey::Visit(Node& node, const Region& region) {
  switch (node.opcode) {
    case spv::OpVariable: return AddLocal(node);
    case spv::OpAccessChain:
      if (const Pointer* base = FindPointer(node.operands[0])) VisitChain(node, *base);
      return;
    case spv::OpLoad:
    case spv::OpStore:
      if (const Pointer* pointer = FindPointer(node.operands[0]))
        VisitAccess(node, *pointer, region);
      return;
    case kOpJump: ++labels_[node.target->owner->construct->merge.scratch].edges; return;
    default:
      if (IsDebug(module_, node)) return;
      node.ForEachId([this](Id id) {
        if (const Pointer* pointer = FindPointer(id))
          locals_[pointer->local].stays_in_memory = true;
      });
  }
}

void VariableSurvey::VisitChain(Node& chain, Pointer base) {
  Local& local = locals_[base.local];
  for (const Id index : chain.operands.subspan(1)) {
    if (local.stays_in_memory) break;
    const bool is_vector = module_.Def(base.pointee).opcode == spv::OpTypeVector;
    const std::optional<uint64_t> part = IndexValue(module_, index);
    local.stays_in_memory = !is_vector && (!part || *part >= PartCount(module_, base.pointee));
    if (local.stays_in_memory) break;
    base.is_component = is_vector && base.pointee == local.type;
    base.pointee = PartType(module_, base.pointee, part.value_or(0));
  }
  base.node = &chain;
  chain.scratch = pointers_.size();
  pointers_.push_back(base);
}

void VariableSurvey::VisitAccess(const Node& access, const Pointer& pointer, const Region& region) {
  Local& local = locals_[pointer.local];
  const bool is_store = access.opcode == spv::OpStore;
  local.stays_in_memory |= access.operands.size() > (is_store ? 2 : 1);  // It is volatile.
  if (local.stays_in_memory) return;
  const bool is_whole = pointer.node == local.variable;
  if (is_store) stores_.push_back(access.operands[0]);
  local.is_split |= is_store && !is_whole && !pointer.is_component;
  if (IsSplitType(pointer.pointee))
    local.passes_over_slots += is_store ? 1 + depth_ - std::min(depth_, local.depth) : 1;

  if (local.accesses++ == 0 && is_store && is_whole) {
    local.first_store_in = &region;
    local.depth = depth_;
    local.passes_over_slots = std::min(local.passes_over_slots, uint64_t{1});
    local.live_from = time_;
  } else if (local.first_store_in != nullptr && !FactsOf(local.first_store_in->label).is_open) {
    local.first_store_in = nullptr;
    local.passes_over_slots += uint64_t{local.accesses} * std::exchange(local.depth, 0);
    local.live_from = local.declared_at;
  }
  if (is_store && is_whole) return;
  local.live_until = time_;
  const auto loop = std::partition_point(open_loops_.begin(), open_loops_.end(), [&](auto* merge) {
    return FactsOf(*merge).begin_time < local.live_from;
  });
  if (loop != open_loops_.end()) local.read_in_loop = *loop;
}

// Each jump passes each slot that its construct stores, which for a wide switch is quadratic.
void VariableSurvey::LimitPhis(const Construct& construct) {
  const LabelFacts& merge = FactsOf(construct.merge);
  std::unordered_set<Local*> stored;
  uint64_t slots = 0;
  for (const Id pointer : StoresIn(construct)) {
    Local* local = PromotedLocalOf(pointer);
    const bool is_inner = local == nullptr || local->live_from > merge.begin_time;
    if (!is_inner && stored.insert(local).second) slots += local->slot_count;
  }
  if (slots * merge.edges <= kFreeGrowth + kGrowthFactor * (merge.time - merge.begin_time)) return;
  for (Local* local : stored) local->stays_in_memory = true;
}

void VariableSurvey::AssignSlots() {
  for (Local& local : locals_) {
    if (local.stays_in_memory) continue;
    local.first_slot = slot_count_;
    slot_count_ += local.slot_count;
  }
}

std::span<const Id> VariableSurvey::StoresIn(const Construct& construct) const {
  const LabelFacts& merge = FactsOf(construct.merge);
  return std::span(stores_).subspan(merge.first_store, merge.end_store - merge.first_store);
}

bool VariableSurvey::IsSplitType(Id type) {
  const spv::Op opcode = module_.Def(type).opcode;
  return opcode != spv::OpTypeVector && PartCount(module_, type) != 0;
}

uint32_t VariableSurvey::SlotsIn(Id type) {
  if (!IsSplitType(type)) return 1;
  if (const auto known = slot_counts_.find(type); known != slot_counts_.end()) return known->second;
  const Node& aggregate = module_.Def(type);
  uint64_t count = 0;
  if (aggregate.opcode == spv::OpTypeStruct) {
    for (const Id member : aggregate.operands) count += SlotsIn(member);
  } else {
    count = uint64_t{PartCount(module_, type)} * SlotsIn(aggregate.operands[0]);
  }
  return slot_counts_[type] = std::min<uint64_t>(count, INT32_MAX);
}

uint32_t VariableSurvey::SlotsBefore(Id type, uint32_t part) {
  const Node& aggregate = module_.Def(type);
  if (aggregate.opcode != spv::OpTypeStruct) return part * SlotsIn(aggregate.operands[0]);
  std::vector<uint32_t>& offsets = member_slots_[type];
  if (offsets.empty()) {
    offsets = {0};
    for (const Id member : aggregate.operands) offsets.push_back(offsets.back() + SlotsIn(member));
  }
  return offsets[part];
}

uint32_t VariableSurvey::PartWithSlot(Id type, uint32_t slot) {
  const Node& aggregate = module_.Def(type);
  if (aggregate.opcode != spv::OpTypeStruct) return slot / SlotsIn(aggregate.operands[0]);
  SlotsBefore(type, 0);
  const std::vector<uint32_t>& offsets = member_slots_[type];
  return std::upper_bound(offsets.begin(), offsets.end(), slot) - offsets.begin() - 1;
}

VariableSurvey::Part VariableSurvey::PartOf(Id pointer, const Local& local) {
  const Node& node = module_.Def(pointer);
  if (&node == local.variable) return {local.first_slot, local.type, !local.is_split};
  Part part = PartOf(node.operands[0], local);
  for (const Id index : node.operands.subspan(1)) {
    const std::optional<uint64_t> value = IndexValue(module_, index);
    if (!value || *value >= PartCount(module_, part.type)) {
      part.dynamic_component = index;
      break;
    }
    if (part.is_in_one_slot) {
      part.path.push_back(*value);
    } else {
      part.first_slot += SlotsBefore(part.type, *value);
    }
    part.type = PartType(module_, part.type, *value);
    part.is_in_one_slot |= !IsSplitType(part.type);
  }
  return part;
}

}  // namespace glslang_ext::spirv
