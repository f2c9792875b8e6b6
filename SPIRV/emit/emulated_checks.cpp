#include <algorithm>
#include <bitset>
#include <numeric>
#include <set>

#include "SPIRV/emit/emulated_heaps.h"

namespace glslang_ext::spirv {
namespace {

bool HasSeveralElements(const Type* array) {
  for (; array->IsArray(); array = array->element) {
    if (array->IsRuntimeArray() || array->length.specialized != nullptr || array->length.value > 1)
      return true;
  }
  return false;
}

class DeclarationChecker {
 public:
  DeclarationChecker(Emitter& e, Diagnostics& diagnostics)
      : e_(e), diagnostics_(diagnostics), slot_(e.options.heap_emulation.slot) {}

  void CheckArray(const Variable& array) {
    CheckKind(array.span, array.ShownName(), array.type);
    const std::optional<uint32_t> stride = ConstantStrideOf(e_.options, array);
    if (!stride || !HasSeveralElements(array.type)) return;
    CheckSlots(array.span, array.descriptor_stride ? "`descriptor_stride`" : "`--heap-stride`",
               array.ShownName(), *stride);
  }

  void CheckBlock(const Variable& block) {
    const Type* type = block.type;
    const HeapStyle style{.is_row_major = type->block->Has(Qualifier::kRowMajor)};
    const HeapFootprint& layout = e_.heap_layouts.Of(type, style);
    const Expr* heap_offset = block.heap_offset;
    const uint64_t start = heap_offset && heap_offset->IsConstant() ? heap_offset->values->bits : 0;
    for (size_t i = 0; i < type->members.size(); ++i) {
      const Member& member = type->members[i];
      if (start + layout.ends[i]->minimum > uint64_t{1} << 32) {
        return diagnostics_.Error(member.span, "limit-exceeded",
                                  "with slots of {} bytes, `{}` ends past the limit of 4 GiB",
                                  slot_, member.name);
      }
      if (!member.type->Contains(kDescriptors)) continue;
      CheckMember(member);
      const uint64_t offset = layout.offsets[i]->minimum;
      if ((start + offset) % slot_ == 0) continue;
      if (offset % slot_ == 0)
        return CheckSlots(heap_offset->span, "`heap_offset`", block.ShownName(), start);
      CheckSlots(member.span, "offset", member.name, start + offset);
    }
    WarnOfOverlaps(type, layout);
  }

 private:
  void CheckKind(Span span, Name name, const Type* type) {
    if (!type->Innermost()->Is(TypeKind::kSubpassInput)) return;
    diagnostics_.Error(span, "cannot-emulate",
                       "`{}` is an input attachment, which an emulated heap cannot hold: give it "
                       "a `binding` and an `input_attachment_index`",
                       name);
  }

  void CheckSlots(Span span, std::string_view what, Name name, uint64_t bytes) {
    if (bytes % slot_ == 0) return;
    diagnostics_.Error(span, "between-slots",
                       "the {} of `{}` is {}, which puts a descriptor between the slots of an "
                       "emulated heap: it must be a multiple of `--heap-slot`, {}",
                       what, name, bytes, slot_);
  }

  // Inside a struct the layout rules keep descriptors on slots, but for `descriptor_size`.
  void CheckMember(const Member& member) {
    CheckKind(member.span, member.name, member.type);
    if (HasSeveralElements(member.type)) {
      CheckSlots(member.span, "`descriptor_size`", member.name,
                 member.qualifiers.Get(Qualifier::kDescriptorSize));
    }
    const Type* inner = member.type->Innermost();
    if (!inner->IsStruct() || !checked_structs_.insert(inner).second) return;
    for (const Member& part : inner->members) {
      if (part.type->Contains(kDescriptors)) CheckMember(part);
    }
  }

  // The checker knew only the smallest conceivable descriptors.
  void WarnOfOverlaps(const Type* block, const HeapFootprint& layout) {
    std::vector<size_t> order(block->members.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](size_t a, size_t b) {
      return layout.offsets[a]->minimum < layout.offsets[b]->minimum;
    });
    for (size_t i = 1; i < order.size(); ++i) {
      if (layout.offsets[order[i]]->minimum >= layout.ends[order[i - 1]]->minimum) continue;
      const Member& member = block->members[order[i]];
      diagnostics_.Warning(member.span, "overlap-in-slots",
                           "with slots of {} bytes, `{}` overlaps `{}`", slot_, member.name,
                           block->members[order[i - 1]].name);
    }
  }

  Emitter& e_;
  Diagnostics& diagnostics_;
  const uint32_t slot_;
  std::set<const Type*> checked_structs_;
};

}  // namespace

bool CheckEmulatedDeclarations(Emitter& e, Diagnostics& diagnostics) {
  DeclarationChecker checker(e, diagnostics);
  for (const Variable* global : e.program.globals) {
    if (!global->IsInHeap()) continue;
    if (global->type->IsArray()) {
      checker.CheckArray(*global);
    } else {
      checker.CheckBlock(*global);
    }
  }
  return !diagnostics.has_errors();
}

bool CheckEmulatedBindings(const Emitter& e, Diagnostics& diagnostics) {
  const HeapEmulation& emulation = e.options.heap_emulation;
  std::bitset<kHeapBindingCount> in_use;
  for (const auto& [key, variable] : e.emulated_variables)
    in_use.set(BindingNumber(emulation.form, variable.binding));
  for (const Variable* global : e.program.globals) {
    const uint32_t binding = global->qualifiers.Get(Qualifier::kBinding);
    if (!global->IsBound() || global->qualifiers.Get(Qualifier::kSet) != emulation.set ||
        binding >= kHeapBindingCount || !in_use[binding])
      continue;
    diagnostics.Error(global->span, "heap-binding-collision",
                      "`{}` has binding {} of set {}, which the emulated heaps use: give it "
                      "another, or move the heaps with `--heap-set`",
                      global->ShownName(), binding, emulation.set);
  }
  return !diagnostics.has_errors();
}

}  // namespace glslang_ext::spirv
