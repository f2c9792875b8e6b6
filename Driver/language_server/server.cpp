#include "Driver/language_server/server.h"

#include <condition_variable>
#include <cstdlib>
#include <list>
#include <mutex>

#include "Driver/language_server/framing.h"
#include "Driver/language_server/messages.h"
#include "Driver/language_server/session.h"
#include "Driver/platform/file.h"
#include "Driver/platform/process.h"
#include "Driver/platform/threads.h"

namespace glslang_ext::lsp {
namespace {

// One thread reads while the other answers, so that a cancellation arrives in time and a run of
// changes is checked once. Each takes whichever job is free: the one that has read a message then
// answers it without waking the other, and a single thread would do too.
class Server {
 public:
  explicit Server(const FlagRules& rules) : session_(rules) {}

  void Run() {
    for (std::unique_lock lock(mutex_);;) {
      const bool has_work = !queue_.empty() || has_stale_document_;
      if (has_work && !is_answering_) {
        TakeTurn(lock, is_answering_, &Server::Answer);
      } else if (!has_input_ended_ && !is_reading_) {
        TakeTurn(lock, is_reading_, &Server::Read);
      } else if (has_input_ended_) {
        return;
      } else {
        has_changed_.wait(lock);
      }
    }
  }

  bool is_shut_down() const { return session_.is_shut_down(); }

 private:
  using Lock = std::unique_lock<std::mutex>;

  struct Incoming {
    explicit Incoming(Result<batch::JsonValue> read) : message(std::move(read)) {}

    Result<batch::JsonValue> message;
    std::atomic<bool> is_cancelled = false;
  };

  void TakeTurn(Lock& lock, bool& is_taken, void (Server::*job)(Lock&)) {
    is_taken = true;
    (this->*job)(lock);
    is_taken = false;
    has_changed_.notify_all();
  }

  // A message stays in the queue while it is answered, where a cancellation finds it.
  void Answer(Lock& lock) {
    const Incoming* next = queue_.empty() ? nullptr : &queue_.front();
    lock.unlock();
    if (next != nullptr) {
      session_.Handle(next->message, next->is_cancelled);
    } else {
      session_.Work();
    }
    const bool has_stale_document = session_.has_work();
    lock.lock();
    if (next != nullptr) queue_.pop_front();
    has_stale_document_ = has_stale_document;
  }

  void Read(Lock& lock) {
    lock.unlock();
    const size_t count = input_.Read(buffer_).value_or(0);
    frames_.Feed({buffer_.data(), count});
    std::list<Incoming> read;
    while (std::optional<Result<std::string>> content = frames_.Next())
      read.emplace_back(*content ? ParseMessage(std::move(**content)) : content->failure());
    lock.lock();
    has_input_ended_ = count == 0;
    while (!read.empty() && !has_input_ended_) {
      const JsonView message = read.front().message ? JsonView(*read.front().message) : JsonView();
      has_input_ended_ = message["method"].text() == "exit";
      if (message["method"].text() == "$/cancelRequest") Cancel(IdOf(message["params"]));
      queue_.splice(queue_.end(), read, read.begin());
    }
  }

  void Cancel(const JsonText& id) {
    for (Incoming& it : queue_) {
      if (it.message && IdOf(JsonView(*it.message)).text() == id.text()) it.is_cancelled = true;
    }
  }

  std::mutex mutex_;
  std::condition_variable has_changed_;
  std::list<Incoming> queue_;
  bool has_stale_document_ = false;
  bool has_input_ended_ = false;

  // Each flag stands for a lock on the members after it.
  bool is_answering_ = false;
  Session session_;
  bool is_reading_ = false;
  const platform::File input_ = platform::StandardInput();
  std::string buffer_ = std::string(size_t{1} << 16, '\0');
  FrameReader frames_;
};

}  // namespace

int Serve(const FlagRules& rules) {
  platform::KeepFreedMemory();
  Server server(rules);
  platform::RunOnThreads(2, [&] { server.Run(); });
  return server.is_shut_down() ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace glslang_ext::lsp
