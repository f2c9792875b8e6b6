#include "Driver/language_server/session.h"

#include <algorithm>
#include <exception>

#include "Driver/language_server/capabilities.h"
#include "Driver/language_server/diagnostics.h"
#include "Driver/language_server/messages.h"
#include "Driver/language_server/uri.h"
#include "glslang-ext/base/check.h"

namespace glslang_ext::lsp {
namespace {

using Kind = JsonView::Kind;

struct Feature {
  std::string_view method;
  JsonText (*answer)(Request&);
  bool is_urgent = false;  // The user is typing, so diagnostics wait for it.
};

constexpr Feature kFeatures[] = {
    {"textDocument/codeAction", CodeActions},
    {"textDocument/completion", Completion, true},
    {"textDocument/definition", Definition},
    {"textDocument/documentSymbol", DocumentSymbols},
    {"textDocument/hover", Hover},
    {"textDocument/prepareRename", PrepareRename},
    {"textDocument/references", References},
    {"textDocument/rename", Rename},
    {"textDocument/signatureHelp", SignatureHelp, true},
};

std::optional<ResponseError> ErrorOf(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const ResponseError& error) {
    return error;
  } catch (const InternalError& error) {
    return ResponseError{ErrorCode::kInternalError, error.message};
  } catch (const std::exception& error) {
    return ResponseError{ErrorCode::kInternalError, error.what()};
  }
}

// Old clients give only a path.
std::string RootUriOf(JsonView params) {
  if (params["rootUri"].Is(Kind::kString)) return std::string(params["rootUri"].text());
  const std::string path = platform::PortablePath(std::string(params["rootPath"].text()));
  return platform::IsAbsolutePath(path) ? UriOfPath(path) : "";
}

}  // namespace

void Session::Handle(const Result<batch::JsonValue>& message,
                     const std::atomic<bool>& is_cancelled) {
  if (!message) return SendError({}, {ErrorCode::kParseError, message.failure().message});
  const JsonView view(*message);
  const JsonText id = IdOf(view);
  const bool has_id = id.text() != JsonText().text();
  const std::string_view method = view["method"].text();
  if (!view["method"].exists() && (view["result"].exists() || view["error"].exists())) return;
  if (!view["method"].Is(Kind::kString) || (view["id"].exists() && !has_id))
    return SendError(id, {ErrorCode::kInvalidRequest, "this is no request or notification"});

  JsonText result;
  const std::optional<ResponseError> error = ErrorOf([&] {
    if (has_id) result = Answer(method, view["params"], is_cancelled);
    if (!has_id && state_ == State::kRunning) Notice(method, view["params"]);
  });
  if (!has_id) {
    if (error) LogError(std::string(method) + ": " + error->message);
  } else if (error) {
    SendError(id, *error);
  } else {
    SendResult(id, result);
  }
}

JsonText Session::Answer(std::string_view method, JsonView params,
                         const std::atomic<bool>& is_cancelled) {
  if (state_ == State::kNew) {
    if (method == "initialize") return Initialize(params);
    throw ResponseError{ErrorCode::kServerNotInitialized, "`initialize` must come first"};
  }
  if (state_ == State::kShutDown || method == "initialize") {
    throw ResponseError{ErrorCode::kInvalidRequest, state_ == State::kShutDown
                                                        ? "the server has been shut down"
                                                        : "`initialize` may come only once"};
  }
  const Feature* feature = std::find_if(std::begin(kFeatures), std::end(kFeatures),
                                        [&](const Feature& it) { return it.method == method; });
  const bool is_feature = feature != std::end(kFeatures);
  if (is_feature) Refresh();
  while (has_work() && !(is_feature && feature->is_urgent)) Work();
  if (method == "shutdown") {
    state_ = State::kShutDown;
    return {};
  }
  if (!is_feature)
    throw ResponseError{ErrorCode::kMethodNotFound, "there is no method " + std::string(method)};
  Document& document = workspace_.documents().Use(ReadString(params["textDocument"], "uri"));
  Request request(workspace_, document, client_, params, is_cancelled);
  request.ThrowIfCancelled();
  return feature->answer(request);
}

JsonText Session::Initialize(JsonView params) {
  client_ = ReadTraits(params["capabilities"]);
  const std::vector<JsonView> folders = params["workspaceFolders"].items();
  for (const JsonView folder : folders) workspace_.AddFolder(folder["uri"].text());
  if (folders.empty()) workspace_.AddFolder(RootUriOf(params));
  workspace_.Configure(params["initializationOptions"]);
  state_ = State::kRunning;

  return JsonText::Object(
      {{"capabilities", CapabilitiesFor(client_)},
       {"serverInfo", JsonText::Object({{"name", "glslang-ext"}, {"version", Version()}})}});
}

void Session::Notice(std::string_view method, JsonView params) {
  Documents& documents = workspace_.documents();
  const JsonView named = params["textDocument"];
  if (method == "textDocument/didChange") {
    Document& document = documents.Use(ReadString(named, "uri"));
    document.Change(params["contentChanges"], client_.encoding);
    document.version = named["version"].integer().value_or(document.version);
    document.is_stale = true;
    documents.MarkReadersStale(document.key);
  } else if (method == "textDocument/didOpen") {
    const std::string_view text = ReadString(named, "text");
    Document& document = documents.Open(ReadString(named, "uri"));
    document.text = text;
    document.version = named["version"].integer().value_or(0);
    documents.MarkReadersStale(document.key);
    documents.ForgetIncluders();
  } else if (method == "textDocument/didClose") {
    const Document& document = documents.Use(ReadString(named, "uri"));
    PublishDiagnostics(document, JsonText::List());
    documents.MarkReadersStale(document.key);
    documents.Close(document);
  } else if (method == "textDocument/didSave") {
    Refresh();
  } else if (method == "workspace/didChangeWatchedFiles") {
    for (const JsonView change : params["changes"].items()) {
      if (const std::optional<std::string> path = PathOfUri(change["uri"].text()))
        documents.NoteChangeOnDisk(*path);
    }
    Refresh();
  } else if (method == "workspace/didChangeConfiguration") {
    workspace_.Configure(params["settings"]);
    Refresh();
  } else if (method == "workspace/didChangeWorkspaceFolders") {
    for (const JsonView it : params["event"]["removed"].items())
      workspace_.RemoveFolder(it["uri"].text());
    for (const JsonView it : params["event"]["added"].items())
      workspace_.AddFolder(it["uri"].text());
    Refresh();
  } else if (method == "initialized" && std::exchange(client_.watches_files, false)) {
    WatchFiles();
  }
}

void Session::Refresh() {
  workspace_.Refresh();
  for (const std::string& problem : workspace_.TakeProblems()) ShowWarning(problem);
}

void Session::Work() {
  const std::optional<ResponseError> error = ErrorOf([&] {
    // Whatever fails, the same check must not come next.
    Document& document = *workspace_.documents().NextStale();
    document.is_stale = false;
    Refresh();
    document.is_stale = false;
    const std::atomic<bool> is_cancelled = false;
    Request request(workspace_, document, client_, {}, is_cancelled);
    JsonText diagnostics = JsonText::List();
    for (const ShownDiagnostic& shown : CheckDocument(request)) diagnostics.Add(shown.json);
    document.files_read = request.snapshot.Keys();
    PublishDiagnostics(document, diagnostics);
  });
  if (error) LogError("a check failed: " + error->message);
}

}  // namespace glslang_ext::lsp
