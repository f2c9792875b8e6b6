#include "StandAlone/output_files.h"

#include <cstdlib>
#include <map>

#include "Driver/platform/file.h"
#include "Driver/platform/file_status.h"
#include "Driver/platform/path.h"
#include "Driver/platform/write_file.h"
#include "StandAlone/subcommand.h"

namespace glslang_ext {
namespace {

std::string Describe(const Output& output) {
  const std::string name = std::string(output.kind) + " `" + output.path + '`';
  return output.origin.empty() ? name : name + " of `" + std::string(output.origin) + '`';
}

// Whether a second write adds to the first.
bool IsStream(const std::string& path) {
  if (path == "-") return true;
  const platform::FileStatus status = platform::StatusOf(path);
  if (status.kind == platform::FileKind::kMissing) return false;
  return status.kind != platform::FileKind::kRegular ||
         status.identity == platform::StatusOfStandardOutput().identity;
}

std::optional<Failure> FindSharedFile(std::span<const Output> outputs) {
  std::map<std::string, const Output*> by_place;
  for (const Output& output : outputs) {
    if (IsStream(output.path)) continue;
    const std::string place = platform::CaseFoldedPath(platform::ResolvePath(output.path));
    const Output& first = *by_place.emplace(place, &output).first->second;
    if (first.kind == output.kind && first.origin == output.origin) continue;
    return Failure{Describe(first) + " and " + Describe(output) + " would be one file"};
  }
  return std::nullopt;
}

int Write(const std::string& path, std::string_view bytes, platform::Replacement replacement) {
  if (path == "-") return PrintOutput(bytes);
  if (platform::WriteWholeFile(path, bytes, replacement)) return EXIT_SUCCESS;
  const std::string reason = platform::LastError();
  return ReportFailure("cannot write `" + path + "`: " + reason);
}

}  // namespace

std::optional<Failure> FindClash(std::span<const Output> outputs, const InputFiles& inputs) {
  for (const Output& output : outputs) {
    const std::string* input = output.path == "-" ? nullptr : inputs.Find(output.path);
    if (input) return Failure{Describe(output) + " would replace the input `" + *input + '`'};
  }
  return outputs.size() > 1 ? FindSharedFile(outputs) : std::nullopt;
}

int WriteOutputs(std::span<const Output> outputs, const InputFiles& inputs) {
  if (const std::optional<Failure> clash = FindClash(outputs, inputs)) {
    return ReportFailure(clash->message);
  }
  int status = EXIT_SUCCESS;
  const Output* failed = nullptr;
  for (const Output& output : outputs) {
    // A depfile must not speak for a module that was not written.
    if (failed && failed->origin == output.origin) continue;
    if (WriteOutput(output.path, output.bytes) == EXIT_SUCCESS) continue;
    failed = &output;
    status = EXIT_FAILURE;
  }
  return status;
}

int WriteOutput(const std::string& path, std::string_view bytes) {
  return Write(path, bytes, platform::Replacement::kQuick);
}

int ReplaceInput(const std::string& path, std::string_view bytes) {
  return Write(path, bytes, platform::Replacement::kDurable);
}

}  // namespace glslang_ext
