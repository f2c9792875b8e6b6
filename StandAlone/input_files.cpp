#include "StandAlone/input_files.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "Driver/source_files.h"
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
  const char* reason = std::strerror(errno);
  return Failure{"cannot read `" + path + "`: " + reason};
}

Result<std::vector<uint32_t>> InputFiles::ReadModule(const std::string& path) {
  const Result<std::string> bytes = ReadInput(path);
  if (!bytes) return bytes.failure();
  Result<std::vector<uint32_t>> words = ModuleFromBytes(*bytes);
  if (!words) return Failure{path + ": " + words.failure().message};
  return words;
}

const std::string* InputFiles::Find(const std::string& path) const {
  const IncludedFile* file = FindAmong(regular_files_, path);
  return file ? &file->name : nullptr;
}

}  // namespace glslang_ext
