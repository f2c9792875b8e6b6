#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "glslang-ext/api/compile.h"

namespace glslang_ext {

// Added to the binding of each resource of a kind. One for the resource's set wins over one for
// all.
struct BindingShift {
  ResourceClass kind;
  uint32_t amount = 0;
  std::optional<uint32_t> set;
};

struct BindingShifts {
  std::span<const BindingShift> shifts;
  std::optional<uint32_t> default_set;  // Of the resources that state none.
};

// Replaces a default. It is named as in glslang's `.conf` files: "MaxComputeWorkGroupSizeX".
struct ResourceLimit {
  std::string_view name;
  int value = 0;
};

struct LanguageOptions {
  Stage stage = Stage::kVertex;
  Target target;
  bool auto_map_bindings = false;
  bool auto_map_locations = false;
  std::string_view source_entry_point = "main";
  BindingShifts binding_shifts;
  std::span<const ResourceLimit> limits;
  std::optional<uint32_t> emulated_heap_set;  // Automatic bindings keep clear of the heaps' own.
};

}  // namespace glslang_ext
