#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "glslang-ext/api/compile.h"

namespace glslang_ext::batch {

struct MacroValue {
  std::optional<std::string> text;  // Nothing leaves the macro undefined.
  std::string preamble;             // The line that defines it so.
};

struct Axis {
  std::string macro;
  std::vector<MacroValue> values;
};

// For each axis, the position of one of its values.
using Choice = std::vector<uint32_t>;

// Some of the values of one axis, by their positions, in order.
struct Subset {
  uint32_t axis;
  std::vector<uint32_t> values;
};

// It excludes a Choice that lies in all of its subsets.
using Exclusion = std::vector<Subset>;

// One source, and the macro combinations to compile it under.
struct ShaderSet {
  std::string place;  // Where it was asked for.
  std::string source;
  std::vector<Axis> axes;
  std::vector<Exclusion> exclusions;
  std::string output;  // A name with `{MACRO}` fields; empty for the default.

  std::vector<std::string> flags;
  // What `flags` come to.
  std::map<std::string, std::string> own_macros;  // Those that the entry's own flags define.
  Stage stage = Stage::kVertex;
  CompileOptions options;
  std::vector<std::string> include_folders;  // Which `options.include` searches.
  std::function<std::string(std::span<const uint32_t>)> encode;  // A module as its file's bytes.
  bool is_c_header = false;                                      // What `encode` gives.
  bool is_text = false;                                          // Likewise.
};

}  // namespace glslang_ext::batch
