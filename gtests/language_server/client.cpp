#include "gtests/language_server/client.h"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "Driver/language_server/protocol.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext::test {
namespace {

// Far longer than any answer takes, even under the sanitizers on a busy machine.
constexpr int kPatienceMilliseconds = 300'000;

JsonText Message(std::string_view method, const JsonText& params) {
  return JsonText::Object({{"jsonrpc", "2.0"}, {"method", method}, {"params", params}});
}

}  // namespace

LanguageClient::LanguageClient() {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    throw std::runtime_error("cannot make a pair of sockets");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  char program[] = GLSLANG_EXT_EXECUTABLE;
  char subcommand[] = "lsp";
  char* words[] = {program, subcommand, nullptr};
  const int error = posix_spawn(&process_, program, &actions, nullptr, words, environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  socket_ = ends[0];
  if (error != 0) throw std::runtime_error("cannot run the language server");
}

LanguageClient::~LanguageClient() {
  if (process_ != 0) {
    kill(process_, SIGKILL);
    Wait();
  }
  close(socket_);
}

int LanguageClient::Wait() {
  shutdown(socket_, SHUT_WR);
  int status = 0;
  waitpid(std::exchange(process_, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

void LanguageClient::SendBytes(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count <= 0) throw std::runtime_error("the language server has ended");
    bytes.remove_prefix(count);
  }
}

void LanguageClient::Notify(std::string_view method, const JsonText& params) const {
  SendBytes(lsp::Framed(Message(method, params).text()));
}

ServerMessage LanguageClient::Receive() {
  std::optional<Result<std::string>> content;
  while (!(content = frames_.Next())) {
    pollfd input{socket_, POLLIN, 0};
    char buffer[1 << 16];
    const ssize_t count =
        poll(&input, 1, kPatienceMilliseconds) == 1 ? read(socket_, buffer, sizeof buffer) : 0;
    if (count <= 0) throw std::runtime_error("the language server has ended, or is silent");
    frames_.Feed({buffer, static_cast<size_t>(count)});
  }
  if (!*content) throw std::runtime_error(content->failure().message);
  const auto arrival = std::chrono::steady_clock::now();
  Result<batch::JsonValue> value = batch::ParseJson(**content, "response");
  if (!value) throw std::runtime_error(value.failure().message);
  ServerMessage message{std::move(**content), std::make_shared<batch::JsonValue>(std::move(*value)),
                        arrival};
  const std::string_view method = message["method"].text();
  if (method == "textDocument/publishDiagnostics") {
    diagnostics_[std::string(message["params"]["uri"].text())] = message;
  } else if (!method.empty()) {
    notices_.emplace_back(message["id"].exists() ? method : message["params"]["message"].text());
  }
  return message;
}

ServerMessage LanguageClient::ReceiveResponse() {
  for (;;) {
    if (ServerMessage message = Receive(); !message["method"].exists()) return message;
  }
}

ServerMessage LanguageClient::Ask(std::string_view method, const JsonText& params) {
  SendBytes(RequestBytes(++last_id_, method, params));
  for (;;) {
    if (ServerMessage response = ReceiveResponse(); response["id"].integer() == last_id_)
      return response;
  }
}

void LanguageClient::Open(const std::string& uri, std::string_view text) const {
  const JsonText document =
      JsonText::Object({{"uri", uri}, {"languageId", "glsl"}, {"version", 0}, {"text", text}});
  Notify("textDocument/didOpen", JsonText::Object({{"textDocument", document}}));
}

void LanguageClient::Change(const std::string& uri, int version, lsp::TextPosition start,
                            lsp::TextPosition end, std::string_view text) const {
  const JsonText range = JsonText::Object({{"start", JsonOf(start)}, {"end", JsonOf(end)}});
  Notify(
      "textDocument/didChange",
      JsonText::Object({{"textDocument", JsonText::Object({{"uri", uri}, {"version", version}})},
                        {"contentChanges",
                         JsonText::List({JsonText::Object({{"range", range}, {"text", text}})})}}));
}

// The server publishes what is due before it answers, even if that is with an error.
void LanguageClient::Settle() { Ask("$/settle", JsonText::Object()); }

double LanguageClient::ResidentMebibytes() const {
  constexpr std::string_view kKey = "VmRSS:";
  const auto status = ReadSourceFile("/proc/" + std::to_string(process_) + "/status");
  const size_t at = status ? status->text.find(kKey) : std::string::npos;
  if (at == std::string::npos) throw std::runtime_error("cannot read the server's memory");
  return std::atof(&status->text[at + kKey.size()]) / 1024;
}

JsonText JsonOf(lsp::TextPosition position) {
  return JsonText::Object({{"line", position.line}, {"character", position.character}});
}

JsonText ParamsAt(const std::string& uri, lsp::TextPosition position) {
  return JsonText::Object(
      {{"textDocument", JsonText::Object({{"uri", uri}})}, {"position", JsonOf(position)}});
}

std::string RequestBytes(const JsonText& id, std::string_view method, const JsonText& params) {
  return lsp::Framed(Message(method, params).Set("id", id).text());
}

std::string WithEdits(std::string text, JsonView edits) {
  std::map<size_t, std::pair<size_t, std::string_view>, std::greater<>> from_the_end;
  const lsp::LineTable lines(text, lsp::PositionEncoding::kUtf16);
  for (const JsonView edit : edits.items()) {
    from_the_end[lines.OffsetOf(lsp::ReadPosition(edit["range"]["start"]))] = {
        lines.OffsetOf(lsp::ReadPosition(edit["range"]["end"])), edit["newText"].text()};
  }
  for (const auto& [begin, edit] : from_the_end)
    text.replace(begin, edit.first - begin, edit.second);
  return text;
}

}  // namespace glslang_ext::test
