// The protocol itself, the context in which a file is checked, and the diagnostics.

#include <filesystem>

#include "Driver/language_server/uri.h"
#include "gtests/language_server/editor_fixture.h"
#include "gtests/support/text.h"

namespace glslang_ext::test {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

using ProtocolTest = EditorTest;

std::string CodeOf(const ServerMessage& response) {
  return std::string(response["error"]["code"].text());
}

TEST_F(ProtocolTest, FollowsTheLifeCycle) {
  client_.Open(Uri("early.frag"), "x");
  EXPECT_EQ(CodeOf(client_.Ask("shutdown", {})), "-32002");
  const ServerMessage response = Start();
  EXPECT_EQ(response["jsonrpc"].text(), "2.0");
  EXPECT_EQ(response["result"]["capabilities"]["positionEncoding"].text(), "utf-16");
  EXPECT_EQ(response["result"]["capabilities"]["textDocumentSync"]["change"].integer(), 2);
  EXPECT_EQ(CodeOf(client_.Ask("initialize", JsonText::Object())), "-32600");
  EXPECT_EQ(CodeOf(client_.Ask("$/unknown", {})), "-32601");
  EXPECT_THAT(client_.diagnostics(), IsEmpty());

  // What is due is published first.
  OpenShader("");
  EXPECT_EQ(CodeOf(client_.Ask("shutdown", {})), "");
  EXPECT_EQ(client_.diagnostics().size(), 1U);
  EXPECT_EQ(CodeOf(client_.Ask("textDocument/hover", ParamsAt(Uri("a.frag"), {}))), "-32600");
  client_.Notify("exit", {});
  EXPECT_THROW(client_.Receive(), std::runtime_error);
  EXPECT_EQ(client_.Wait(), 0);
  is_started_ = false;
}

TEST_F(ProtocolTest, FailsIfItEndsWithoutShutdown) {
  client_.Notify("exit", {});
  EXPECT_EQ(client_.Wait(), 1);
  EXPECT_EQ(LanguageClient().Wait(), 1);
}

TEST_F(ProtocolTest, AnswersEachMalformedMessageAndGoesOn) {
  OpenShader("void main() { @x; }");
  const std::pair<std::string, const char*> cases[] = {
      {lsp::Framed("{"), "-32700"},
      {lsp::Framed(""), "-32700"},
      {lsp::Framed("\"\xFF\""), "-32700"},
      {lsp::Framed(std::string("{}\0", 3)), "-32700"},
      {lsp::Framed(Repeat("[", 100'000)), "-32700"},
      {lsp::Framed("[1]"), "-32600"},
      {lsp::Framed(R"({"id": 1000})"), "-32600"},
      {lsp::Framed(R"({"id": {}, "method": "shutdown"})"), "-32600"},
      {"Content-Length: many\r\n\r\n{}", "-32700"},
      {"Content-Length: -2\r\n\r\n{}", "-32700"},
      {"Content-Length: 999999999999\r\n\r\n{}", "-32700"},
      {"Content-Length: 3\r\n\r\n{\"cut\": \"short\"}", "-32700"},
      {"Other: 1\r\n\r\n", "-32700"},
      {"Content-Length: 2\r\nContent-Type: a/b; charset=utf-16\r\n\r\n{}", "-32700"},
      {RequestBytes("a", "textDocument/hover", {}), "-32602"},
      {RequestBytes("b", "textDocument/hover", ParamsAt("file:///closed.frag", {})), "-32602"},
      {RequestBytes("c", "textDocument/rename", ParamsAt(Uri("a.frag"), {})), "-32602"},
  };
  for (const auto& [bytes, code] : cases) {
    client_.SendBytes(bytes);
    EXPECT_EQ(CodeOf(client_.ReceiveResponse()), code) << bytes.substr(0, 80);
    EXPECT_TRUE(AskAtCursor("documentSymbol")["result"].Is(JsonView::Kind::kList));
  }
  client_.Change(Uri("a.frag"), 1, {1, 5}, {0, 0}, "backwards");
  EXPECT_THAT(Diagnostics(), ElementsAre("1:14-1:15 undeclared-identifier"));
  EXPECT_THAT(std::exchange(client_.notices(), {}), ElementsAre(HasSubstr("ends before")));
}

TEST_F(ProtocolTest, TakesAMessageInPiecesAndWithAnyHeader) {
  Start();
  const std::string content = R"({"jsonrpc": "2.0", "id": "é", "method": "nothing"})";
  for (const char byte :
       "content-type: application/vscode-jsonrpc; charset=utf8\r\ncontent-length: " +
           std::to_string(content.size()) + "\r\n\r\n" + content) {
    client_.SendBytes({&byte, 1});
  }
  EXPECT_EQ(client_.ReceiveResponse()["id"].text(), "é");
}

TEST_F(ProtocolTest, CancelsARequestThatWaitsAndOneThatRuns) {
  WriteSquareManifest(300);
  OpenShader("float @x;\nvoid main() {" + Repeat("x += 1.0;\n", 3000) + "}");
  client_.Settle();
  const auto cancel = [&](int id) {
    client_.Notify("$/cancelRequest", JsonText::Object({{"id", id}}));
  };
  client_.SendBytes(RequestBytes(100, "textDocument/rename",
                                 ParamsAt(Uri("a.frag"), cursor_).Set("newName", "y")));
  client_.SendBytes(RequestBytes(101, "textDocument/hover", ParamsAt(Uri("a.frag"), cursor_)));
  cancel(101);
  cancel(7);
  cancel(100);
  for (const int id : {100, 101}) {
    const ServerMessage response = client_.ReceiveResponse();
    EXPECT_EQ(response["id"].integer(), id);
    EXPECT_EQ(CodeOf(response), "-32800");
  }
}

TEST_F(ProtocolTest, AppliesChangesInUtf16Units) {
  OpenShader("/* \U0001F600é */ float a = b;\r\nvoid main() {}\rint c = d;");
  EXPECT_THAT(Diagnostics(),
              ElementsAre("1:20-1:21 undeclared-identifier", "3:8-3:9 undeclared-identifier"));
  client_.Change(Uri("a.frag"), 5, {1, 20}, {1, 21}, "1.0");
  // Past the end of the line is its end.
  client_.Change(Uri("a.frag"), 6, {2, 99}, {3, 7}, " int e =");
  EXPECT_THAT(Diagnostics(), ElementsAre("2:23-2:24 undeclared-identifier"));
  EXPECT_EQ(client_.diagnostics().at(Uri("a.frag"))["params"]["version"].integer(), 6);

  client_.Notify("textDocument/didChange",
                 JsonText::Verbatim(
                     R"({"textDocument": {"uri": ")" + Uri("a.frag") +
                     R"(", "version": 7}, "contentChanges": [{"text": "#version 460\nvoid f() {}"},
      {"range": {"start": {"line": 1, "character": 5}, "end": {"line": 1, "character": 6}},
       "text": "main"}]})"));
  EXPECT_THAT(Diagnostics(), IsEmpty());
}

TEST_F(ProtocolTest, AppliesTheChangesOfOneMessageInAnyOrder) {
  OpenShader("int a;\r\nint b;\r\nvoid main() {}");
  JsonText changes = JsonText::List();
  const auto insert = [&](lsp::TextPosition at, const char* text) {
    const JsonText range = JsonText::Object({{"start", JsonOf(at)}, {"end", JsonOf(at)}});
    changes.Add(JsonText::Object({{"range", range}, {"text", text}}));
  };
  insert({2, 5}, " = x");
  insert({1, 5}, " =\n");
  insert({2, 0}, "yy");
  insert({3, 9}, "xx");
  insert({0, 99}, "\n");
  client_.Notify("textDocument/didChange",
                 ParamsAt(Uri("a.frag"), {}).Set("contentChanges", changes));
  EXPECT_THAT(Diagnostics(),
              ElementsAre("3:0-3:2 undeclared-identifier", "4:8-4:11 undeclared-identifier"));
}

TEST_F(ProtocolTest, TakesHalfOfASurrogatePairForOneUnit) {
  OpenShader("");
  const JsonText changes = JsonText::Verbatim(
      R"([{"text": "#version 460\n/*\ud83d\ud83d\ude00\uDE00\\ud83d*/ int a = b;"}])");
  client_.Notify("textDocument/didChange",
                 ParamsAt(Uri("a.frag"), {}).Set("contentChanges", changes));
  EXPECT_THAT(Diagnostics(), ElementsAre("1:23-1:24 undeclared-identifier"));
}

TEST_F(ProtocolTest, AgreesOnUtf8) {
  const ServerMessage response =
      Start("null", R"({"general": {"positionEncodings": ["latin", "utf-8", "utf-16"]}})");
  EXPECT_EQ(response["result"]["capabilities"]["positionEncoding"].text(), "utf-8");
  OpenShader("/* \U0001F600é */ float a = b;");
  EXPECT_THAT(Diagnostics(), ElementsAre("1:23-1:24 undeclared-identifier"));
}

TEST_F(ProtocolTest, OffersQuickFixesToAClientThatTakesThem) {
  EXPECT_TRUE(Start()["result"]["capabilities"]["codeActionProvider"].is_true());
}

TEST_F(ProtocolTest, OffersNoQuickFixesToAClientThatTakesOnlyCommands) {
  EXPECT_FALSE(Start("null", "{}")["result"]["capabilities"]["codeActionProvider"].is_true());
}

TEST_F(ProtocolTest, AgreesOnUtf32) {
  Start("null", R"({"general": {"positionEncodings": ["utf-32"]}})");
  OpenShader("/* \U0001F600é */ float a = b;");
  EXPECT_THAT(Diagnostics(), ElementsAre("1:19-1:20 undeclared-identifier"));
}

TEST_F(ProtocolTest, CountsAByteOrderMarkOnlyIfTheEditorShowsIt) {
  Write("disk.h", "\xEF\xBB\xBF/* \xB0 */ float a;\r\n");
  Open("open.h",
       "\xEF\xBB\xBF"
       "float b;\n");
  OpenShader("#include \"disk.h\"\r\n#include \"open.h\"\r\nvoid main() { @a = b; }");
  EXPECT_THAT(Locations(AskAtCursor("definition")["result"]), ElementsAre("disk.h 0:14-0:15"));
  cursor_.character += 4;
  EXPECT_THAT(Locations(AskAtCursor("definition")["result"]), ElementsAre("open.h 0:7-0:8"));
}

TEST_F(ProtocolTest, DecodesAndEncodesUris) {
  Write("a b/é#%.h", "float a;");
  Start();
  const std::string folder = lsp::UriOfPath(folder_.path());
  const std::string uri = folder + "/a%20b/%61%2b.frag";
  client_.Open(uri, "#version 460\n#include \"./é#%.h\"\nvoid main() { a = 1; }");
  const ServerMessage response = client_.Ask("textDocument/definition", ParamsAt(uri, {2, 14}));
  EXPECT_EQ(response["result"].items().at(0)["uri"].text(), folder + "/a%20b/%C3%A9%23%25.h");
  EXPECT_TRUE(client_.diagnostics().contains(uri));
}

TEST(UriTest, KnowsDrivesAndServers) {
  EXPECT_EQ(lsp::PathOfUri("file:///c%3A/a%20b/x.frag", true), "C:/a b/x.frag");
  EXPECT_EQ(lsp::PathOfUri("file:///C:/a%5Cb", true), "C:/a/b");
  EXPECT_EQ(lsp::PathOfUri("file://server/share/a", true), "//server/share/a");
  EXPECT_EQ(lsp::PathOfUri("file://server/share/a", false), std::nullopt);
  EXPECT_EQ(lsp::PathOfUri("file://localhost/c%3a/%zz%4", false), "/c:/%zz%4");
  EXPECT_EQ(lsp::PathOfUri("file:/a%41", false), "/aA");
  EXPECT_EQ(lsp::PathOfUri("file:///a%00", false), std::nullopt);
  EXPECT_EQ(lsp::PathOfUri("untitled:1", false), std::nullopt);
  EXPECT_EQ(lsp::UriOfPath("C:/a b/x", true), "file:///C:/a%20b/x");
  EXPECT_EQ(lsp::UriOfPath("//server/share/a", true), "file://server/share/a");
}

TEST_F(ProtocolTest, ChecksADocumentThatIsNoFile) {
  Start();
  client_.Open("untitled:Untitled-1", "float f() { return x; }");
  client_.Settle();
  EXPECT_THAT(client_.diagnostics().at("untitled:Untitled-1").text,
              HasSubstr("`x` is not declared"));
}

TEST_F(ProtocolTest, BoundsOfSizeAndDepthDoNotEndIt) {
  OpenShader("void main() { @x = " + Repeat("(", 100'000) + Repeat("{", 100'000));
  EXPECT_THAT(Diagnostics(), Contains(HasSubstr("limit-exceeded")));
  for (const char* method : {"completion", "hover", "documentSymbol", "signatureHelp"})
    EXPECT_TRUE(AskAtCursor(method)["result"].exists());
  OpenShader("@" + std::string(size_t{65} << 20, ' '));
  EXPECT_THAT(Diagnostics(), ElementsAre("0:0-0:0 source-size-limit"));
  for (const char* method : {"completion", "hover", "documentSymbol", "signatureHelp"})
    EXPECT_TRUE(AskAtCursor(method)["result"].exists());
  OpenShader("void main() {}");
  EXPECT_THAT(Diagnostics(), IsEmpty());
}

// The sanitizers hold freed memory back.
TEST_F(ProtocolTest, BoundsItsMemoryOverManyEdits) {
  Write("a.h", "struct Light { vec3 color; };\n");
  OpenShader("#include \"a.h\"\nvoid main() { Light light;\nfloat a00000; @}");
  const auto edit = [&](int first, int count) {
    for (int i = first; i < first + count; ++i) {
      client_.Change(Uri("a.frag"), i, {3, 7}, {3, 12}, std::to_string(10'000 + i));
      if (i % 20 == 0) AskAtCursor("completion");
      client_.Settle();
    }
    return client_.ResidentMebibytes();
  };
  const double before = edit(0, 200);
  const double after = edit(200, 10'000);
  if (!GLSLANG_EXT_SANITIZED) {
    EXPECT_LT(after - before, 1.0);
  }
}

using ContextTest = EditorTest;

constexpr const char* kManifest = R"({"version": 1, "flags": ["-Iinclude", "-DALL=1"], "shaders": [
  {"source": "a.glsl", "flags": ["-S", "comp"], "permutations": {"SIZE": [1, 2, 3], "HDR": [null, 1]},
   "exclude": [{"SIZE": 1}]}]})";
constexpr const char* kReportsMacros =
    "#version 460\n#include <h.glsl>\nshared float @x[SIZE * ALL * TEN];\n"
    "#ifdef HDR\nint hdr = bad;\n#endif\nvoid main() {}";

TEST_F(ContextTest, ComesFromTheManifestsFirstPermutation) {
  Write("manifest.json", kManifest);
  Write("include/h.glsl", "#define TEN 10\n");
  Open("a.glsl", kReportsMacros);
  EXPECT_THAT(Diagnostics("a.glsl"), ElementsAre("4:0-4:14 skipped-group"));
  EXPECT_THAT(AskAtCursor("hover").text, HasSubstr("x[20]"));

  // A shader that it does not list has its common flags, and so the compiler's own target.
  Open("b.rgen", "#version 460\n#extension GL_EXT_ray_tracing : require\nint a = ALL;\n");
  EXPECT_THAT(Diagnostics("b.rgen"), ElementsAre(HasSubstr("target-too-low")));
}

TEST_F(ContextTest, FollowsTheSettings) {
  Write("sub/shaders.json", kManifest);
  Write("sub/include/h.glsl", "");
  Start(R"({"manifest": "sub/shaders.json", "flags": ["-DTEN=5"], "permutation": {"SIZE": 3},
            "dimSkippedGroups": false})");
  Open("sub/a.glsl", kReportsMacros);
  EXPECT_THAT(Diagnostics("sub/a.glsl"), IsEmpty());
  client_.Notify("workspace/didChangeConfiguration",
                 JsonText::Verbatim(R"({"settings": {"another": {"flags": []}}})"));
  EXPECT_THAT(AskAtCursor("hover").text, HasSubstr("x[15]"));

  const auto configure = [&](const std::string& settings) {
    client_.Notify("workspace/didChangeConfiguration",
                   JsonText::Verbatim(R"({"settings": {"glslang-ext": )" + settings + "}}"));
    client_.Settle();
    return std::exchange(client_.notices(), {});
  };
  const std::string common = R"({"manifest": "sub/shaders.json", "flags": ["-DTEN=5"], )";
  EXPECT_THAT(configure(common + R"("permutation": {"HDR": "1"}})"), IsEmpty());
  EXPECT_THAT(Diagnostics("sub/a.glsl"), ElementsAre("4:10-4:13 undeclared-identifier"));
  EXPECT_THAT(configure(common + R"("permutation": {"SIZE": 1}})"),
              ElementsAre(HasSubstr("SIZE=1")));
  EXPECT_THAT(configure(R"({"manifest": "none.json"})"), ElementsAre(HasSubstr("cannot find")));
  EXPECT_THAT(configure(R"({"flags": "-g"})"), ElementsAre(HasSubstr("a list of strings")));
  EXPECT_THAT(configure(R"({"flags": ["--nonsense"]})"), ElementsAre(HasSubstr("--nonsense")));
}

TEST_F(ContextTest, HasDefaultsWithoutAManifest) {
  Write("lib/h.glsl", "float a;");
  Open("rays/a.rgen",
       "#version 460\n#extension GL_EXT_ray_tracing : require\n"
       "#include \"lib/h.glsl\"\nvoid main() { a = 1; }");
  EXPECT_THAT(Diagnostics("rays/a.rgen"), IsEmpty());
}

TEST_F(ContextTest, TakesTheRootAsAPathToo) {
  Write("h.glsl", "");
  is_started_ = true;
  client_.Ask("initialize", JsonText::Object({{"rootUri", {}}, {"rootPath", folder_.path()}}));
  Open("deep/a.frag", "#version 460\n#include <h.glsl>\nvoid main() {}");
  EXPECT_THAT(Diagnostics("deep/a.frag"), IsEmpty());
}

TEST_F(ContextTest, FollowsChangesOnDisk) {
  Start("null", R"({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}})");
  const auto save = [&](const std::string& name, const std::string& text) {
    Write(name, text);
    const JsonText change = JsonText::Object({{"uri", Uri(name)}, {"type", 1}});
    client_.Notify("workspace/didChangeWatchedFiles",
                   JsonText::Object({{"changes", JsonText::List({change})}}));
  };
  OpenShader("#include \"h.glsl\"\nvoid main() { A; }");
  EXPECT_THAT(Diagnostics(), ElementsAre("1:9-1:17 include-not-found"));
  save("h.glsl", "");
  EXPECT_THAT(Diagnostics(), ElementsAre("2:14-2:15 undeclared-identifier"));
  save("manifest.json", R"({"version": 1, "flags": ["-DA=1"], "shaders": [{"source": "a.frag"}]})");
  EXPECT_THAT(Diagnostics(), IsEmpty());
  save("manifest.json", R"({"version": 1, "shadders": []})");
  EXPECT_THAT(Diagnostics(), ElementsAre("2:14-2:15 undeclared-identifier"));
  EXPECT_THAT(std::exchange(client_.notices(), {}),
              ElementsAre("client/registerCapability", HasSubstr("manifest.json:1:")));
}

TEST_F(ContextTest, GivesEachFolderItsManifest) {
  for (const char* folder : {"one", "two"}) {
    Write(std::string(folder) + "/manifest.json",
          std::string(R"({"version": 1, "shaders": [{"source": "a.frag", "flags": ["-DA=)") +
              folder + "\"]}]}");
  }
  Open("one/a.frag", "#version 460\nint one, x = A;\nvoid main() {}");
  Open("two/a.frag", "#version 460\nint two, x = A;\nvoid main() {}");
  EXPECT_THAT(Diagnostics("two/a.frag"), ElementsAre(HasSubstr("undeclared-identifier")));
  const JsonText added = JsonText::List(
      {JsonText::Object({{"uri", Uri("one")}}), JsonText::Object({{"uri", Uri("two")}})});
  client_.Notify("workspace/didChangeWorkspaceFolders",
                 JsonText::Object({{"event", JsonText::Object({{"added", added}})}}));
  EXPECT_THAT(Diagnostics("one/a.frag"), IsEmpty());
  EXPECT_THAT(Diagnostics("two/a.frag"), IsEmpty());
}

TEST_F(ContextTest, ChecksAHeaderInAClosedShaderThatIncludesIt) {
  Write("manifest.json", R"({"version": 1, "shaders": [{"source": "other.vert"},
      {"source": "a.comp", "permutations": {"USE": [null, 1]}}]})");
  Write("other.vert", "#version 460\nvoid main() {}");
  Write("a.comp",
        "#version 460\nconst int kSize = 4;\n#ifdef USE\n#include \"h.glsl\"\n#endif\n"
        "void main() { elsewhere; }");
  Open("h.glsl", "shared float x[kSize];\nuint y = gl_LocalInvocationIndex + z;");
  EXPECT_THAT(Diagnostics("h.glsl"), ElementsAre("1:35-1:36 undeclared-identifier"));

