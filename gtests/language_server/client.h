#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "Driver/language_server/framing.h"
#include "Driver/language_server/json_values.h"
#include "Driver/language_server/positions.h"

namespace glslang_ext::test {

using lsp::JsonText;
using lsp::JsonView;

// A message from the server.
struct ServerMessage {
  JsonView operator[](std::string_view key) const {
    return value != nullptr ? JsonView(*value)[key] : JsonView();
  }

  std::string text;
  std::shared_ptr<const batch::JsonValue> value;
  std::chrono::steady_clock::time_point arrival;  // Of its last byte.
};

// Runs the `glslang-ext lsp` that was just built, and talks to it. The benchmark does so too.
// Throws std::runtime_error if the server ends, falls silent or sends what is no JSON.
class LanguageClient {
 public:
  LanguageClient();
  ~LanguageClient();
  LanguageClient(const LanguageClient&) = delete;
  LanguageClient& operator=(const LanguageClient&) = delete;

  void SendBytes(std::string_view bytes) const;
  void Notify(std::string_view method, const JsonText& params) const;
  // Gives the response.
  ServerMessage Ask(std::string_view method, const JsonText& params);
  ServerMessage Receive();
  ServerMessage ReceiveResponse();

  void Open(const std::string& uri, std::string_view text) const;
  void Change(const std::string& uri, int version, lsp::TextPosition start, lsp::TextPosition end,
              std::string_view text) const;
  // Until the server has published all that follows from the messages so far.
  void Settle();
  // Closes the server's input, and gives its exit status; negative if a signal ended it.
  int Wait();

  // The last that were published for each URI.
  std::map<std::string, ServerMessage>& diagnostics() { return diagnostics_; }
  // What it has shown or logged, and the methods of its requests.
  std::vector<std::string>& notices() { return notices_; }
  double ResidentMebibytes() const;

 private:
  int process_ = 0;
  int socket_ = -1;
  int last_id_ = 0;
  lsp::FrameReader frames_;
  std::map<std::string, ServerMessage> diagnostics_;
  std::vector<std::string> notices_;
};

JsonText JsonOf(lsp::TextPosition position);
JsonText ParamsAt(const std::string& uri, lsp::TextPosition position);
// A whole request, with its header.
std::string RequestBytes(const JsonText& id, std::string_view method, const JsonText& params);

// `edits` is a list of TextEdits in UTF-16 units.
std::string WithEdits(std::string text, JsonView edits);

}  // namespace glslang_ext::test
