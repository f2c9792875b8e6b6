#include "Driver/reflection/heap_map.h"

#include <algorithm>
#include <map>
#include <set>

#include "Driver/reflection/table.h"

namespace glslang_ext {
namespace {

using spirv::Formula;
using spirv::FormulaSymbol;

constexpr spirv::DescriptorSizes kExampleSizes{
    .buffer = 16, .image = 64, .sampler = 32, .tensor = 64};
constexpr uint64_t kUnbounded = UINT64_MAX;

// The bytes from a resource's first element to its last.
struct Extent {
  const spirv::Resource* resource;
  uint64_t start;
  uint64_t end;
  uint64_t first_end;  // Of the first element.
  std::string note;
  uint64_t furthest_end = 0;  // Of this one and those before it in its view.
};

// A heap array, or the members of a heap block in the order of their offsets.
using View = std::vector<Extent>;

bool Overlap(const View& view, const Extent& extent) {
  const auto later = std::partition_point(view.begin(), view.end(),
                                          [&](const Extent& it) { return it.start < extent.end; });
  return later != view.begin() && extent.start < std::prev(later)->furthest_end;
}

// The views whose places are known relative to each other.
class HeapMap {
 public:
  // With `is_relative`, offsets count from the views' common run-time `heap_offset`.
  HeapMap(const spirv::Formulas& formulas, bool is_relative)
      : formulas_(formulas), is_relative_(is_relative) {}

  void Add(const spirv::Resource& resource) {
    const spirv::HeapPlace& place = *resource.heap;
    const uint32_t size = ValueOf(place.size);
    Extent extent{&resource,
                  ValueOf(place.offset) - (is_relative_ ? ValueOf(place.view_offset) : 0)};
    extent.first_end = extent.end = extent.start + size;
    for (const spirv::ArrayDimension& dimension : resource.dimensions) {
      const uint64_t stride = ValueOf(dimension.stride);
      const uint64_t span =
          dimension.length ? (std::max(ValueOf(*dimension.length), 1u) - 1) * stride : kUnbounded;
      extent.end += std::min(span, kUnbounded - extent.end);
      extent.note = std::to_string(size) + " bytes " +
                    (stride == size ? "each" : "of every " + std::to_string(stride));
    }
    views_[place.view].push_back(std::move(extent));
  }

  std::string Write(const std::string& title) {
    std::vector<View> views;
    for (auto& [number, view] : views_) {
      std::stable_sort(view.begin(), view.end(),
                       [](const Extent& a, const Extent& b) { return a.start < b.start; });
      uint64_t end = 0;
      for (Extent& extent : view) extent.furthest_end = end = std::max(end, extent.end);
      views.push_back(view);
    }
    std::stable_sort(views.begin(), views.end(),
                     [](const View& a, const View& b) { return a[0].start < b[0].start; });

    Table table({"START", "END", "CONTENTS", "NOTE"});
    for (const View& view : views) AddRows(view, views, table);
    const std::string assumed = JoinWithCommas({assumptions_.begin(), assumptions_.end()});
    return table.Write(assumed.empty() ? title : title + ", supposing " + assumed);
  }

 private:
  static void AddRows(const View& view, const std::vector<View>& all, Table& table) {
    uint64_t covered = view[0].start;
    const auto add_padding = [&](uint64_t start, uint64_t end, const char* where) {
      if (start >= end) return;
      table.Add({std::to_string(start), std::to_string(end), "(padding)",
                 std::to_string(end - start) + " bytes" + where});
    };
    const Extent* previous = nullptr;
    for (const Extent& extent : view) {
      add_padding(covered, extent.start, "");
      // The members of an array of structs take turns.
      if (extent.start < covered && previous && previous->resource->dimensions.size() == 1) {
        add_padding(previous->first_end, extent.start, " in each element");
      }
      covered = std::max(covered, extent.end);
      previous = &extent;

      std::vector<std::string> overlapped;
      for (const View& other : all) {
        if (&other != &view && Overlap(other, extent)) {
          overlapped.push_back(other[0].resource->heap->view_name);
        }
      }
      std::string note = extent.note;
      if (!overlapped.empty()) {
        note += (note.empty() ? "overlaps " : "; overlaps ") + JoinWithCommas(overlapped);
      }
      table.Add({std::to_string(extent.start),
                 extent.end == kUnbounded ? "..." : std::to_string(extent.end),
                 extent.resource->name, note});
    }
  }

  uint32_t ValueOf(Formula formula) {
    const auto suppose = [&](const FormulaSymbol& symbol) -> std::optional<uint32_t> {
      if (symbol.kind == FormulaSymbol::Kind::kRunTime) return 0;
      const std::optional<uint32_t> value =
          symbol.kind == FormulaSymbol::Kind::kSpecConstant
              ? symbol.default_value
              : kExampleSizes.*spirv::FindDescriptorSize(symbol.name)->field;
      assumptions_.insert(symbol.name + "=" + std::to_string(*value));
      return value;
    };
    return formulas_.Evaluate(formula, suppose, known_).value_or(0);
  }

  const spirv::Formulas& formulas_;
  const bool is_relative_;
  std::map<uint32_t, View> views_;
  std::set<std::string> assumptions_;
  spirv::Formulas::KnownValues known_;
};

}  // namespace

std::string WriteHeapMaps(const spirv::Reflection& reflection,
                          const spirv::EntryPoint& entry_point) {
  const spirv::Formulas& formulas = reflection.formulas;
  std::map<std::string, HeapMap> maps_by_title;
  std::map<uint32_t, HeapMap*> maps_by_view;
  for (const spirv::Resource& resource : entry_point.resources) {
    if (!resource.heap) continue;
    HeapMap*& map = maps_by_view[resource.heap->view];
    if (map) {
      map->Add(resource);
      continue;
    }
    const std::vector<const FormulaSymbol*> symbols =
        formulas.SymbolsOf(resource.heap->view_offset);
    const bool is_relative = std::any_of(
        symbols.begin(), symbols.end(),
        [](const FormulaSymbol* symbol) { return symbol->kind == FormulaSymbol::Kind::kRunTime; });
    std::string title =
        resource.heap->is_sampler_heap ? "Map of the sampler heap" : "Map of the resource heap";
    if (is_relative) title += " from " + reflection.TextOf(resource.heap->view_offset);
    map = &maps_by_title.try_emplace(title, formulas, is_relative).first->second;
    map->Add(resource);
  }
  std::string text;
  for (auto& [title, map] : maps_by_title) text += map.Write(title);
  return text;
}

}  // namespace glslang_ext