  Write("a.comp", "#version 460\n#include \"gone.glsl\"\n#include \"h.glsl\"\n");
  Open("h.glsl", "");
  EXPECT_THAT(Diagnostics("h.glsl"), ElementsAre("0:0-0:0 not-checked"));
  Write("a.comp", "#version 460\n#include \"h.glsl\"\n#include \"gone.glsl\"\n");
  Open("h.glsl", "int a = b;");
  EXPECT_THAT(Diagnostics("h.glsl"), ElementsAre("0:0-0:0 not-checked"));
}

TEST_F(ContextTest, ChecksAHeaderAloneUntilAShaderIncludesIt) {
  Open("h.glsl", "#ifndef H\n#define H\nfloat f() { return gl_VertexIndex * k; }\n#endif\n");
  EXPECT_THAT(Diagnostics("h.glsl"), ElementsAre("2:36-2:37 undeclared-identifier"));
  Open("a.vert", "#version 460\nvoid main() {}");
  client_.Settle();
  Open("a.vert",
       "#version 460\nfloat k;\n#include \"h.glsl\"\n#include \"h.glsl\"\nvoid main() {}");
  EXPECT_THAT(Diagnostics("h.glsl"), IsEmpty());
}

TEST_F(ContextTest, SeesAnotherHeaderComeToIncludeAHeader) {
  Write("a.frag",
        "#version 460\nfloat k;\n#include \"open.glsl\"\n#include \"closed.glsl\"\nvoid main() {}");
  Write("open.glsl", "");
  Write("closed.glsl", "");
  Open("g.glsl", "float g = k;");
  Open("h.glsl", "float h = k;");
  Open("open.glsl", "");
  EXPECT_THAT(Diagnostics("g.glsl"), ElementsAre("0:10-0:11 undeclared-identifier"));
  Open("open.glsl", "#include \"g.glsl\"");
  EXPECT_THAT(Diagnostics("g.glsl"), IsEmpty());

  EXPECT_THAT(Diagnostics("h.glsl"), ElementsAre("0:10-0:11 undeclared-identifier"));
  Write("closed.glsl", "#include \"h.glsl\"");
  const JsonText change = JsonText::Object({{"uri", Uri("closed.glsl")}, {"type", 2}});
  client_.Notify("workspace/didChangeWatchedFiles",
                 JsonText::Object({{"changes", JsonText::List({change})}}));
  EXPECT_THAT(Diagnostics("h.glsl"), IsEmpty());
}

