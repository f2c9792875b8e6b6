#include "SPIRV/inspect/heap_fit.h"

#include <algorithm>
#include <string>

namespace glslang_ext::spirv {
namespace {

using std::to_string;

// The size of what ends in a runtime array. No sum or product that it is cut down from overflows.
constexpr uint64_t kUnbounded = UINT32_MAX;

// Where something lies. A number is absent or left out if it depends on a size that was not given.
struct Position {
  std::string name;
  std::optional<uint64_t> offset;  // Of the first element.
  std::vector<uint32_t> strides;   // Of the arrays around it.
  MatrixLayout matrices;
};

// The bytes of a member, within its struct.
struct Extent {
  uint64_t start;
  uint64_t end;
  std::string name;
};

std::string Quoted(const std::string& name) { return '`' + Printable(name) + '`'; }

class FitChecker {
 public:
  FitChecker(EntryPointContext& context, spv::Id view_type)
      : context_(context), module_(context.module), view_type_(view_type) {}

  // Returns the bytes from its start to the end of its last member or element, as far as is known.
  uint64_t Check(spv::Id id, const Position& position) {
    const Instruction& type = module_.Def(id);
    if (IsArrayType(type.opcode)) return CheckArray(type, position);
    if (type.opcode == spv::OpTypeStruct &&
        (id == view_type_ || context_.origins.types().Has(id, TypeContents::kDescriptor))) {
      return CheckStruct(type, position);
    }
    if (IsDescriptorType(type.opcode)) {
      const uint32_t size = ValueOf(context_.values.SizeOfDescriptor(type.opcode)).value_or(0);
      // A device's alignment is a power of two that divides the size.
      CheckAlignment(position, size & (0 - size));
      return size;
    }
    CheckAlignment(position, context_.types.ScalarAlignmentOf(id));
    return std::min(context_.types.Of(id, position.matrices)->size_no_padding, kUnbounded);
  }

 private:
  uint64_t CheckArray(const Instruction& array, Position position) {
    const std::optional<Formula> count = context_.values.LengthOf(array.result);
    const uint64_t length = count ? ValueOf(*count).value_or(1) : kUnbounded;
    const std::optional<uint32_t> stride = ValueOf(context_.values.StrideOf(array.result));
    if (!stride || length <= 1) return Check(array.operand(0), position);

    position.strides.push_back(*stride);
    const uint64_t element_size = Check(array.operand(0), position);
    if (element_size > *stride) {
      Warn("overlapping-heap-members", "the elements of " + Quoted(position.name) +
                                           " overlap: each takes " + to_string(element_size) +
                                           " bytes, and their stride is " + to_string(*stride));
    }
    return std::min((length - 1) * *stride + element_size, kUnbounded);
  }

  uint64_t CheckStruct(const Instruction& type, const Position& position) {
    const spv::Id id = type.result;
    std::vector<Extent> extents;
    for (uint32_t i = 0; i < type.operands.size(); ++i) {
      const std::optional<uint32_t> start = ValueOf(context_.values.OffsetOf(id, i));
      Position member{context_.names.OfHeapMember(position.name, id, i, id == view_type_),
                      std::nullopt, position.strides, MatrixLayout::OfMember(module_, id, i)};
      if (start && position.offset) member.offset = *position.offset + *start;
      const uint64_t size = Check(type.operand(i), member);
      // What has an unknown size still takes a byte.
      if (start) extents.push_back({*start, *start + std::max<uint64_t>(size, 1), member.name});
    }
    return std::min(CheckOverlaps(std::move(extents), position.offset.value_or(0)), kUnbounded);
  }

  // Returns the last end.
  uint64_t CheckOverlaps(std::vector<Extent> extents, uint64_t base) {
    std::stable_sort(extents.begin(), extents.end(),
                     [](const Extent& a, const Extent& b) { return a.start < b.start; });
    const Extent* furthest = nullptr;
    for (const Extent& extent : extents) {
      if (furthest && extent.start < furthest->end) {
        Warn("overlapping-heap-members",
             Quoted(extent.name) + " at offset " + to_string(base + extent.start) + " overlaps " +
                 Quoted(furthest->name) + ", which " +
                 (furthest->end >= kUnbounded ? "has no end"
                                              : "ends at " + to_string(base + furthest->end)));
      }
      if (!furthest || extent.end > furthest->end) furthest = &extent;
    }
    return furthest ? furthest->end : 0;
  }

  void CheckAlignment(const Position& position, uint32_t alignment) {
    const auto warn_if_odd = [&](const char* what, uint64_t bytes) {
      if (alignment == 0 || bytes % alignment == 0) return;
      Warn("misaligned-heap-member", Quoted(position.name) + " is misaligned: its " + what + ", " +
                                         to_string(bytes) + ", is not a multiple of " +
                                         to_string(alignment));
    };
    warn_if_odd("offset", position.offset.value_or(0));
    for (const uint32_t stride : position.strides) warn_if_odd("stride", stride);
  }

  std::optional<uint32_t> ValueOf(Formula formula) const {
    return context_.formulas.EvaluateByDefault(formula);
  }

  void Warn(const char* name, std::string message) {
    context_.budget.ChargeRow(message.size());
    if (context_.budget.is_spent()) return;
    context_.warnings.push_back({Severity::kWarning, name, std::move(message)});
  }

  EntryPointContext& context_;
  const Module& module_;
  const spv::Id view_type_;
};

}  // namespace

void WarnOfMisfits(EntryPointContext& context, spv::Id view_type, Formula view_offset) {
  const DescriptorSizes& sizes = context.sizes;
  if (view_type == 0 || !(sizes.buffer || sizes.image || sizes.sampler || sizes.tensor)) return;
  // A run-time `heap_offset` is the host's to align, so offsets then count from it.
  const uint32_t start = context.formulas.EvaluateByDefault(view_offset).value_or(0);
  FitChecker(context, view_type).Check(view_type, {context.names.OfHeapView(view_type), start});
}

}  // namespace glslang_ext::spirv
