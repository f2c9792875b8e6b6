#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "Driver/platform/watcher.h"
#include "glslang-ext/api/result.h"

namespace glslang_ext::batch {

// What has to be done after some files have changed.
struct Edits {
  bool affects_plan = false;  // Then it must be made anew, with new WatchedFiles.
  std::set<uint32_t> sets;
};

// Knows which of one plan's sets depend on which paths, and waits for those to change.
//
// Each path is added before it is read, so no save falls between the two. A path where nothing was
// found counts too: that is where a header would have to appear to shadow another.
class WatchedFiles {
 public:
  // `root` is the working folder: absolute, without links, and with a slash at its end. It need not
  // exist. What comes to be at `output_folder` is no new folder of shaders.
  static Result<std::unique_ptr<WatchedFiles>> Start(std::string root,
                                                     const std::string& output_folder);

  // These may be called from several threads at once.
  void AddFileOfSet(const std::string& path, uint32_t set);
  void AddFileOfPlan(const std::string& path) { AddFileOfSet(path, kPlan); }
  void AddListedFolder(const std::string& path);

  // Until a change that matters is over. Returns no edits if the process is interrupted, and fails
  // if the system has refused to watch a folder.
  Result<Edits> Wait();

 private:
  static constexpr uint32_t kPlan = UINT32_MAX;

  struct Path {
    std::set<uint32_t> sets;
    // Until an entry on its way changes, after which it may lead elsewhere.
    bool is_watched = false;
    bool was_missing = false;
  };
  using Paths = std::map<std::string, Path>;

  WatchedFiles() = default;
  void WatchWayTo(const std::string& absolute, Paths::value_type& path);
  const std::string& RealFolder(const std::string& folder);
  void Watch(const std::string& folder, const std::string& name);
  // Returns whether it matters. Adds the files that are being saved to `saved`.
  bool Take(const platform::FolderEntry& entry, Edits& edits, std::set<std::string>& saved);
  bool ChangesListing(const std::string& path) const;

  std::string root_;
  std::string output_key_;
  std::unique_ptr<platform::Watcher> watcher_;

  std::mutex mutex_;  // Guards the rest while paths are added.
  Paths paths_;
  // These go by keys: paths that are absolute, without links above their last name, and
  // case-folded.
  std::map<std::string, std::set<Paths::value_type*>> paths_through_;
  std::set<std::string> watched_folders_;
  std::set<std::string> listed_folders_;
  std::map<std::string, std::string> real_folders_;  // Forgotten at each change.
  std::optional<Failure> failure_;
};

}  // namespace glslang_ext::batch