TEST_F(ContextTest, ShowsInAnUnfinishedHeaderTheErrorThatItCauses) {
  Write("a.frag", "#version 460\nint a = b;\n#include \"h.glsl\"\nvoid main() { c; }");
  Open("h.glsl", "void f() {\n  return;\n");
  EXPECT_THAT(Diagnostics("h.glsl"), ElementsAre("1:8-1:9 nested-function"));
  EXPECT_THAT(Diagnostic("h.glsl")["message"].text(), HasSubstr("in a.frag:4: "));
  Open("h.glsl", "struct S { int a; }");
  EXPECT_THAT(Diagnostics("h.glsl"), ElementsAre("0:18-0:19 syntax-error"));
  Open("h.glsl", "float x");
  EXPECT_THAT(Diagnostics("h.glsl"), ElementsAre("0:6-0:7 syntax-error"));
  Open("h.glsl", "struct S { int a; };\nvoid f() {}");
  EXPECT_THAT(Diagnostics("h.glsl"), IsEmpty());
}

TEST_F(ContextTest, PrefersUnsavedHeadersAndUpdatesTheirShaders) {
  Write("real/h.glsl", "float a;");
  std::filesystem::create_directory_symlink("real", folder_ / "link");
  OpenShader("#include \"link/h.glsl\"\nvoid main() { a = 1; }");
  Open("b.vert", "#version 460\n#include \"real/../real/h.glsl\"\nvoid main() { a = 1; }");
  EXPECT_THAT(Diagnostics(), IsEmpty());
  Open("real/h.glsl", "float a;");
  client_.Settle();
  Open("real/h.glsl", "float b;");
  EXPECT_THAT(Diagnostics(), ElementsAre("2:14-2:15 undeclared-identifier"));
  EXPECT_THAT(Diagnostics("b.vert"), ElementsAre("2:14-2:15 undeclared-identifier"));
  Close("real/h.glsl");
  EXPECT_THAT(Diagnostics(), IsEmpty());
  Open("real/h.glsl", "bad");
  Close("real/h.glsl");
  EXPECT_THAT(Diagnostics("real/h.glsl"), IsEmpty());
}

