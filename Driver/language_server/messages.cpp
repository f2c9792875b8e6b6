#include "Driver/language_server/messages.h"

#include <charconv>

#include "Driver/language_server/framing.h"
#include "Driver/platform/file.h"

namespace glslang_ext::lsp {
namespace {

// MessageType in the specification.
constexpr int kErrorMessage = 1;
constexpr int kWarningMessage = 2;

constexpr size_t kEscapeLength = 6;

// Whether `json` has, at `at`, the escape of one of the 1,024 surrogates from `first` on.
bool HasSurrogate(std::string_view json, size_t at, unsigned first) {
  if (json.size() < at + kEscapeLength || json.substr(at, 2) != "\\u") return false;
  unsigned unit = 0;
  std::from_chars(json.data() + at + 2, json.data() + at + kEscapeLength, unit, 16);
  return unit >= first && unit < first + 0x400;
}

void Send(JsonText message) {
  platform::WriteToStandardOutput(Framed(message.Set("jsonrpc", "2.0").text()));
}

void Notify(std::string_view method, const JsonText& params) {
  Send(JsonText::Object({{"method", method}}).Set("params", params));
}

void Tell(std::string_view method, int type, const std::string& message) {
  Notify(method, JsonText::Object({{"type", type}, {"message", "glslang-ext: " + message}}));
}

}  // namespace

// An editor's text may hold half of a surrogate pair, which the parser refuses. Losing that change
// would put every later one in the wrong place, so it becomes U+FFFD, which is as wide.
Result<batch::JsonValue> ParseMessage(std::string content) {
  constexpr unsigned kHigh = 0xD800;
  constexpr unsigned kLow = 0xDC00;
  for (size_t at = 0; (at = content.find('\\', at)) != std::string::npos; at += 2) {
    if (HasSurrogate(content, at, kHigh) && HasSurrogate(content, at + kEscapeLength, kLow)) {
      at += kEscapeLength;
    } else if (HasSurrogate(content, at, kHigh) || HasSurrogate(content, at, kLow)) {
      content.replace(at, kEscapeLength, "\\uFFFD");
    }
  }
  return batch::ParseJson(content, "message");
}

JsonText IdOf(JsonView object) {
  const JsonView id = object["id"];
  if (id.Is(JsonView::Kind::kString)) return id.text();
  return id.Is(JsonView::Kind::kNumber) ? JsonText::Verbatim(std::string(id.text())) : JsonText();
}

void SendResult(const JsonText& id, const JsonText& result) {
  Send(std::move(JsonText::Object({{"id", id}}).Set("result", result)));
}

void SendError(const JsonText& id, const ResponseError& error) {
  Send(JsonText::Object({{"id", id},
                         {"error", JsonText::Object({{"code", static_cast<int>(error.code)},
                                                     {"message", error.message}})}}));
}

void ShowWarning(const std::string& message) {
  Tell("window/showMessage", kWarningMessage, message);
}

void LogError(const std::string& message) { Tell("window/logMessage", kErrorMessage, message); }

void PublishDiagnostics(const Document& document, const JsonText& diagnostics) {
  Notify("textDocument/publishDiagnostics",
         JsonText::Object({{"uri", document.uri}, {"version", document.version}})
             .Set("diagnostics", diagnostics));
}

void WatchFiles() {
  const JsonText watchers = JsonText::List({JsonText::Object({{"globPattern", "**/*"}})});
  const JsonText registration =
      JsonText::Object({{"id", "files"},
                        {"method", "workspace/didChangeWatchedFiles"},
                        {"registerOptions", JsonText::Object({{"watchers", watchers}})}});
  Send(JsonText::Object(
      {{"id", "watch"},
       {"method", "client/registerCapability"},
       {"params", JsonText::Object({{"registrations", JsonText::List({registration})}})}}));
}

}  // namespace glslang_ext::lsp
