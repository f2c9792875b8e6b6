#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "Driver/language_server/json_values.h"

namespace glslang_ext::lsp {

struct EditorSettings {
  // They may lie under the key "glslang-ext". One of the wrong type adds to `problems`. Gives
  // nothing if none is ours: clients also send empty settings, and those of other servers.
  static std::optional<EditorSettings> Read(JsonView settings, std::vector<std::string>& problems);

  std::string manifest;  // Empty for the default, which need not exist.
  // Values of macros; nothing stands for undefined.
  std::map<std::string, std::optional<std::string>> permutation;
  std::vector<std::string> flags;
  bool dims_skipped_groups = true;
};

}  // namespace glslang_ext::lsp