class DiagnosticsTest : public EditorTest {
 protected:
  // The text after the one quick fix at the cursor, or how many there are.
  std::string Fixed() {
    const JsonText range = JsonText::Object({{"start", JsonOf(cursor_)}, {"end", JsonOf(cursor_)}});
    const ServerMessage response = AskAtCursor("codeAction", {{"range", range}});
    const std::vector<JsonView> actions = response["result"].items();
    if (actions.size() != 1) return std::to_string(actions.size()) + " fixes";
    EXPECT_EQ(actions[0]["kind"].text(), "quickfix");
    return WithEdits(TextOf(cursor_file_), actions[0]["edit"]["changes"][Uri(cursor_file_)]);
  }
};

TEST_F(DiagnosticsTest, HaveRangesNamesAndNotes) {
  OpenShader("float a;\nint a;\n#define A__B\nvoid main() {}");
  EXPECT_THAT(Diagnostics(),
              ElementsAre("3:8-3:12 double-underscore-macro", "2:4-2:5 redeclaration"));
  EXPECT_EQ(Diagnostic("a.frag", 0)["severity"].integer(), 2);
  const JsonView error = Diagnostic("a.frag", 1);
  EXPECT_EQ(error["severity"].integer(), 1);
  EXPECT_EQ(error["message"].text(), "`a` is declared already in this scope");
  const JsonView note = error["relatedInformation"].items().at(0);
  EXPECT_EQ(RangeText(note["location"]["range"]), "1:6-1:7");
  EXPECT_EQ(note["message"].text(), "`a` was declared here");
}

