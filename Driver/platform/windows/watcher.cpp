#include "Driver/platform/watcher.h"

#include <map>

#include "Driver/platform/interrupt.h"
#include "Driver/platform/windows/system.h"

namespace glslang_ext::platform {
namespace {

// One folder, with a request for its changes that is always under way.
class FolderWatch {
 public:
  FolderWatch(std::string path, HANDLE on_change) : path_(std::move(path)) {
    request_.hEvent = on_change;
  }
  FolderWatch(const FolderWatch&) = delete;
  FolderWatch& operator=(const FolderWatch&) = delete;
  // The system writes to the request until it has ended.
  ~FolderWatch() {
    if (!is_asking_) return;
    CancelIoEx(HandleOf(folder_), &request_);
    while (!HasEnded()) Sleep(1);
  }

  bool Start() {
    folder_ = OpenShared(NativePath(path_), FILE_LIST_DIRECTORY, OPEN_EXISTING,
                         FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OVERLAPPED);
    return (folder_.is_open() && Ask()) || Fail();
  }

  // Returns whether a request had ended, in which case it has made the next.
  bool Collect(FileChanges& changes) {
    if (!is_asking_ || !HasEnded()) return false;
    DWORD size = 0;
    if (!GetOverlappedResult(HandleOf(folder_), &request_, &size, FALSE)) {
      // A request ends with the thread that made it, but the folder keeps its changes for the next.
      changes.is_incomplete |= GetLastError() != ERROR_OPERATION_ABORTED;
    } else if (size == 0) {
      changes.is_incomplete = true;
    } else {
      AddNames(changes);
    }
    changes.is_incomplete |= !Ask();
    return true;
  }

 private:
  bool Ask() {
    constexpr DWORD kFilter = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME |
                              FILE_NOTIFY_CHANGE_LAST_WRITE | FILE_NOTIFY_CHANGE_SIZE;
    return is_asking_ = ReadDirectoryChangesW(HandleOf(folder_), records_, sizeof records_, FALSE,
                                              kFilter, nullptr, &request_, nullptr) != 0;
  }

  bool HasEnded() {
    DWORD size = 0;
    return GetOverlappedResult(HandleOf(folder_), &request_, &size, FALSE) ||
           GetLastError() != ERROR_IO_INCOMPLETE;
  }

  void AddNames(FileChanges& changes) const {
    for (const char* at = records_;;) {
      const auto& record = *reinterpret_cast<const FILE_NOTIFY_INFORMATION*>(at);
      std::string name = Narrow({record.FileName, record.FileNameLength / sizeof(WCHAR)});
      // A folder counts as modified whenever its list is.
      if (record.Action != FILE_ACTION_MODIFIED ||
          StatusOf(path_ + '/' + name).kind != FileKind::kFolder) {
        changes.entries.push_back({path_, std::move(name)});
      }
      if (record.NextEntryOffset == 0) return;
      at += record.NextEntryOffset;
    }
  }

  const std::string path_;
  File folder_;
  OVERLAPPED request_{};
  bool is_asking_ = false;
  alignas(DWORD) char records_[size_t{16} << 10]{};
};

// All the folders share one event, since a wait takes no more than 64.
class WindowsWatcher final : public Watcher {
 public:
  explicit WindowsWatcher(HANDLE event) : on_change_(reinterpret_cast<intptr_t>(event)) {}

  bool Watch(const std::string& folder, const std::string& /*name*/) override {
    const auto [it, is_new] = folders_.try_emplace(folder, folder, HandleOf(on_change_));
    if (!is_new || it->second.Start()) return true;
    folders_.erase(it);
    return false;
  }

  FileChanges Wait(std::optional<std::chrono::milliseconds> limit) override {
    const HANDLE events[] = {HandleOf(HandleOfInterrupt()), HandleOf(on_change_)};
    const DWORD time = limit ? static_cast<DWORD>(limit->count()) : INFINITE;
    for (FileChanges changes; !IsInterrupted();) {
      // A new request resets the event too, so a wait follows only a pass that has made none.
      ResetEvent(HandleOf(on_change_));
      bool has_asked = false;
      for (auto& [path, folder] : folders_) has_asked |= folder.Collect(changes);
      if (!changes.entries.empty() || changes.is_incomplete) return changes;
      if (!has_asked && WaitForMultipleObjects(2, events, FALSE, time) == WAIT_TIMEOUT) break;
    }
    return {};
  }

 private:
  const File on_change_;
  std::map<std::string, FolderWatch> folders_;
};

}  // namespace

std::unique_ptr<Watcher> Watcher::Start() {
  const HANDLE event = CreateEventW(nullptr, TRUE, FALSE, nullptr);
  if (event) return std::make_unique<WindowsWatcher>(event);
  Fail();
  return nullptr;
}

}  // namespace glslang_ext::platform
