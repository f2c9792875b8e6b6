#include "Driver/platform/watcher.h"

#include <poll.h>
#include <sys/inotify.h>

#include <cstring>
#include <map>
#include <set>

#include "Driver/platform/file.h"
#include "Driver/platform/interrupt.h"

namespace glslang_ext::platform {
namespace {

// A write counts once the file is closed, so that half of a save is never reported.
constexpr uint32_t kOfEntries = IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE;
constexpr uint32_t kOfFolder = IN_DELETE_SELF | IN_MOVE_SELF;

class InotifyWatcher final : public Watcher {
 public:
  explicit InotifyWatcher(File queue) : queue_(std::move(queue)) {}

  bool Watch(const std::string& folder, const std::string& /*name*/) override {
    if (watched_.contains(folder)) return true;
    const int id = inotify_add_watch(descriptor(), folder.c_str(), kOfEntries | kOfFolder);
    if (id < 0) return false;
    watched_.insert(folder);
    folders_.emplace(id, folder);
    return true;
  }

  FileChanges Wait(std::optional<std::chrono::milliseconds> limit) override {
    pollfd sources[] = {{descriptor(), POLLIN}, {static_cast<int>(HandleOfInterrupt()), POLLIN}};
    poll(sources, std::size(sources), limit ? static_cast<int>(limit->count()) : -1);
    FileChanges changes;
    char events[size_t{64} << 10];
    const size_t size = IsInterrupted() ? 0 : queue_.Read(events).value_or(0);
    inotify_event event{};
    for (size_t at = 0; at < size; at += sizeof event + event.len) {
      std::memcpy(&event, events + at, sizeof event);
      changes.is_incomplete |= (event.mask & (kOfFolder | IN_Q_OVERFLOW | IN_UNMOUNT)) != 0;
      if (event.len == 0) continue;
      for (auto [it, end] = folders_.equal_range(event.wd); it != end; ++it)
        changes.entries.push_back({it->second, events + at + sizeof event});
    }
    return changes;
  }

 private:
  int descriptor() const { return static_cast<int>(queue_.handle()); }

  const File queue_;
  std::set<std::string> watched_;
  std::multimap<int, std::string> folders_;  // One that is mounted twice has two paths.
};

}  // namespace

std::unique_ptr<Watcher> Watcher::Start() {
  File queue(inotify_init1(IN_CLOEXEC | IN_NONBLOCK));
  return queue.is_open() ? std::make_unique<InotifyWatcher>(std::move(queue)) : nullptr;
}

}  // namespace glslang_ext::platform
