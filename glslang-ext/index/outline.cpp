#include <algorithm>
#include <set>

#include "glslang-ext/index/spellings.h"

namespace glslang_ext::indexing {
namespace {

std::optional<OutlineEntry> EntryOf(NameRecord& record, const Entity& entity,
                                    const std::string& file) {
  const FileRange name_range = record.shader().RangeOf(record.SpanOf(entity.token));
  if (name_range.file != file) return std::nullopt;
  const std::string declaration = SpellDeclaration(record, entity);
  OutlineEntry entry{entity.name ? std::string(entity.name.text()) : declaration, entity.kind,
                     entity.kind == NameKind::kFunction ? declaration : SpellType(record, entity),
                     record.RangeOf(entity).value_or(name_range), name_range};
  if (entry.name.empty()) return std::nullopt;
  for (const Entity& member : record.MembersOf(entity)) {
    std::optional<OutlineEntry> inner = EntryOf(record, member, file);
    if (inner && entry.range.Contains(inner->range)) entry.members.push_back(std::move(*inner));
  }
  return entry;
}

}  // namespace

std::vector<OutlineEntry> OutlineOf(const ShaderIndex& index, const std::string& file) {
  NameRecord& record = index.record();
  std::vector<OutlineEntry> outline;
  std::set<std::pair<uint32_t, std::string>> listed;  // The file may be read several times.
  const auto add = [&](OutlineEntry entry) {
    if (listed.emplace(entry.name_range.begin, entry.name).second)
      outline.push_back(std::move(entry));
  };
  for (const Entity& entity : record.entities()) {
    if (entity.parent != kAbsent) continue;
    if (std::optional<OutlineEntry> entry = EntryOf(record, entity, file)) add(std::move(*entry));
  }
  for (const MacroChange& change : record.shader().macro_changes()) {
    const FileRange range = record.shader().RangeOf(change.span);
    if (change.macro != nullptr && range.file == file)
      add({std::string(change.name.text()), NameKind::kMacro, "", range, range});
  }
  std::stable_sort(outline.begin(), outline.end(), [](const auto& a, const auto& b) {
    return a.name_range.begin < b.name_range.begin;
  });
  return outline;
}

}  // namespace glslang_ext::indexing
