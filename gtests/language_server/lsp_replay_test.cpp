// Types real shaders a character at a time, with requests at random places and malformed messages
// in between. docs/testing.md says how to make it run longer.

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <random>

#include "Driver/include_search.h"
#include "Driver/language_server/protocol.h"
#include "Driver/language_server/snapshot.h"
#include "Driver/language_server/uri.h"
#include "glslang-ext/api/files.h"
#include "gtests/language_server/editor_fixture.h"

namespace glslang_ext::test {
namespace {

std::string FromEnvironment(const char* name, const std::string& otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : otherwise;
}

std::vector<std::string> ShadersUnder(const std::string& folder) {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (!entry.is_directory() && StageFromFileName(entry.path().native()))
      paths.push_back(entry.path());
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

class ReplayTest : public EditorTest {
 protected:
  // With no folder, so that a search covers only the open shader.
  void SetUp() override {
    is_started_ = true;
    client_.Ask("initialize", JsonText::Verbatim(R"({"capabilities": {}, "initializationOptions":
        {"flags": ["--front-end", "native", "--amb", "--aml"], "dimSkippedGroups": false}})"));
  }

  size_t Below(size_t bound) { return random_() % bound; }
  lsp::TextPosition PositionOf(size_t offset) const {
    return lsp::LineTable(text_, lsp::PositionEncoding::kUtf16).PositionOf(offset);
  }

  void Begin(const std::string& path, const std::string& text) {
    path_ = path;
    uri_ = lsp::UriOfPath(path);
    text_ = text;
    client_.Open(uri_, text_);
  }
  void End() {
    client_.Notify("textDocument/didClose",
                   JsonText::Object({{"textDocument", JsonText::Object({{"uri", uri_}})}}));
  }

  // As the server is set up. `changes` are edits to make first.
  CompileResult CompileWith(JsonView changes = {}) const {
    const auto edited = [&](std::string text, const std::string& path) {
      for (const JsonView edits : changes.items()) {
        if (lsp::FileKeyOf(*lsp::PathOfUri(edits.key())) == lsp::FileKeyOf(path))
          return WithEdits(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0), edits);
      }
      return text;
    };
    const auto read = [&](const std::string& path) {
      std::optional<IncludedFile> file = ReadSourceFile(path);
      if (file) file->text = edited(file->text, path);
      return file;
    };
    return Compile({path_, edited(text_, path_), *StageFromFileName(path_)},
                   {.target = VulkanTarget(3),
                    .front_end = FrontEnd::kNative,
                    .include = SearchFolders({}, SearchOrder::kGlslang, read),
                    .auto_map_bindings = true,
                    .auto_map_locations = true,
                    .debug = DebugLevel::kNone});
  }

  void ExpectTheCompilersDiagnostics() {
    client_.Settle();
    Lines shown;
    for (const JsonView it : client_.diagnostics().at(uri_)["params"]["diagnostics"].items())
      shown.emplace_back(it["code"].text());
    Lines wanted;
    for (const auto& diagnostic : CompileWith().diagnostic_list) wanted.push_back(diagnostic.name);
    EXPECT_EQ(shown, wanted) << text_;
  }

  JsonText ParamsFor(size_t offset) const {
    const JsonText position = JsonOf(PositionOf(offset));
    return ParamsAt(uri_, PositionOf(offset))
        .Set("range", JsonText::Object({{"start", position}, {"end", position}}))
        .Set("newName", "renamed_by_test");
  }

  ServerMessage AskAt(const std::string& method, size_t offset) {
    ServerMessage response = client_.Ask("textDocument/" + method, ParamsFor(offset));
    const bool is_refusal =
        response["error"]["code"].integer() == -32803 && method.ends_with("ename");
    EXPECT_TRUE(response["result"].exists() || is_refusal)
        << method << " at " << offset << ": " << response.text << '\n'
        << text_;
    return response;
  }

  void AskAtRandom(size_t cursor) {
    constexpr const char* kMethods[] = {"completion", "signatureHelp",  "hover",
                                        "definition", "documentSymbol", "references",
                                        "codeAction", "prepareRename",  "rename"};
    const size_t offset = Below(2) == 0 ? cursor : Below(text_.size() + 1);
    AskAt(kMethods[Below(std::size(kMethods))], offset);
  }

  // Its response, if it gets one, has an id that Ask passes over.
  void SendDamagedRequest() {
    std::string content = JsonText::Object({{"id", "damaged"},
                                            {"method", "textDocument/hover"},
                                            {"params", ParamsFor(Below(text_.size() + 1))}})
                              .text();
    const size_t at = Below(content.size());
    content[at] = "\"{}[]:,-9e\\\xFF"[Below(12)];
    if (Below(4) == 0) content.resize(Below(content.size()));
    client_.SendBytes(lsp::Framed(content));
  }

  void Type(std::string_view typed, size_t cursor) {
    while (!typed.empty() && !HasFailure()) {
      size_t length = typed.starts_with("\r\n") ? 2 : 1;
      while (length < typed.size() && IsUtf8Continuation(typed[length])) ++length;
      client_.Change(uri_, 1, PositionOf(cursor), PositionOf(cursor), typed.substr(0, length));
      text_.insert(cursor, typed.substr(0, length));
      typed.remove_prefix(length);
      cursor += length;
      if (Below(2) == 0) AskAtRandom(cursor);
      if (Below(16) == 0) ExpectTheCompilersDiagnostics();
      if (Below(32) == 0) SendDamagedRequest();
    }
    ExpectTheCompilersDiagnostics();
  }

  // Whatever is renamed, the module stays the same.
  void RenameAtRandom(int count) {
    const CompileResult before = CompileWith();
    const indexing::TextScan scan(text_);
    std::vector<uint32_t> names;
    for (const Token& token : scan.tokens()) {
      if (token.kind == TokenKind::kIdentifier) names.push_back(token.span.begin);
    }
    for (int i = 0; i < count && before.outcome == Outcome::kSuccess; ++i) {
      const size_t offset = names[Below(names.size())];
      const ServerMessage response = AskAt("rename", offset);
      if (!response["result"].exists()) continue;
      ++rename_count_;
      EXPECT_TRUE(CompileWith(response["result"]["changes"]).module == before.module)
          << "renamed at " << offset << ": " << response.text;
    }
  }

  std::mt19937 random_{static_cast<uint32_t>(std::stoul(FromEnvironment("GLSLANG_EXT_SEED", "1")))};
  std::string path_;
  std::string uri_;
  std::string text_;
  size_t rename_count_ = 0;
};

TEST_F(ReplayTest, TypesAShaderFromNothing) {
  const std::string path = GLSLANG_EXT_SOURCE_DIR "/examples/renderer/scene.frag";
  Begin(path, "");
  Type(ReadText(path), 0);
  EXPECT_EQ(CompileWith().outcome, Outcome::kSuccess);
}

TEST_F(ReplayTest, RetypesPartsOfShaders) {
  constexpr size_t kTyped = 60;
  const std::vector<std::string> paths =
      ShadersUnder(FromEnvironment("GLSLANG_EXT_REPLAY_FOLDER", GLSLANG_EXT_SOURCE_DIR "/Test"));
  const size_t rounds = std::stoul(FromEnvironment("GLSLANG_EXT_REPLAY_ROUNDS", "20"));
  for (size_t round = 0; round < rounds && !HasFailure(); ++round) {
    const std::string& path = paths[Below(paths.size())];
    SCOPED_TRACE(path);
    const std::string whole = ReadText(path);
    if (!batch::IsUtf8(whole) || whole.starts_with("\xEF\xBB\xBF")) continue;
    Begin(path, whole);
    RenameAtRandom(8);
    const auto start_of_character = [&](size_t at) {
      at = std::min(at, whole.size());
      while (at > 0 && (IsUtf8Continuation(whole[at]) || whole[at - 1] == '\r')) --at;
      return at;
    };
    const size_t begin = start_of_character(Below(whole.size() + 1));
    const size_t end = start_of_character(begin + kTyped);
    // What follows is either there already, or still to be written.
    const size_t removed_end = Below(4) == 0 ? whole.size() : end;
    client_.Change(uri_, 1, PositionOf(begin), PositionOf(removed_end), "");
    text_.erase(begin, removed_end - begin);
    Type(std::string_view(whole).substr(begin, end - begin), begin);
    End();
  }
  RecordProperty("renames", static_cast<int>(rename_count_));
  EXPECT_GT(rename_count_, 0U);
}

}  // namespace
}  // namespace glslang_ext::test
