#include "Driver/batch/project_files.h"

#include <iterator>

#include "Driver/batch/pack_writer.h"
#include "Driver/batch/project_header.h"

namespace glslang_ext::batch {
namespace {

using FallibleProducer = std::function<std::optional<Failure>(const Sink&)>;

// Writes beside the file, and renames. `digest` is that of the file, before and after. A link to it
// is kept.
std::optional<Failure> Replace(const std::string& path, Digest& digest,
                               const FallibleProducer& produce) {
  const auto cannot_write = [&] {
    const std::string reason = platform::LastError();
    return Failure{"cannot write `" + path + "`: " + reason};
  };
  const platform::FileKind kind = platform::StatusOf(path).kind;
  if (kind != platform::FileKind::kMissing && kind != platform::FileKind::kRegular)
    return Failure{"cannot write `" + path + "`: it is not a regular file"};
  const platform::Folder here;
  const std::string target = platform::ResolvePath(path);
  const size_t name = target.rfind('/') + 1;
  // Always the same, so that the next build removes what a killed one has left.
  const std::string staged =
      target.substr(0, name) + ".glslang-ext." + DigestOf(target.substr(name)).Hex();
  if (!here.MakeFoldersAbove(target)) return cannot_write();
  here.RemoveFile(staged);
  platform::File file(staged, platform::OpenMode::kCreateNew);
  if (!file.is_open()) return cannot_write();

  Hasher hasher;
  std::optional<Failure> failure;
  const std::optional<Failure> producers_failure = produce([&](std::string_view piece) {
    hasher.AddBytes(piece);
    if (!failure && !file.Write(piece)) failure = cannot_write();
  });
  if (!file.Close() && !failure) failure = cannot_write();
  if (!failure) failure = producers_failure;
  if (!failure && hasher.digest() != digest) {
    if (digest ? here.SwapIntoPlace(staged, target) : here.Rename(staged, target)) {
      digest = hasher.digest();
      return std::nullopt;
    }
    failure = cannot_write();
  }
  here.RemoveFile(staged);
  return failure;
}

}  // namespace

std::string StemOfHeader(const std::string& path) {
  const std::string name = path.substr(path.rfind('/') + 1);
  return name.substr(0, name.rfind('.'));
}

Digest DigestOfFileAt(const std::string& path) {
  if (platform::StatusOf(path).kind != platform::FileKind::kRegular) return {};
  return DigestOfFile({path, platform::OpenMode::kReadAtOnce});
}

std::optional<Failure> UpdateProjectHeader(const Plan& plan, std::span<const JobResult> jobs,
                                           const State& state, const std::string& path,
                                           std::vector<ProjectDiagnostic>& findings) {
  ProjectHeader header = MakeProjectHeader(plan, jobs, state, StemOfHeader(path));
  std::move(header.findings.begin(), header.findings.end(), std::back_inserter(findings));
  Digest on_disk = DigestOfFileAt(path);
  if (on_disk == DigestOf(header.text)) return std::nullopt;
  return Replace(path, on_disk, [&](const Sink& sink) {
    sink(header.text);
    return std::nullopt;
  });
}

std::optional<Failure> UpdatePack(const Plan& plan, std::span<const JobResult> jobs,
                                  const OutputFolder& folder, const Digest& compiler,
                                  size_t threads, PackFile& file, PackRecord& known) {
  const Digest key = KeyOfPack(plan, jobs, compiler);
  if (compiler && file.on_disk && known.key == key && known.file == file.on_disk)
    return std::nullopt;
  const auto write = [&](const Sink& sink) { return WritePack(plan, jobs, folder, threads, sink); };
  if (auto failure = Replace(file.path, file.on_disk, write)) return failure;
  known = {key, file.on_disk};
  return std::nullopt;
}

}  // namespace glslang_ext::batch
