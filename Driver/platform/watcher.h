#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace glslang_ext::platform {

struct FolderEntry {
  std::string folder;  // As Watch was given it.
  std::string name;
};

struct FileChanges {
  // Each was written, made, removed or renamed. Entries that nobody has asked for may be here too.
  std::vector<FolderEntry> entries;
  // The system has lost count, or a watched folder itself has gone, so anything may have changed.
  bool is_incomplete = false;
};

// Sleeps until files change. For one thread at a time, and after CatchInterrupts.
class Watcher {
 public:
  // Null on failure. Here and below, `errno` says why.
  static std::unique_ptr<Watcher> Start();
  virtual ~Watcher() = default;

  // Reports from now on each name that comes or goes in `folder`, and the next write to its file
  // `name`, which need not exist.
  virtual bool Watch(const std::string& folder, const std::string& name) = 0;
  // Returns nothing once `limit` has passed, or the process is interrupted.
  virtual FileChanges Wait(std::optional<std::chrono::milliseconds> limit) = 0;
};

}  // namespace glslang_ext::platform
