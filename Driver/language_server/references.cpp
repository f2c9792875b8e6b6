#include "Driver/language_server/symbol_search.h"

namespace glslang_ext::lsp {

JsonText References(Request& request) {
  const std::optional<indexing::WrittenName> name = request.NameAtPosition();
  if (!name) return {};
  const bool wants_declarations = request.params["context"]["includeDeclaration"].is_true();
  const SymbolSearch search(request, *name);
  JsonText locations = JsonText::List();
  for (const FileRange& range : search.found()) {
    const auto place = search.places().find(range);
    const bool is_declaration = place != search.places().end() && place->second.is_declaration;
    if (!range.file.empty() && (wants_declarations || !is_declaration))
      locations.Add(request.snapshot.LocationOf(range));
  }
  return locations;
}

}  // namespace glslang_ext::lsp
