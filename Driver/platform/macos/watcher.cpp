#include "Driver/platform/watcher.h"

#include <fcntl.h>
#include <sys/event.h>
#include <sys/resource.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "Driver/platform/folder.h"
#include "Driver/platform/interrupt.h"

// kqueue needs each file open, and says of a folder only that its list has changed. FSEvents does
// more, but its framework takes longer to load than a shader takes to compile.

namespace glslang_ext::platform {
namespace {

constexpr uint32_t kHasGone = NOTE_DELETE | NOTE_RENAME | NOTE_REVOKE;

using Identities = std::map<std::string, std::string>;  // By name.

Identities IdentitiesIn(const std::string& folder) {
  Identities identities;
  for (const std::string& name : ListFolder(folder).value_or(std::vector<std::string>()))
    identities[name] = StatusOfName(folder + '/' + name).identity;
  return identities;
}

// A process starts with room for 256, and the system refuses more than it can give.
void AllowManyOpenFiles() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  for (rlim_t count = rlim_t{1} << 20; count > limit.rlim_cur; count /= 2) {
    const rlimit raised{count, limit.rlim_max};
    if (setrlimit(RLIMIT_NOFILE, &raised) == 0) return;
  }
}

class KqueueWatcher final : public Watcher {
 public:
  explicit KqueueWatcher(File queue) : queue_(std::move(queue)) {}

  bool Register(intptr_t descriptor, int16_t filter, uint32_t notes) const {
    const struct kevent change = {static_cast<uintptr_t>(descriptor), filter, EV_ADD | EV_CLEAR,
                                  notes};
    return kevent(static_cast<int>(queue_.handle()), &change, 1, nullptr, 0, nullptr) == 0;
  }

  bool Watch(const std::string& folder, const std::string& name) override {
    if (!Open({folder, ""})) return false;
    const bool is_file = StatusOfName(folder + '/' + name).kind == FileKind::kRegular;
    return !is_file || Open({folder, name});
  }

  FileChanges Wait(std::optional<std::chrono::milliseconds> limit) override {
    const auto count = static_cast<long>(limit ? limit->count() : 0);
    const timespec time{count / 1000, count % 1000 * 1000000};
    struct kevent events[256];
    const int size = kevent(static_cast<int>(queue_.handle()), nullptr, 0, events,
                            std::size(events), limit ? &time : nullptr);
    FileChanges changes;
    for (int i = 0; i < size && !IsInterrupted(); ++i) {
      const auto found = by_descriptor_.find(static_cast<intptr_t>(events[i].ident));
      if (found == by_descriptor_.end()) continue;
      Watched& watched = found->second;
      if (watched.entry.name.empty()) {
        changes.is_incomplete |= (events[i].fflags & kHasGone) != 0;
        AddChangedNames(watched, changes);
      } else {
        changes.entries.push_back(watched.entry);
      }
    }
    // The name may now be another file's, which the next Watch opens.
    for (const FolderEntry& entry : changes.entries) {
      const auto open = descriptors_.extract(entry.folder + '/' + entry.name);
      if (open) by_descriptor_.erase(open.mapped());
    }
    return changes;
  }

 private:
  struct Watched {
    File file;
    FolderEntry entry;  // Without a name for the folder itself.
    Identities identities;
  };

  bool Open(const FolderEntry& entry) {
    const std::string path = entry.folder + '/' + entry.name;
    if (descriptors_.contains(path)) return true;
    File file(open(path.c_str(), O_EVTONLY | O_CLOEXEC));
    const intptr_t descriptor = file.handle();
    if (!file.is_open() || !Register(descriptor, EVFILT_VNODE, NOTE_WRITE | NOTE_ATTRIB | kHasGone))
      return false;
    descriptors_[path] = descriptor;
    by_descriptor_[descriptor] = {std::move(file), entry,
                                  entry.name.empty() ? IdentitiesIn(entry.folder) : Identities()};
    return true;
  }

  static void AddChangedNames(Watched& folder, FileChanges& changes) {
    Identities now = IdentitiesIn(folder.entry.folder);
    Identities changed;
    std::set_symmetric_difference(now.begin(), now.end(), folder.identities.begin(),
                                  folder.identities.end(), std::inserter(changed, changed.end()));
    for (const auto& [name, identity] : changed)
      changes.entries.push_back({folder.entry.folder, name});
    folder.identities = std::move(now);
  }

  const File queue_;
  std::map<std::string, intptr_t> descriptors_;  // By path.
  std::map<intptr_t, Watched> by_descriptor_;
};

}  // namespace

std::unique_ptr<Watcher> Watcher::Start() {
  AllowManyOpenFiles();
  File queue(kqueue());
  if (!queue.is_open()) return nullptr;
  auto watcher = std::make_unique<KqueueWatcher>(std::move(queue));
  if (!watcher->Register(HandleOfInterrupt(), EVFILT_READ, 0)) return nullptr;
  return watcher;
}

}  // namespace glslang_ext::platform
