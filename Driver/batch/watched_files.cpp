#include "Driver/batch/watched_files.h"

#include <algorithm>
#include <cerrno>
#include <utility>

#include "Driver/platform/file.h"
#include "Driver/platform/interrupt.h"
#include "Driver/platform/path.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext::batch {
namespace {

using platform::CaseFoldedPath;
using platform::FileKind;
using platform::StatusOf;
using Clock = std::chrono::steady_clock;

// A save is often several steps. It is over after this much quiet,
constexpr std::chrono::milliseconds kQuiet{2};
// or after this long if its file is still missing, empty or locked, or the steps never end.
constexpr std::chrono::milliseconds kLongestSave{100};

std::string Join(const std::string& folder, const std::string& name) {
  return folder.ends_with('/') ? folder + name : folder + '/' + name;
}

bool IsFolder(const std::string& path) { return StatusOf(path).kind == FileKind::kFolder; }

bool LooksSaved(const std::string& path) {
  const platform::FileStatus status = StatusOf(path);
  if (status.kind != FileKind::kRegular) return status.kind != FileKind::kMissing;
  return status.size > 0 && platform::File(path, platform::OpenMode::kReadAtOnce).is_open();
}

// Linux reports its limits on watching as those of a disk and of open files.
Failure CannotWatch(const std::string& folder) {
  const bool is_limit = errno == ENOSPC || errno == EMFILE;
  const std::string reason =
      is_limit ? "the system's limit on watched files is reached" : platform::LastError();
  return {"cannot watch `" + folder + "`: " + reason};
}

}  // namespace

Result<std::unique_ptr<WatchedFiles>> WatchedFiles::Start(std::string root,
                                                          const std::string& output_folder) {
  std::unique_ptr<WatchedFiles> it(new WatchedFiles);
  it->watcher_ = platform::Watcher::Start();
  if (!it->watcher_) return CannotWatch(root);
  it->root_ = std::move(root);
  it->output_key_ = CaseFoldedPath(platform::ResolvePath(output_folder));
  if (!IsFolder(it->root_)) it->AddFileOfPlan(".");
  return it;
}

void WatchedFiles::AddFileOfSet(const std::string& path, uint32_t set) {
  const std::lock_guard lock(mutex_);
  Paths::value_type& added = *paths_.try_emplace(path).first;
  added.second.sets.insert(set);
  if (std::exchange(added.second.is_watched, true)) return;
  const std::string absolute =
      platform::IsAbsolutePath(path) ? platform::PortablePath(path) : root_ + path;
  WatchWayTo(absolute, added);
  const FileKind kind = platform::StatusOfName(absolute).kind;
  added.second.was_missing = kind == FileKind::kMissing;
  if (kind == FileKind::kLink) WatchWayTo(platform::ResolvePath(absolute), added);
}

void WatchedFiles::AddListedFolder(const std::string& path) {
  const std::lock_guard lock(mutex_);
  const std::string& folder = RealFolder(root_ + path + '/');
  listed_folders_.insert(CaseFoldedPath(folder));
  Watch(folder, "");
}

// Outside the working folder it starts as deep as it can, since the folders above are busy ones;
// but above any link, which may be given another target.
void WatchedFiles::WatchWayTo(const std::string& absolute, Paths::value_type& path) {
  size_t slash = absolute.starts_with(root_) ? root_.size() - 1 : absolute.rfind('/');
  const auto can_start_at = [&](const std::string& folder) {
    return IsFolder(folder) && (platform::kIsWindows || Join(RealFolder(folder), "") == folder);
  };
  while (slash != absolute.npos && slash > 0 && !can_start_at(absolute.substr(0, slash + 1)))
    slash = absolute.rfind('/', slash - 1);
  while (slash != absolute.npos) {
    const size_t next = absolute.find('/', slash + 1);
    const std::string name = absolute.substr(slash + 1, next - slash - 1);
    if (!name.empty() && name != "." && name != "..") {
      const std::string& folder = RealFolder(absolute.substr(0, slash + 1));
      paths_through_[CaseFoldedPath(Join(folder, name))].insert(&path);
      Watch(folder, name);
    }
    slash = next != absolute.npos && IsFolder(absolute.substr(0, next + 1)) ? next : absolute.npos;
  }
}

const std::string& WatchedFiles::RealFolder(const std::string& folder) {
  const auto [known, is_new] = real_folders_.try_emplace(folder);
  if (is_new) known->second = platform::RealPath(folder);
  return known->second;
}

// If the folder has just gone, the one above it says so. One that may not be read is left out.
void WatchedFiles::Watch(const std::string& folder, const std::string& name) {
  if (folder.empty()) return;
  watched_folders_.insert(CaseFoldedPath(folder));
  if (watcher_->Watch(folder, name) || errno == ENOENT || errno == EACCES) return;
  if (!failure_) failure_ = CannotWatch(folder);
}

bool WatchedFiles::Take(const platform::FolderEntry& entry, Edits& edits,
                        std::set<std::string>& saved) {
  const std::string path = Join(entry.folder, entry.name);
  const std::string key = CaseFoldedPath(path);
  const bool is_listed = listed_folders_.contains(CaseFoldedPath(entry.folder));
  bool matters = watched_folders_.contains(key) ||
                 (is_listed && !entry.name.starts_with('.') && ChangesListing(path));
  edits.affects_plan |= matters;
  if (const auto through = paths_through_.find(key); through != paths_through_.end()) {
    for (Paths::value_type* it : through->second) {
      it->second.is_watched = false;
      edits.sets.insert(it->second.sets.begin(), it->second.sets.end());
    }
    matters = true;
  }
  if (matters) saved.insert(path);
  return matters;
}

// Whether it is a shader or a folder that the plan does not have.
bool WatchedFiles::ChangesListing(const std::string& path) const {
  const std::string key = CaseFoldedPath(path);
  if (IsFolder(path)) return key != output_key_;
  if (!StageFromFileName(path)) return false;
  const auto through = paths_through_.find(key);
  return through == paths_through_.end() ||
         std::any_of(through->second.begin(), through->second.end(),
                     [](const Paths::value_type* it) { return it->second.was_missing; });
}

Result<Edits> WatchedFiles::Wait() {
  if (failure_) return *failure_;
  Edits edits;
  std::set<std::string> saved;
  std::optional<Clock::time_point> deadline;
  while (!deadline || Clock::now() < *deadline) {
    const platform::FileChanges changes =
        watcher_->Wait(deadline ? std::optional(kQuiet) : std::nullopt);
    if (platform::IsInterrupted()) return Edits();
    bool matters = changes.is_incomplete;
    edits.affects_plan |= changes.is_incomplete;
    for (const platform::FolderEntry& entry : changes.entries) matters |= Take(entry, edits, saved);
    if (matters && !deadline) deadline = Clock::now() + kLongestSave;
    if (deadline && !matters && std::all_of(saved.begin(), saved.end(), LooksSaved)) break;
  }
  real_folders_.clear();
  edits.affects_plan |= edits.sets.erase(kPlan) != 0;
  const auto has_gone = [](const std::string& path) {
    return platform::StatusOfName(path).kind == FileKind::kMissing;
  };
  // Of a folder's shaders, one that is removed leaves the plan.
  edits.affects_plan |=
      !listed_folders_.empty() && std::any_of(saved.begin(), saved.end(), has_gone);
  return edits;
}

}  // namespace glslang_ext::batch
