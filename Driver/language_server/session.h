#pragma once

#include <atomic>
#include <functional>

#include "Driver/language_server/workspace.h"

namespace glslang_ext::lsp {

// The state of the conversation with one client. No message, and no bug of ours that throws, ends
// it.
class Session {
 public:
  explicit Session(const FlagRules& rules) : workspace_(rules) {}

  // `is_cancelled` may change at any time.
  void Handle(const Result<batch::JsonValue>& message, const std::atomic<bool>& is_cancelled);

  // Whether some document's diagnostics are out of date.
  bool has_work() { return state_ == State::kRunning && workspace_.documents().NextStale(); }
  // Publishes those of one document.
  void Work();

  bool is_shut_down() const { return state_ == State::kShutDown; }

 private:
  enum class State : uint8_t { kNew, kRunning, kShutDown };

  JsonText Answer(std::string_view method, JsonView params, const std::atomic<bool>& is_cancelled);
  void Notice(std::string_view method, JsonView params);
  JsonText Initialize(JsonView params);
  void Refresh();

  State state_ = State::kNew;
  ClientTraits client_;
  Workspace workspace_;
};

}  // namespace glslang_ext::lsp