TEST_F(DiagnosticsTest, OfAHeaderShowAtItsInclude) {
  Write("outer.glsl", "\n#include \"inner.glsl\"\n");
  Write("inner.glsl", "\n\nint a = b;");
  OpenShader("#include \"outer.glsl\"\nvoid main() {}");
  EXPECT_THAT(Diagnostics(), ElementsAre("1:9-1:21 undeclared-identifier"));
  EXPECT_EQ(Diagnostic()["message"].text(), "in inner.glsl:3: `b` is not declared");
  const JsonView place = Diagnostic()["relatedInformation"].items().at(0)["location"];
  EXPECT_EQ(NameOf(place["uri"].text()) + ' ' + RangeText(place["range"]), "inner.glsl 2:8-2:9");
}

TEST_F(DiagnosticsTest, StayOnTheirLinesUnderLineDirectives) {
  OpenShader("#line 2\nint a = 1;\n#line 2\nint b = c;\n#line 70 \"other\"\nint d = e;");
  EXPECT_THAT(Diagnostics(),
              ElementsAre("4:8-4:9 undeclared-identifier", "6:8-6:9 undeclared-identifier"));
}

TEST_F(DiagnosticsTest, AreThoseOfTheBuildEvenFromTheEmitter) {
  Write("manifest.json", R"({"version": 1, "shaders": [
      {"source": "a.frag", "flags": ["--emulate-heaps", "typed", "-O"]}]})");
  const std::string source = R"(#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_samplerless_texture_functions : require
