#include "Driver/language_server/capabilities.h"

#include <algorithm>

namespace glslang_ext::lsp {
namespace {

// In the order of PositionEncoding.
constexpr std::string_view kEncodings[] = {"utf-8", "utf-16", "utf-32"};

bool Lists(JsonView list, std::string_view text) {
  const std::vector<JsonView> items = list.items();
  return std::any_of(items.begin(), items.end(), [&](JsonView it) { return it.text() == text; });
}

}  // namespace

ClientTraits ReadTraits(JsonView capabilities) {
  const JsonView in_text = capabilities["textDocument"];
  ClientTraits client;
  // The client lists the one that it prefers first.
  for (const JsonView offered : capabilities["general"]["positionEncodings"].items()) {
    const auto* found = std::find(std::begin(kEncodings), std::end(kEncodings), offered.text());
    if (found == std::end(kEncodings)) continue;
    client.encoding = static_cast<PositionEncoding>(found - std::begin(kEncodings));
    break;
  }
  client.shows_markdown = Lists(in_text["hover"]["contentFormat"], "markdown");
  client.takes_label_offsets =
      in_text["signatureHelp"]["signatureInformation"]["parameterInformation"]["labelOffsetSupport"]
          .is_true();
  client.takes_quick_fixes =
      !in_text["codeAction"]["codeActionLiteralSupport"]["codeActionKind"]["valueSet"]
           .items()
           .empty();
  client.nests_symbols = in_text["documentSymbol"]["hierarchicalDocumentSymbolSupport"].is_true();
  client.watches_files =
      capabilities["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"].is_true();
  client.prepares_rename = in_text["rename"]["prepareSupport"].is_true();
  return client;
}

JsonText CapabilitiesFor(const ClientTraits& client) {
  constexpr int kIncremental = 2;
  const auto triggered_by = [](std::initializer_list<JsonText> characters) {
    return JsonText::Object({{"triggerCharacters", JsonText::List(characters)}});
  };
  const JsonText with_folders =
      JsonText::Object({{"supported", true}, {"changeNotifications", true}});
  return JsonText::Object(
      {{"positionEncoding", kEncodings[static_cast<int>(client.encoding)]},
       {"textDocumentSync",
        JsonText::Object({{"openClose", true}, {"change", kIncremental}, {"save", true}})},
       {"codeActionProvider", client.takes_quick_fixes},
       {"completionProvider", triggered_by({".", "#", "\"", "<", "/"})},
       {"definitionProvider", true},
       {"documentSymbolProvider", true},
       {"hoverProvider", true},
       {"referencesProvider", true},
       {"renameProvider",
        client.prepares_rename ? JsonText::Object({{"prepareProvider", true}}) : JsonText(true)},
       {"signatureHelpProvider", triggered_by({"(", ","})},
       {"workspace", JsonText::Object({{"workspaceFolders", with_folders}})}});
}

}  // namespace glslang_ext::lsp
