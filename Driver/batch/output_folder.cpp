#include "Driver/batch/output_folder.h"

#include <cerrno>

#include "Driver/batch/plan.h"

namespace glslang_ext::batch {
namespace {

using platform::OpenMode;

constexpr std::string_view kStagedPrefix = "staged-";
constexpr size_t kBufferBytes = size_t{64} << 10;

std::string PrivateName(std::string_view name) {
  return std::string(kPrivateFolder).append("/").append(name);
}

}  // namespace

Result<std::unique_ptr<OutputFolder>> OutputFolder::Open(const std::string& path,
                                                         const std::function<void()>& on_wait) {
  std::unique_ptr<OutputFolder> it(new OutputFolder(path));
  const std::string lock_path = it->PathOf(PrivateName("lock"));
  if (!platform::Folder().MakeFoldersAbove(lock_path)) return it->CannotWrite("");
  std::optional<platform::Folder> folder = platform::Folder::Open(path);
  if (!folder) return it->CannotWrite("");
  it->folder_ = std::move(*folder);
  it->lock_ = platform::File(lock_path, OpenMode::kLock);
  if (!it->lock_.is_open()) return it->CannotWrite("");
  it->is_locked_ = it->lock_.TryLock();
  if (!it->is_locked_ && errno == EWOULDBLOCK) {
    if (on_wait) on_wait();
    it->is_locked_ = it->lock_.Lock();
  }
  if (!it->is_locked_) {
    const std::string reason = platform::LastError();
    return Failure{"cannot lock `" + lock_path + "`: " + reason};
  }
  it->RemoveStagedFiles();
  return it;
}

OutputFolder::~OutputFolder() {
  if (is_locked_) RemoveStagedFiles();
}

Failure OutputFolder::CannotWrite(std::string_view name) const {
  const std::string reason = platform::LastError();
  return {"cannot write `" + PathOf(name) + "`: " + reason};
}

void OutputFolder::RemoveStagedFiles() const {
  const auto names = platform::ListFolder(PathOf(kPrivateFolder));
  if (!names) return;
  for (const std::string& name : *names) {
    if (name.starts_with(kStagedPrefix)) folder_.RemoveFile(PrivateName(name));
  }
}

Result<std::optional<StagedFile>> OutputFolder::Stage(const std::string& name, const Digest& digest,
                                                      const Producer& produce) {
  const Digest present = DigestOf(name);
  if (present && present == digest) return std::optional<StagedFile>();
  StagedFile staged{PrivateName(kStagedPrefix) + std::to_string(staged_count_++), name,
                    static_cast<bool>(present)};
  platform::File file = folder_.OpenFile(staged.temporary, OpenMode::kCreateNew);
  if (!file.is_open()) return CannotWrite(name);
  std::optional<Failure> failure;
  produce([&](std::string_view piece) {
    if (!failure && !file.Write(piece)) failure = CannotWrite(name);
  });
  if (!file.Close() && !failure) failure = CannotWrite(name);
  if (failure) return *failure;
  return std::optional(std::move(staged));
}

std::optional<Failure> OutputFolder::Commit(const StagedFile& file,
                                            const std::function<void()>& make_way) {
  const auto move = [&] {
    return file.is_swapped ? folder_.SwapIntoPlace(file.temporary, file.name)
                           : folder_.Rename(file.temporary, file.name);
  };
  if (move()) return std::nullopt;
  const bool is_blocked = errno == ENOTDIR || errno == EISDIR;
  if (!is_blocked && errno != ENOENT) return CannotWrite(file.name);
  const std::lock_guard lock(folders_mutex_);
  if (is_blocked && make_way) {
    make_way();
    folder_.RemoveEmptyFolder(file.name);
  }
  if (folder_.MakeFoldersAbove(file.name) && move()) return std::nullopt;
  return CannotWrite(file.name);
}

std::optional<Failure> OutputFolder::Replace(const std::string& name, const Producer& produce) {
  const Producer in_large_pieces = [&](const Sink& sink) {
    std::string buffer;
    produce([&](std::string_view piece) {
      if (buffer.append(piece).size() < kBufferBytes) return;
      sink(buffer);
      buffer.clear();
    });
    sink(buffer);
  };
  Hasher hasher;
  in_large_pieces([&](std::string_view piece) { hasher.AddBytes(piece); });
  Result<std::optional<StagedFile>> staged = Stage(name, hasher.digest(), in_large_pieces);
  if (!staged) return staged.failure();
  if (!*staged) return std::nullopt;
  // The next build would take an index that a power cut had emptied for another program's.
  (*staged)->is_swapped = false;
  // Windows does not replace a file that is open.
  if (name == log_name_) log_.Close();
  return Commit(**staged);
}

// In two steps, since some file systems take one for no change at all.
void OutputFolder::ChangeCase(const std::string& name, const std::string& new_name) {
  const std::string aside = PrivateName(kStagedPrefix) + std::to_string(staged_count_++);
  if (folder_.Rename(name, aside) && !folder_.Rename(aside, new_name)) folder_.Rename(aside, name);
}

bool OutputFolder::RemoveIfUnchanged(const std::string& name, const Digest& digest) {
  const bool is_removed = DigestOf(name) == digest && folder_.RemoveFile(name);
  for (std::string above = name; above.find('/') != std::string::npos;) {
    above.erase(above.rfind('/'));
    if (!folder_.RemoveEmptyFolder(above) && errno != ENOENT) break;
  }
  return is_removed;
}

std::optional<Failure> OutputFolder::OpenLog(const std::string& name, size_t size) {
  log_name_ = name;
  log_ = folder_.OpenFile(name, OpenMode::kAppend);
  if (!log_.is_open() || !log_.Truncate(size)) return CannotWrite(name);
  return std::nullopt;
}

std::optional<Failure> OutputFolder::AppendToLog(std::string_view bytes) {
  if (!log_failure_ && !log_.Write(bytes)) log_failure_ = CannotWrite(log_name_);
  return log_failure_;
}

}  // namespace glslang_ext::batch
