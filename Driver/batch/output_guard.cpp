#include "Driver/batch/output_guard.h"

#include <algorithm>
#include <utility>

#include "Driver/batch/for_each_job.h"
#include "Driver/batch/header_tracker.h"
#include "Driver/platform/file_status.h"
#include "Driver/platform/path.h"

namespace glslang_ext::batch {
namespace {

using platform::CaseFoldedPath;
using platform::FileKind;
using platform::StatusOf;

constexpr std::string_view kOwnFiles[] = {kIndexName, kStateName, kTrackerName};

// Equal for all paths by which a write would land in one file.
std::string PlaceOf(const std::string& path) { return CaseFoldedPath(platform::ResolvePath(path)); }

}  // namespace

std::optional<Failure> OutputGuard::CheckBeforeOpening() {
  if (auto failure = CheckOutputsAreApart()) return failure;
  if (StatusOf(PathOf(kStateName)).kind != FileKind::kMissing) return std::nullopt;
  const auto exists = [](const Destination& it) {
    return StatusOf(it.path).kind == FileKind::kRegular;
  };
  return FindOutput(exists) ? RehearseAndCheckInputs() : std::nullopt;
}

std::optional<Failure> OutputGuard::RehearseAndCheckInputs() {
  if (std::exchange(has_rehearsed_, true)) return std::nullopt;
  std::set<std::string> inputs =
      ForEachJob(plan_, AllJobs(plan_), options_.threads, [this](const Job& job, Sources& sources) {
        ReadIncludesOfJob(plan_, job, sources);
        return true;
      });
  inputs.insert(options_.other_inputs.begin(), options_.other_inputs.end());
  return CheckInputs(inputs);
}

// Both sides are looked up anew, since a new file may take the identity of one that was replaced.
std::optional<Failure> OutputGuard::CheckInputs(const std::set<std::string>& inputs) {
  inputs_.clear();
  for (const std::string& input : inputs) {
    const platform::FileStatus status = StatusOf(input);
    if (status.kind == FileKind::kRegular) inputs_.emplace(status.identity, input);
  }
  auto input = inputs_.end();
  const std::optional<Destination> output = FindOutput([&](const Destination& it) {
    return (input = inputs_.find(StatusOf(it.path).identity)) != inputs_.end();
  });
  if (!output) return std::nullopt;
  const std::string& name = input->second;
  return Failure{Describe(*output) + " would replace the input `" +
                 (platform::IsAbsolutePath(name) ? name : options_.shown_folder + name) + '`'};
}

bool OutputGuard::IsInput(const std::string& name) const {
  return inputs_.contains(StatusOf(PathOf(name)).identity);
}

bool OutputGuard::has_foreign_later_output() const {
  return std::any_of(options_.later_outputs.begin(), options_.later_outputs.end(),
                     [](const LaterOutput& it) { return it.holds_other_content; });
}

std::optional<OutputGuard::Destination> OutputGuard::FindOutput(
    const std::function<bool(const Destination&)>& is_it) const {
  for (const std::string_view name : kOwnFiles) {
    if (Destination own{PathOf(name)}; is_it(own)) return own;
  }
  for (const Job& job : plan_.jobs()) {
    for (const Product product : kProducts) {
      if (!plan_.wants(product)) continue;
      if (Destination made{PathOf(FileName(job.module, product)), &job}; is_it(made)) return made;
    }
  }
  for (const LaterOutput& later : options_.later_outputs) {
    if (Destination other{later.path, nullptr, &later}; is_it(other)) return other;
  }
  return std::nullopt;
}

// The plan has told the jobs' names apart. That leaves the later outputs, and linked folders.
std::optional<Failure> OutputGuard::CheckOutputsAreApart() const {
  const std::string root = PlaceOf(options_.folder) + '/';
  const size_t root_size = PathOf("").size();
  std::map<std::string, std::string> resolved_folders;
  std::map<std::string, Destination> strays;  // Which do not land where their names say.
  std::optional<Destination> earlier;
  const std::optional<Destination> output = FindOutput([&](const Destination& it) {
    std::string place;
    if (it.later) {
      const FileKind kind = StatusOf(it.path).kind;
      if (kind == FileKind::kDevice || kind == FileKind::kPipe) return false;
      place = PlaceOf(it.path);
    } else {
      // A link in the place of the file itself is replaced, and not followed.
      const size_t slash = it.path.rfind('/');
      const auto [folder, is_new] = resolved_folders.try_emplace(it.path.substr(0, slash));
      if (is_new) folder->second = PlaceOf(folder->first);
      place = folder->second + CaseFoldedPath(it.path.substr(slash));
      if (place == root + CaseFoldedPath(it.path.substr(root_size))) return false;
    }
    if (const auto [other, is_new] = strays.emplace(place, it); !is_new) earlier = other->second;
    const std::string name = place.starts_with(root) ? place.substr(root.size()) : "";
    const Job* writer = plan_.WriterOf(name);
    const auto is_named = [&](std::string_view own) { return CaseFoldedPath(own) == name; };
    if (writer || std::any_of(std::begin(kOwnFiles), std::end(kOwnFiles), is_named)) {
      earlier = Destination{PathOf(name), writer};
    }
    return earlier.has_value();
  });
  if (!output) return std::nullopt;
  return Failure{Describe(*earlier) + " and " + Describe(*output) + " would be one file"};
}

std::string OutputGuard::Describe(const Destination& output) const {
  if (output.later) return output.later->description;
  const std::string name = "the output `" + output.path.substr(PathOf("").size()) + '`';
  return output.job ? name + " of " + plan_.Describe(*output.job) : name;
}

std::string OutputGuard::PathOf(std::string_view name) const {
  return options_.folder + '/' + std::string(name);
}

}  // namespace glslang_ext::batch