layout(descriptor_heap, descriptor_stride = 4) uniform texture2D all[];
layout(location = 0) out vec4 color;
void main() { color = texelFetch(all[1], ivec2(0), 0); })";
  Write("a.frag", source);
  Open("a.frag", source);
  ASSERT_EQ(Diagnostics().size(), 1U);
  const std::string said = std::string(Diagnostic()["message"].text()) + " [";
  EXPECT_THAT(RunCompiler({"build", "manifest.json", "-o", "out"}, folder_.path()).err,
              HasSubstr(said + std::string(Diagnostic()["code"].text())));
}

TEST_F(DiagnosticsTest, ComeFromGlslangIfTheShaderNeedsIt) {
  const std::string start = "#extension GL_AMD_gcn_shader : require\nfloat x;\nvoid main() {\n";
  OpenShader(start + "x = cubeFaceIndexAMD(vec3(@x)); }");
  EXPECT_THAT(Diagnostics(), IsEmpty());
  EXPECT_THAT(Locations(AskAtCursor("definition")["result"]), ElementsAre("a.frag 2:6-2:7"));
  OpenShader(start + "x = cubeFaceIndexAMD(vec3(y)); }");
  EXPECT_THAT(Diagnostics(), Contains(::testing::MatchesRegex("4:.* glslang")));
  EXPECT_THAT(client_.diagnostics().at(Uri("a.frag")).text, HasSubstr("went to glslang"));
  Open("h.glsl", "\nfloat unsaved = y;");
  OpenShader("#include \"h.glsl\"\n" + start + "x = cubeFaceIndexAMD(vec3(x)); }");
  EXPECT_THAT(Diagnostics("h.glsl"), ElementsAre("1:16-1:17 glslang"));
}

