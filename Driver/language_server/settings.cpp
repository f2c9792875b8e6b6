#include "Driver/language_server/settings.h"

#include <algorithm>

namespace glslang_ext::lsp {

std::optional<EditorSettings> EditorSettings::Read(JsonView settings,
                                                   std::vector<std::string>& problems) {
  using enum batch::JsonValue::Kind;
  bool is_for_us = settings["glslang-ext"].exists();
  if (is_for_us) settings = settings["glslang-ext"];
  const auto get = [&](const std::string& key, JsonView::Kind kind, const char* wanted,
                       std::initializer_list<JsonView::Kind> item_kinds = {}) {
    const JsonView value = settings[key];
    is_for_us |= value.exists();
    const std::vector<JsonView> items = value.items();
    const auto is_allowed = [&](JsonView item) {
      return std::any_of(item_kinds.begin(), item_kinds.end(),
                         [&](auto it) { return item.Is(it); });
    };
    if (value.Is(kind) && std::all_of(items.begin(), items.end(), is_allowed)) return value;
    // Lua cannot tell an empty list from an empty object.
    const bool is_empty = (value.Is(kList) || value.Is(kObject)) && items.empty();
    if (value.exists() && !value.Is(kNull) && !is_empty)
      problems.push_back("the setting `" + key + "` must be " + wanted);
    return JsonView();
  };

  EditorSettings read;
  read.manifest = get("manifest", kString, "a path").text();
  for (const JsonView macro : get("permutation", kObject, "an object of strings, numbers and nulls",
                                  {kString, kNumber, kNull})
                                  .items()) {
    read.permutation[std::string(macro.key())] =
        macro.Is(kNull) ? std::nullopt : std::optional(std::string(macro.text()));
  }
  for (const JsonView flag : get("flags", kList, "a list of strings", {kString}).items())
    read.flags.emplace_back(flag.text());
  read.dims_skipped_groups = get("dimSkippedGroups", kBoolean, "true or false").text() != "false";
  return is_for_us ? std::optional(read) : std::nullopt;
}

}  // namespace glslang_ext::lsp
