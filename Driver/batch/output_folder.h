#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "Driver/batch/digest.h"
#include "Driver/platform/folder.h"
#include "glslang-ext/api/result.h"

namespace glslang_ext::batch {

// A long text is given piece by piece, so that it is never in memory whole.
using Sink = std::function<void(std::string_view)>;
using Producer = std::function<void(const Sink&)>;

struct StagedFile {
  std::string temporary;
  std::string name;
  // With an earlier file. Should a power cut empty it, the next build's hashes will tell.
  bool is_swapped;
};

// The folder that a batch writes, locked against other processes. Names count from it. All but
// AppendToLog may be called from several threads at once.
class OutputFolder {
 public:
  // Makes the folder if need be. Calls `on_wait` if another build has it, and waits for that one.
  static Result<std::unique_ptr<OutputFolder>> Open(const std::string& path,
                                                    const std::function<void()>& on_wait);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  std::string PathOf(std::string_view name) const { return path_ + '/' + std::string(name); }
  Digest DigestOf(const std::string& name) const {
    return DigestOfFile(folder_.OpenFile(name, platform::OpenMode::kReadAtOnce));
  }

  // Writes what is to become `name` under another name. Does nothing if the file has `digest`
  // already: it then keeps its time, so that what depends on it need not run.
  Result<std::optional<StagedFile>> Stage(const std::string& name, const Digest& digest,
                                          const Producer& produce);
  // Puts a staged file in its place, in one step. Calls `make_way`, on one thread at a time, if a
  // folder has its name or a file has that of one of its folders.
  std::optional<Failure> Commit(const StagedFile& file, const std::function<void()>& make_way = {});
  // Both steps. Replacing the log closes it.
  std::optional<Failure> Replace(const std::string& name, const Producer& produce);

  // For two names that the system takes for the same.
  void ChangeCase(const std::string& name, const std::string& new_name);

  // Removes the file if it still has `digest`, and the folders that this leaves empty.
  bool RemoveIfUnchanged(const std::string& name, const Digest& digest);

  // Makes `name`, cut to `size` bytes, the file that AppendToLog adds to.
  std::optional<Failure> OpenLog(const std::string& name, size_t size);
  // After one failure, which may leave a part of `bytes` behind, it adds nothing more.
  std::optional<Failure> AppendToLog(std::string_view bytes);

 private:
  explicit OutputFolder(std::string path) : path_(std::move(path)) {}
  // With the reason that `errno` gives.
  Failure CannotWrite(std::string_view name) const;
  void RemoveStagedFiles() const;

  const std::string path_;
  platform::Folder folder_;
  platform::File lock_;
  bool is_locked_ = false;
  std::atomic<uint64_t> staged_count_ = 0;
  std::mutex folders_mutex_;  // So that no thread removes a folder that another has just made.
  platform::File log_;
  std::string log_name_;
  std::optional<Failure> log_failure_;
};

}  // namespace glslang_ext::batch
