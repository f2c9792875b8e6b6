#include "Driver/batch/pack_listing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <vector>

#include "Driver/batch/digest.h"
#include "Driver/batch/json.h"
#include "Driver/reflection/table.h"
#include "glslang-ext/api/pack.h"

namespace glslang_ext::batch {
namespace {

using Text = std::string_view;

static_assert(kPackStart == GLSLANG_EXT_PACK_MAGIC);

struct Entry {
  Text key;
  Text module;

  Text source() const { return key.substr(0, key.find('\0')); }
  std::vector<Text> macros() const {
    std::vector<Text> all;
    for (Text rest = key.substr(source().size() + 1); !rest.empty();) {
      all.push_back(rest.substr(0, rest.find('\0')));
      rest.remove_prefix(all.back().size() + 1);
    }
    return all;
  }
};

std::optional<Failure> CheckHeader(Text pack) {
  if (pack.size() < kGlslangExtPackHeaderBytes) return Failure{"the pack is truncated"};
  const auto* bytes = reinterpret_cast<const unsigned char*>(pack.data());
  if (const uint64_t version = GlslangExtPackRead32(bytes + 8); version != kGlslangExtPackVersion) {
    return Failure{fmt::format("this pack is of version {}, and this glslang-ext reads version {}",
                               version, int{kGlslangExtPackVersion})};
  }
  const bool is_sound = GlslangExtPackRead64(bytes + 24) == GlslangExtPackHash(0, bytes, 24);
  if (const uint64_t size = GlslangExtPackRead64(bytes + 16); is_sound && size > pack.size())
    return Failure{
        fmt::format("the pack is truncated: it has {} of its {} bytes", pack.size(), size)};
  if (is_sound && GlslangExtPackRead32(bytes + 12) == GlslangExtPackCount(bytes, pack.size()))
    return std::nullopt;
  return Failure{"the pack's header is damaged"};
}

Result<std::vector<Entry>> ReadEntries(Text pack) {
  if (auto failure = CheckHeader(pack)) return *failure;
  std::vector<Entry> entries;
  for (size_t i = 0, count = GlslangExtPackCount(pack.data(), pack.size()); i < count; ++i) {
    const char* key = nullptr;
    size_t key_size = 0;
    size_t word_count = 0;
    const uint32_t* words =
        GlslangExtPackAt(pack.data(), pack.size(), i, &key, &key_size, &word_count);
    if (!words) return Failure{fmt::format("entry {} of the pack, or its module, is damaged", i)};
    entries.push_back(
        {{key, key_size}, {reinterpret_cast<const char*>(words), word_count * sizeof(uint32_t)}});
  }
  std::stable_sort(entries.begin(), entries.end(),
                   [](const Entry& a, const Entry& b) { return a.key < b.key; });
  return entries;
}

std::string EntryAsJson(const Entry& entry, size_t offset) {
  std::vector<std::string> macros;
  for (const Text macro : entry.macros()) {
    const Text name = macro.substr(0, macro.find('='));
    const Text value = macro.substr(std::min(name.size() + 1, macro.size()));
    macros.push_back(QuoteJson(name) + ": " + QuoteJson(value));
  }
  return fmt::format(
      R"(    {{"source": {}, "macros": {{{}}}, "offset": {}, "size": {}, "hash": "{}"}})",
      QuoteJson(entry.source()), fmt::join(macros, ", "), offset, entry.module.size(),
      DigestOf(entry.module).Hex());
}

}  // namespace

Result<std::string> ListPack(Text pack, bool as_json) {
  const Result<std::vector<Entry>> entries = ReadEntries(pack);
  if (!entries) return entries.failure();
  std::map<size_t, size_t> sizes;  // Of the modules, by their offsets.
  std::vector<std::string> rows;
  Table table({"OFFSET", "BYTES", "SOURCE", "MACROS"});
  for (const Entry& entry : *entries) {
    const size_t offset = entry.module.data() - pack.data();
    sizes[offset] = entry.module.size();
    if (as_json) {
      rows.push_back(EntryAsJson(entry, offset));
    } else {
      table.Add({std::to_string(offset), std::to_string(entry.module.size()),
                 std::string(entry.source()), fmt::format("{}", fmt::join(entry.macros(), ", "))});
    }
  }
  if (as_json) {
    return fmt::format(
        "{{\n  \"version\": 1,\n  \"pack_version\": {},\n  \"size\": {},\n  \"module_count\": {},\n"
        "  \"entries\": [\n{}\n  ]\n}}\n",
        int{kGlslangExtPackVersion}, pack.size(), sizes.size(), fmt::join(rows, ",\n"));
  }
  return fmt::format("Pack, version {}\n  Bytes: {}\n  Entries: {}\n  Distinct modules: {}\n{}",
                     int{kGlslangExtPackVersion}, pack.size(), entries->size(), sizes.size(),
                     table.Write("Entries"));
}

}  // namespace glslang_ext::batch
