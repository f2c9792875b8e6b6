#include "StandAlone/input_files.h"

#include <algorithm>

#include "Driver/platform/file.h"
#include "Driver/source_files.h"
#include "StandAlone/response_files.h"
#include "glslang-ext/api/files.h"
#include "glslang-ext/api/module.h"

namespace glslang_ext {
namespace {

const IncludedFile* FindAmong(const std::vector<IncludedFile>& files, const std::string& path) {
  if (files.empty()) return nullptr;
  const std::string identity = platform::StatusOf(path).identity;
  const auto found = std::find_if(files.begin(), files.end(),
                                  [&](const IncludedFile& it) { return it.identity == identity; });
  return found == files.end() ? nullptr : &*found;
}

}  // namespace

std::optional<IncludedFile> InputFiles::Read(const std::string& path) {
  if (const IncludedFile* stream = FindAmong(streams_, path)) {
    return IncludedFile{path, stream->text, stream->identity};
  }
  platform::FileKind kind{};
  std::optional<IncludedFile> file = ReadSourceFile(path, kind);
  if (file && kind == platform::FileKind::kRegular) {
    regular_files_.push_back({path, "", file->identity});
  } else if (file) {
    streams_.push_back(*file);
  }
  return file;
}

Result<std::string> InputFiles::ReadInput(const std::string& path) {
  std::optional<IncludedFile> file = Read(path == "-" ? platform::kStandardInputPath : path);
  if (file && file->text.size() > kMaxFileBytes) {
    return Failure{"`" + path + "` is larger than " + std::to_string(kMaxFileBytes >> 20) + " MiB"};
  }
  if (file) return std::move(file->text);
  const std::string reason = platform::LastError();
  return Failure{"cannot read `" + path + "`: " + reason};
}

Result<std::vector<uint32_t>> InputFiles::ReadModule(const std::string& path) {
  const Result<std::string> bytes = ReadInput(path);
  if (!bytes) return bytes.failure();
  Result<std::vector<uint32_t>> words = ModuleFromBytes(*bytes);
  if (!words) return Failure{path + ": " + words.failure().message};
  return words;
}

std::string ReadStartOfFile(const std::string& path, size_t size) {
  const platform::File file(path, platform::OpenMode::kReadAtOnce);
  std::string bytes(file.is_open() ? size : 0, '\0');
  size_t done = 0;
  while (done < bytes.size()) {
    const size_t count = file.Read(std::span(bytes).subspan(done)).value_or(0);
    if (count == 0) break;
    done += count;
  }
  bytes.resize(done);
  return bytes;
}

const std::string* InputFiles::Find(const std::string& path) const {
  const IncludedFile* file = FindAmong(regular_files_, path);
  if (file) return &file->name;
  for (const std::string& response_file : ResponseFiles()) {
    const platform::FileStatus status = platform::StatusOf(response_file);
    if (status.kind != platform::FileKind::kRegular) continue;
    if (status.identity == platform::StatusOf(path).identity) return &response_file;
  }
  return nullptr;
}

}  // namespace glslang_ext
