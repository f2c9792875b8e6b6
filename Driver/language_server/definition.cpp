#include "Driver/language_server/request.h"

namespace glslang_ext::lsp {
namespace {

std::vector<FileRange> FindDefinitions(Request& request) {
  const std::string& key = request.file.key();
  const indexing::TextScan& scan = request.file.scan();
  const uint32_t offset = request.Offset();
  const auto* directive = scan.DirectiveAt(offset);
  if (directive != nullptr && !directive->header.empty()) {
    const std::string header = indexing::PreprocessedShader::Around(
                                   request.snapshot.InputOf(request.context), {key, offset})
                                   ->FoundFor(key, directive->header);
    if (header.empty()) return {};
    return {{header}};
  }
  const std::optional<indexing::WrittenName> name = request.NameAtPosition();
  if (!name) return {};
  if (const Token* parameter = directive != nullptr
                                   ? directive->FindParameter(scan.IdentifierAt(offset)->name)
                                   : nullptr) {
    return {{key, parameter->span.begin, parameter->span.end}};
  }
  return DefinitionsOf(request.IndexAround(name->range.begin), *name);
}

}  // namespace

JsonText Definition(Request& request) {
  const std::vector<FileRange> definitions = FindDefinitions(request);
  if (definitions.empty()) return {};
  JsonText locations = JsonText::List();
  for (const FileRange& range : definitions) locations.Add(request.snapshot.LocationOf(range));
  return locations;
}

}  // namespace glslang_ext::lsp
