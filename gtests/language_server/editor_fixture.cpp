#include "gtests/language_server/editor_fixture.h"

#include "Driver/language_server/uri.h"

namespace glslang_ext::test {

std::string RangeText(JsonView range) {
  const auto text = [](JsonView position) {
    return std::string(position["line"].text()).append(":").append(position["character"].text());
  };
  return text(range["start"]) + '-' + text(range["end"]);
}

void EditorTest::TearDown() {
  if (!is_started_) return;
  EXPECT_TRUE(client_.Ask("shutdown", {})["result"].Is(JsonView::Kind::kNull));
  client_.Notify("exit", {});
  EXPECT_EQ(client_.Wait(), 0);
  EXPECT_THAT(client_.notices(), ::testing::IsEmpty());
}

ServerMessage EditorTest::Start(const std::string& settings, const std::string& capabilities) {
  constexpr const char* kUsual = R"({"textDocument": {
      "hover": {"contentFormat": ["markdown"]}, "rename": {"prepareSupport": true},
      "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
      "documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}})";
  is_started_ = true;
  ServerMessage response = client_.Ask(
      "initialize",
      JsonText::Object(
          {{"rootUri", lsp::UriOfPath(folder_.path())},
           {"capabilities", JsonText::Verbatim(capabilities.empty() ? kUsual : capabilities)},
           {"initializationOptions", JsonText::Verbatim(settings)}}));
  client_.Notify("initialized", JsonText::Object());
  return response;
}

std::string EditorTest::Uri(const std::string& name) const {
  return lsp::UriOfPath(folder_ / name);
}

std::string EditorTest::NameOf(std::string_view uri) const {
  const std::string path = lsp::PathOfUri(uri).value_or(std::string(uri));
  return path.starts_with(folder_ / "") ? path.substr(folder_.path().size() + 1) : path;
}

void EditorTest::WriteSquareManifest(int count) {
  JsonText values = JsonText::List();
  for (int i = 0; i < count; ++i) values.Add(i);
  Write("manifest.json", R"({"version": 1, "shaders": [{"source": "a.frag", "permutations": )" +
                             JsonText::Object({{"A", values}, {"B", values}}).text() + "}]}");
}

void EditorTest::Open(const std::string& name, std::string text) {
  if (!is_started_) Start();
  if (const size_t mark = text.find('@'); mark != std::string::npos) {
    text.erase(mark, 1);
    cursor_file_ = name;
    cursor_ = lsp::LineTable(text, lsp::PositionEncoding::kUtf16).PositionOf(mark);
  }
  if (open_.contains(name)) {
    client_.Change(Uri(name), 1, {}, {1'000'000, 0}, text);
  } else {
    client_.Open(Uri(name), text);
  }
  open_[name] = std::move(text);
}

void EditorTest::Close(const std::string& name) {
  client_.Notify("textDocument/didClose",
                 JsonText::Object({{"textDocument", JsonText::Object({{"uri", Uri(name)}})}}));
  open_.erase(name);
}

std::string EditorTest::TextOf(const std::string& name) const {
  return open_.contains(name) ? open_.at(name) : ReadText(folder_ / name);
}

ServerMessage EditorTest::AskAtCursor(const std::string& method,
                                      std::initializer_list<JsonText::Field> more) {
  JsonText params = ParamsAt(Uri(cursor_file_), cursor_);
  for (const auto& [key, value] : more) params.Set(key, value);
  ServerMessage response = client_.Ask("textDocument/" + method, params);
  EXPECT_NE(response["error"]["code"].text(), "-32603") << response.text;
  return response;
}

JsonView EditorTest::Diagnostic(const std::string& name, size_t number) {
  client_.Settle();
  return client_.diagnostics().at(Uri(name))["params"]["diagnostics"].items().at(number);
}

EditorTest::Lines EditorTest::Diagnostics(const std::string& name) {
  client_.Settle();
  Lines lines;
  for (const JsonView it : client_.diagnostics().at(Uri(name))["params"]["diagnostics"].items())
    lines.push_back((RangeText(it["range"]) + ' ').append(it["code"].text()));
  return lines;
}

EditorTest::Lines EditorTest::Locations(JsonView locations) const {
  Lines lines;
  for (const JsonView it : locations.items())
    lines.push_back(NameOf(it["uri"].text()) + ' ' + RangeText(it["range"]));
  return lines;
}

}  // namespace glslang_ext::test
