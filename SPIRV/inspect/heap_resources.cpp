#include "SPIRV/inspect/heap_resources.h"

#include <algorithm>
#include <map>

#include "SPIRV/inspect/classify.h"
#include "SPIRV/inspect/heap_fit.h"

namespace glslang_ext::spirv {
namespace {

constexpr size_t kMaxSlots = 1 << 16;

// The member numbers that lead into a view. Array indices are left out.
using MemberPath = std::vector<uint32_t>;

// A type laid over a heap at some offset: a heap block, or a heap array.
struct View {
  HeapKind heap;
  uint32_t order;  // Where its type stands in the module, which tends to be as in the source.
  spv::Id type;    // 0 for a buffer descriptor at an address that has no type.
  Formula offset;

  friend auto operator<=>(const View&, const View&) = default;
};

struct SlotUses {
  std::map<spv::Id, Usage> by_payload;  // Under 0 for all but the data of a buffer.
  std::optional<spv::StorageClass> opened_as;
};
using ViewUses = std::map<MemberPath, SlotUses>;

// A place on the way down from a view to one of its descriptors or pieces of data.
struct Slot {
  spv::Id type;
  std::string name;
  Formula offset;
  std::vector<ArrayDimension> dimensions;
  MemberPath path;
  DeclaredAccess declared;
  MatrixLayout matrices;
};

bool StartsWith(const MemberPath& path, const MemberPath& start) {
  return start.size() <= path.size() && std::equal(start.begin(), start.end(), path.begin());
}

class HeapResourceFinder {
 public:
  explicit HeapResourceFinder(EntryPointContext& context)
      : context_(context), module_(context.module), formulas_(context.formulas) {}

  Result<std::vector<Resource>> Find() {
    RecordPointers();
    for (const Use& use : context_.uses) Record(*use.origin, use.data_type, use.usage);
    for (const auto& [view, uses] : views_) {
      view_ = &view;
      uses_ = &uses;
      Walk({view.type, context_.names.OfHeapView(view.type), view.offset});
      if (slot_count_ <= kMaxSlots && !context_.budget.is_spent()) {
        WarnOfMisfits(context_, view.type, view.offset);
      }
      ++view_count_;
    }
    if (slot_count_ > kMaxSlots) return Failure{"the heap blocks have too many members to list"};
    return std::move(resources_);
  }

 private:
  // A pointer that is made reaches its resource, even if nothing goes through it.
  void RecordPointers() {
    const std::deque<Origin>& all = context_.origins.all();
    std::vector<bool> is_extended(all.size());
    for (const Origin& origin : all) {
      if (origin.parent) is_extended[origin.parent->serial] = true;
    }
    for (const Origin& origin : all) {
      if (!is_extended[origin.serial] && (origin.buffer_data || HasDescriptor(origin.type))) {
        Record(origin, 0, {});
      }
    }
  }

  void Record(const Origin& origin, spv::Id data_type, const Usage& usage) {
    if (origin.heap == HeapKind::kNone) return;
    const Origin* place = origin.buffer_data ? origin.buffer_data->parent : &origin;
    // What is read at a place that has another type, or none, is a view of its own.
    spv::Id own_type = origin.buffer_data ? 0 : data_type;
    const bool is_as_declared = origin.buffer_data
                                    ? module_.Def(place->type).opcode == spv::OpTypeBufferEXT
                                    : place->type && (!data_type || data_type == place->type);
    MemberPath path;
    if (is_as_declared) {
      for (; place->step != Origin::Step::kView && place->parent; place = place->parent) {
        if (place->step == Origin::Step::kMember) path.push_back(place->index);
      }
      std::reverse(path.begin(), path.end());
      own_type = place->type;
    }
    const View view{origin.heap, module_.Def(own_type).index, own_type,
                    context_.values.AddressOf(*place)};
    SlotUses& slot = views_[view][path];
    slot.by_payload[origin.buffer_data ? PayloadOf(origin, data_type) : 0] |= usage;
    if (origin.buffer_data) slot.opened_as = origin.storage;
  }

  void Walk(const Slot& slot) {
    context_.budget.ChargeRow(slot.name.size());
    if (++slot_count_ > kMaxSlots || context_.budget.is_spent()) return;
    const Instruction& type = module_.Def(slot.type);
    const bool is_outermost = slot.type == view_->type;
    if (IsArrayType(type.opcode)) {
      Slot element = slot;
      element.type = type.operand(0);
      element.dimensions.push_back(
          {context_.values.LengthOf(slot.type), context_.values.StrideOf(slot.type)});
      Walk(element);
    } else if (type.opcode == spv::OpTypeStruct && (is_outermost || HasDescriptor(slot.type))) {
      for (uint32_t i = 0; i < type.operands.size(); ++i) Walk(MemberOf(slot, i, is_outermost));
    } else {
      AddResources(slot);
    }
  }

