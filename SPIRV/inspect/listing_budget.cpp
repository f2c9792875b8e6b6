#include "SPIRV/inspect/listing_budget.h"

namespace glslang_ext::spirv {
namespace {

constexpr uint64_t kBytesPerRow = 256;
constexpr uint64_t kIndentationPerLevel = 32;
constexpr uint64_t kBytesPerTerm = 16;

}  // namespace

Failure ListingBudget::PassedLimit() {
  return {"the listing would pass the limit of " + std::to_string(kMaxMebibytes) + " MiB"};
}

void ListingBudget::ChargeRow(uint64_t text_bytes, uint32_t depth) {
  bytes_ += kBytesPerRow + text_bytes + depth * kIndentationPerLevel;
}

void ListingBudget::Charge(const Resource& resource) {
  ChargeRow(resource.name.size() + resource.type.size());
  if (resource.heap) {
    Charge(resource.heap->offset);
    Charge(resource.heap->view_offset);
  }
  for (const ArrayDimension& dimension : resource.dimensions) {
    Charge(dimension.stride);
    if (dimension.length) Charge(*dimension.length);
  }
  if (resource.data) Charge(*resource.data, 0);
}

void ListingBudget::Charge(const EntryPoint& entry_point) {
  for (const SpecConstant& it : entry_point.spec_constants) ChargeRow(it.name.size());
  for (const UnreachedVariable& it : entry_point.unreached) ChargeRow(it.name.size());
  for (const auto* list : {&entry_point.inputs, &entry_point.outputs}) {
    for (const StageVariable& it : *list) ChargeRow(it.name.size() + it.type.size());
  }
}

void ListingBudget::Charge(Formula formula) {
  const auto is_long = [&](Formula part) { return formulas_.IsLong(part); };
  for (std::vector<Formula> pending{formula}; !pending.empty() && !is_spent();) {
    const Formula whole = pending.back();
    pending.pop_back();
    for (const Formula part : formulas_.PartsOf(whole, is_long)) {
      if (part != whole && is_long(part)) {
        if (shared_parts_.insert(part).second) pending.push_back(part);
        continue;
      }
      const Formulas::Node& node = formulas_[part];
      bytes_ += kBytesPerTerm * (1 + node.operands.size());
      if (node.kind == Formulas::Node::Kind::kSymbol)
        bytes_ += formulas_.SymbolOf(node).name.size();
    }
  }
}

void ListingBudget::Charge(const DataType& type, uint32_t depth) {
  if (type.is_array()) {
    ChargeRow(0, depth);
    return Charge(*type.element, depth);
  }
  for (const DataMember& member : type.members) {
    if (is_spent()) return;
    ChargeRow(member.name.size() + member.type->name.size(), depth);
    Charge(*member.type, depth + 1);
  }
}

}  // namespace glslang_ext::spirv