TEST_F(DiagnosticsTest, DimTheGroupsThatAreSkipped) {
  OpenShader(
      "#if 0 \\\n || 0\na\n#if 1\nb\n#endif\n#elif 1\n#ifdef X\n#endif\n  #else\r\nc\r\n  #endif\n"
      "void main() {}");
  EXPECT_THAT(Diagnostics(), ElementsAre("3:0-6:6 skipped-group", "11:0-11:1 skipped-group"));
  EXPECT_EQ(Diagnostic()["severity"].integer(), 4);
  EXPECT_EQ(Diagnostic()["tags"].items().at(0).integer(), 1);
}

TEST_F(DiagnosticsTest, OfferWhatWasMeant) {
  OpenShader("float weight;\nvoid main() { @wieght = 1; }");
  EXPECT_THAT(Fixed(), HasSubstr("{ weight = 1; }"));
  OpenShader("void main() { @normalise(vec2(1)); }");
  EXPECT_THAT(Fixed(), HasSubstr("{ normalize(vec2(1)); }"));
  OpenShader("struct S { int count; } s;\nvoid main() { s.@cuont = 1; }");
  EXPECT_THAT(Fixed(), HasSubstr("{ s.count = 1; }"));
  // The misspelt name is not the one that is underlined.
  OpenShader("float weight;\n#define W wieght\nvoid main() { @W = 1; }");
  EXPECT_EQ(Fixed(), "0 fixes");
  OpenShader("@float weight;\nvoid main() { wieght = 1; }");
  EXPECT_EQ(Fixed(), "0 fixes");
}

TEST_F(DiagnosticsTest, OfferTheMissingExtension) {
  Open("a.comp", "// Sums.\r\n#version 460\r\nvoid main() { @subgroupAdd(1); subgroupAdd(2); }");
  const std::string fixed = Fixed();
  EXPECT_THAT(fixed,
              HasSubstr("460\r\n#extension GL_KHR_shader_subgroup_arithmetic : require\r\nvoid"));
  Open("a.comp", fixed);
  EXPECT_THAT(Diagnostics("a.comp"), IsEmpty());
  Open("h.glsl", "@float16_t h;");
  EXPECT_THAT(Fixed(),
              ::testing::MatchesRegex("#extension GL_[A-Za-z0-9_]* : require\nfloat16_t h;"));
}

}  // namespace
}  // namespace glslang_ext::test