  Slot MemberOf(const Slot& holder, uint32_t index, bool is_outermost) {
    Slot member = holder;
    member.type = module_.Def(holder.type).operand(index);
    member.name = context_.names.OfHeapMember(holder.name, holder.type, index, is_outermost);
    member.offset = formulas_.Add(holder.offset, context_.values.OffsetOf(holder.type, index));
    member.path.push_back(index);
    member.declared = holder.declared.With(module_, holder.type, index);
    member.matrices = MatrixLayout::OfMember(module_, holder.type, index);
    return member;
  }

  // All that is done to the slot, to a part of it, or to a struct around it.
  SlotUses UsesOf(const MemberPath& path) const {
    SlotUses merged;
    const auto merge = [&](const SlotUses& uses) {
      for (const auto& [payload, usage] : uses.by_payload) merged.by_payload[payload] |= usage;
      if (uses.opened_as) merged.opened_as = uses.opened_as;
    };
    for (auto end = path.begin(); end != path.end(); ++end) {
      const auto around = uses_->find({path.begin(), end});
      if (around != uses_->end()) merge(around->second);
    }
    for (auto part = uses_->lower_bound(path);
         part != uses_->end() && StartsWith(part->first, path); ++part) {
      merge(part->second);
    }
    return merged;
  }

  // A buffer descriptor gives one resource for each type that its data is taken for.
  void AddResources(const Slot& slot) {
    SlotUses uses = UsesOf(slot.path);
    const bool is_reached = !uses.by_payload.empty();
    const Usage usage = uses.by_payload[0];
    if (uses.by_payload.size() > 1) uses.by_payload.erase(0);
    for (auto& [payload, payload_usage] : uses.by_payload) {
      Resource resource{.name = slot.name, .is_reached = is_reached, .dimensions = slot.dimensions};
      const std::string view_name = context_.names.OfHeapView(view_->type, payload);
      if (slot.path.empty()) resource.name = view_name;
      resource.heap = {.is_sampler_heap = view_->heap == HeapKind::kSampler,
                       .view = view_count_,
                       .view_name = view_name,
                       .view_offset = view_->offset,
                       .offset = slot.offset};
      Classify(slot, uses.opened_as, payload, payload_usage |= usage, resource);
      context_.budget.Charge(resource);
      if (context_.budget.is_spent()) return;
      resources_.push_back(std::move(resource));
    }
  }

  void Classify(const Slot& slot, std::optional<spv::StorageClass> opened_as, spv::Id payload,
                const Usage& usage, Resource& resource) {
    const Instruction& type = module_.Def(slot.type);
    if (opened_as || type.opcode == spv::OpTypeBufferEXT) {
      const uint32_t storage = opened_as ? static_cast<uint32_t>(*opened_as) : type.operand(0);
      const bool is_uniform =
          storage == spv::StorageClassUniform && !module_.Has(payload, spv::DecorationBufferBlock);
      ClassifyMemory(context_,
                     is_uniform ? ResourceKind::kUniformBuffer : ResourceKind::kStorageBuffer,
                     payload, usage, resource);
    } else if (IsDescriptorType(type.opcode)) {
      ClassifyHandle(context_, slot.type, usage, slot.declared, resource);
    } else {
      ClassifyMemory(context_, ResourceKind::kData, slot.type, {.reads = resource.is_reached},
                     resource, slot.matrices);
      const uint64_t size = resource.data ? resource.data->size_no_padding : 0;
      resource.heap->size = formulas_.Constant(static_cast<uint32_t>(size));
      return;
    }
    resource.heap->size = context_.values.SizeOfDescriptor(type.opcode);
  }

  bool HasDescriptor(spv::Id type) const {
    return context_.origins.types().Has(type, TypeContents::kDescriptor);
  }

  EntryPointContext& context_;
  const Module& module_;
  Formulas& formulas_;
  std::map<View, ViewUses> views_;
  std::vector<Resource> resources_;
  size_t slot_count_ = 0;

  // The view that is being walked, and its number.
  const View* view_ = nullptr;
  const ViewUses* uses_ = nullptr;
  uint32_t view_count_ = 0;
};

}  // namespace

Result<std::vector<Resource>> FindHeapResources(EntryPointContext& context) {
  return HeapResourceFinder(context).Find();
}

}  // namespace glslang_ext::spirv
