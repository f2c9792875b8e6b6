#include "Driver/batch/output_folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "Driver/batch/plan.h"
#include "Driver/file_system.h"

namespace glslang_ext::batch {
namespace {

constexpr std::string_view kStagedPrefix = "staged-";
constexpr size_t kBufferBytes = size_t{64} << 10;

bool MakeFoldersAbove(int base, const std::string& path) {
  for (size_t slash = 0; (slash = path.find('/', slash + 1)) != std::string::npos;) {
    if (mkdirat(base, path.substr(0, slash).c_str(), 0777) != 0 && errno != EEXIST) return false;
  }
  return true;
}

std::string PrivateName(std::string_view name) {
  return std::string(kPrivateFolder).append("/").append(name);
}

}  // namespace

Result<std::unique_ptr<OutputFolder>> OutputFolder::Open(const std::string& path,
                                                         const std::function<void()>& on_wait) {
  std::unique_ptr<OutputFolder> it(new OutputFolder(path));
  const std::string lock_path = it->PathOf(PrivateName("lock"));
  if (!MakeFoldersAbove(AT_FDCWD, lock_path) ||
      (it->folder_ = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0 ||
      (it->lock_ = open(lock_path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) < 0) {
    return it->CannotWrite("");
  }
  // The system lets go of this lock however its process ends.
  it->is_locked_ = flock(it->lock_, LOCK_EX | LOCK_NB) == 0;
  if (!it->is_locked_ && errno == EWOULDBLOCK) {
    if (on_wait) on_wait();
    do {
      it->is_locked_ = flock(it->lock_, LOCK_EX) == 0;
    } while (!it->is_locked_ && errno == EINTR);
  }
  if (!it->is_locked_) {
    const std::string reason = std::strerror(errno);
    return Failure{"cannot lock `" + lock_path + "`: " + reason};
  }
  it->RemoveStagedFiles();
  return it;
}

OutputFolder::~OutputFolder() {
  if (is_locked_) RemoveStagedFiles();
  for (const int file : {log_, folder_, lock_}) {
    if (file >= 0) close(file);
  }
}

Failure OutputFolder::CannotWrite(std::string_view name) const {
  const std::string reason = std::strerror(errno);
  return {"cannot write `" + PathOf(name) + "`: " + reason};
}

void OutputFolder::RemoveStagedFiles() const {
  DIR* folder = opendir(PathOf(kPrivateFolder).c_str());
  if (!folder) return;
  while (const dirent* entry = readdir(folder)) {
    if (std::string_view(entry->d_name).starts_with(kStagedPrefix)) {
      unlinkat(dirfd(folder), entry->d_name, 0);
    }
  }
  closedir(folder);
}

Result<std::optional<StagedFile>> OutputFolder::Stage(const std::string& name, const Digest& digest,
                                                      const Producer& produce) {
  const Digest present = DigestOf(name);
  if (present && present == digest) return std::optional<StagedFile>();
  StagedFile staged{PrivateName(kStagedPrefix) + std::to_string(staged_count_++), name,
                    static_cast<bool>(present)};
  const int file =
      openat(folder_, staged.temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file < 0) return CannotWrite(name);
  std::optional<Failure> failure;
  produce([&](std::string_view piece) {
    if (!failure && !WriteAll(file, piece)) failure = CannotWrite(name);
  });
  // Some file systems report a failed write only now.
  if (close(file) != 0 && !failure) failure = CannotWrite(name);
  if (failure) return *failure;
  return std::optional(std::move(staged));
}

std::optional<Failure> OutputFolder::Commit(const StagedFile& file,
                                            const std::function<void()>& make_way) {
  const auto move = [&] {
    return file.is_swapped
               ? SwapIntoPlace(folder_, file.temporary, file.name)
               : renameat(folder_, file.temporary.c_str(), folder_, file.name.c_str()) == 0;
  };
  if (move()) return std::nullopt;
  const bool is_blocked = errno == ENOTDIR || errno == EISDIR;
  if (!is_blocked && errno != ENOENT) return CannotWrite(file.name);
  const std::lock_guard lock(folders_mutex_);
  if (is_blocked && make_way) {
    make_way();
    unlinkat(folder_, file.name.c_str(), AT_REMOVEDIR);
  }
  if (MakeFoldersAbove(folder_, file.name) && move()) return std::nullopt;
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
  return Commit(**staged);
}

bool OutputFolder::RemoveIfUnchanged(const std::string& name, const Digest& digest) {
  const bool is_removed = DigestOf(name) == digest && unlinkat(folder_, name.c_str(), 0) == 0;
  for (std::string above = name; above.find('/') != std::string::npos;) {
    above.erase(above.rfind('/'));
    if (unlinkat(folder_, above.c_str(), AT_REMOVEDIR) != 0 && errno != ENOENT) break;
  }
  return is_removed;
}

std::optional<Failure> OutputFolder::OpenLog(const std::string& name, size_t size) {
  log_name_ = name;
  log_ = openat(folder_, name.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (log_ < 0 || ftruncate(log_, static_cast<off_t>(size)) != 0) return CannotWrite(name);
  return std::nullopt;
}

std::optional<Failure> OutputFolder::AppendToLog(std::string_view bytes) {
  if (!log_failure_ && !WriteAll(log_, bytes)) log_failure_ = CannotWrite(log_name_);
  return log_failure_;
}

}  // namespace glslang_ext::batch
