#include "Driver/language_server/request.h"

namespace glslang_ext::lsp {
namespace {

using indexing::NameKind;
using indexing::OutlineEntry;

// SymbolKind in the specification.
int SymbolKindOf(NameKind kind) {
  switch (kind) {
    case NameKind::kMember: return 8;
    case NameKind::kBlock: return 11;
    case NameKind::kFunction: return 12;
    case NameKind::kMacro:
    case NameKind::kConstant: return 14;
    case NameKind::kType: return 23;
    default: return 13;
  }
}

void AddSymbol(const Request& request, const OutlineEntry& entry, const std::string& container,
               JsonText& list) {
  const SnapshotFile& file = request.file;
  JsonText symbol = JsonText::Object({{"name", entry.name}, {"kind", SymbolKindOf(entry.kind)}});
  if (!request.client.nests_symbols) {
    if (!container.empty()) symbol.Set("containerName", container);
    list.Add(symbol.Set("location", request.snapshot.LocationOf(entry.range)));
    for (const OutlineEntry& member : entry.members) AddSymbol(request, member, entry.name, list);
    return;
  }
  symbol.Set("range", file.RangeOf(entry.range.begin, entry.range.end));
  symbol.Set("selectionRange", file.RangeOf(entry.name_range.begin, entry.name_range.end));
  if (!entry.detail.empty()) symbol.Set("detail", entry.detail);
  JsonText children = JsonText::List();
  for (const OutlineEntry& member : entry.members) AddSymbol(request, member, entry.name, children);
  if (!entry.members.empty()) symbol.Set("children", children);
  list.Add(symbol);
}

}  // namespace

JsonText DocumentSymbols(Request& request) {
  JsonText symbols = JsonText::List();
  for (const OutlineEntry& entry : OutlineOf(request.IndexAround(0), request.file.key()))
    AddSymbol(request, entry, "", symbols);
  return symbols;
}

}  // namespace glslang_ext::lsp
