#include "StandAlone/build_report.h"

#include <algorithm>
#include <cstdio>
#include <tuple>

#include "Driver/batch/json.h"
#include "Driver/platform/path.h"
#include "Driver/platform/process.h"
#include "StandAlone/common_flags.h"
#include "StandAlone/subcommand.h"

namespace glslang_ext {
namespace {

using batch::JobStatus;
using std::to_string;

constexpr std::chrono::milliseconds kRedrawInterval{100};
constexpr const char* kClearLine = "\r\x1B[K";
constexpr size_t kMaxListedPermutations = 8;

// A build is no worse for a report that cannot be written.
void Print(const std::string& text) { platform::WriteToStandardOutput(text); }

struct Occurrence {
  const Diagnostic* diagnostic;
  std::vector<uint32_t> jobs;
};

// Not its notes, since those of one error may quote each permutation's own macros.
auto IdentityOf(const Diagnostic& it) {
  const SourceRange range = it.range.value_or(SourceRange{});
  using Text = std::string_view;
  return std::tuple(it.severity, Text(it.name), Text(it.file), range.line, range.column,
                    Text(it.message));
}

// In the order of the jobs.
std::vector<Occurrence> GroupDiagnostics(const batch::BatchResult& result) {
  std::vector<Occurrence> occurrences;
  std::map<decltype(IdentityOf({})), size_t> positions;
  for (uint32_t job = 0; job < result.jobs.size(); ++job) {
    for (const batch::Digest& digest : result.jobs[job].record.diagnostics) {
      const Diagnostic& diagnostic = result.state.diagnostics.at(digest);
      const auto [entry, is_new] =
          positions.try_emplace(IdentityOf(diagnostic), occurrences.size());
      if (is_new) occurrences.push_back({&diagnostic});
      std::vector<uint32_t>& jobs = occurrences[entry->second].jobs;
      if (jobs.empty() || jobs.back() != job) jobs.push_back(job);
    }
  }
  return occurrences;
}

// Leaves alone an absolute path, and a name such as `<command line>`.
void PutFolderBeforePaths(const std::string& folder, Diagnostic& diagnostic) {
  std::string& file = diagnostic.file;
  if (!platform::IsAbsolutePath(file) && !file.starts_with('<')) file.insert(0, folder);
  for (Diagnostic& note : diagnostic.notes) PutFolderBeforePaths(folder, note);
}

std::string ListAsJson(const std::set<std::string>& names) {
  std::string list;
  for (const std::string& name : names) list += (list.empty() ? "" : ", ") + batch::QuoteJson(name);
  return '[' + list + ']';
}

}  // namespace

BuildReport::BuildReport(const batch::Plan& plan, std::string shown_folder, Verbosity verbosity,
                         bool shows_progress)
    : plan_(plan),
      shown_folder_(std::move(shown_folder)),
      verbosity_(verbosity),
      shows_progress_(shows_progress && verbosity != Verbosity::kQuiet),
      has_progress_line_(shows_progress_ && verbosity == Verbosity::kNormal &&
                         platform::IsCapableTerminal(platform::Stream::kOutput)) {}

void BuildReport::ShowJob(const batch::Job& job, JobStatus status, const std::string& fall_back) {
  ++done_count_;
  failed_count_ += status == JobStatus::kFailed;
  if (!shows_progress_) return;
  const auto count = [&] {
    return '[' + to_string(done_count_) + '/' + to_string(plan_.jobs().size()) + "] ";
  };
  if (has_progress_line_) {
    if (Clock::now() < next_redraw_) return;
    next_redraw_ = Clock::now() + kRedrawInterval;
    Print(kClearLine + count() +
          (failed_count_ ? to_string(failed_count_) + " failed" : "building"));
  } else if (status != JobStatus::kUnchanged) {
    std::string line = count() + (status == JobStatus::kBuilt ? "built " : "failed ") + job.module;
    if (verbosity_ == Verbosity::kVerbose && !fall_back.empty()) {
      line += " with glslang, because the native front end does not implement " + fall_back;
    }
    Print(line + '\n');
  }
}

void BuildReport::ShowEnd(const batch::BatchResult& result) {
  if (has_progress_line_) Print(kClearLine);
  ShowDiagnostics(result);
  if (result.failure) ReportFailure(result.failure->message);
  if (shows_progress_) ShowSummary(result);
}

void BuildReport::ShowDiagnostics(const batch::BatchResult& result) const {
  for (const auto& [diagnostic, jobs] : GroupDiagnostics(result)) {
    const batch::ShaderSet& set = plan_.sets()[plan_.jobs()[jobs.front()].set];
    const bool says_it_all = jobs.size() == 1 && set.axes.empty() && diagnostic->file == set.source;
    Show({*diagnostic, "", says_it_all ? std::vector<uint32_t>() : jobs});
  }
  for (const batch::ProjectDiagnostic& finding : result.pipelines.findings) Show(finding);
  for (const batch::ProjectDiagnostic& finding : result.findings) Show(finding);
}

void BuildReport::Show(batch::ProjectDiagnostic finding) const {
  PutFolderBeforePaths(shown_folder_, finding.diagnostic);
  std::string text =
      FormatDiagnostics({&finding.diagnostic, 1},
                        WantsColor() ? DiagnosticsFormat::kColoredText : DiagnosticsFormat::kText);
  if (!finding.pipeline.empty())
    text += "  in the pipeline " + batch::QuoteJson(finding.pipeline) + '\n';
  for (const std::span<const uint32_t> of_set : plan_.SplitBySet(finding.jobs))
    text += DescribePermutations(of_set);
  PrintMessage(text);
}

std::string BuildReport::DescribePermutations(std::span<const uint32_t> hit) const {
  const std::vector<batch::Job>& jobs = plan_.jobs();
  const batch::Job& first = jobs[hit.front()];
  const batch::ShaderSet& set = plan_.sets()[first.set];
  const std::span<const batch::Job> all = plan_.JobsOf(first.set);
  const size_t total = all.size();
  const std::string source =
      (platform::IsAbsolutePath(set.source) ? "" : shown_folder_) + set.source;
  if (set.axes.empty()) return "  in " + source + '\n';
  if (hit.size() == 1) return "  in " + source + " with " + plan_.DescribeMacros(first) + '\n';
  const std::string of_source = to_string(total) + " permutations of " + source;
  if (hit.size() == total) return "  in all " + of_source + '\n';

  // The macros on which they agree are the likely cause, and often tell them from all others.
  const batch::Choice model = plan_.ChoiceOf(first);
  const std::vector<size_t> shared = plan_.SharedAxes(hit);
  const std::string macros = plan_.DescribeSharedMacros(hit);
  const size_t alike = std::count_if(all.begin(), all.end(), [&](const batch::Job& job) {
    const batch::Choice choice = plan_.ChoiceOf(job);
    return std::all_of(shared.begin(), shared.end(),
                       [&](size_t axis) { return choice[axis] == model[axis]; });
  });
  std::string text = "  in " + to_string(hit.size()) + " of " + of_source;
  if (alike == hit.size()) return text + ": those with " + macros + '\n';

  text += (macros.empty() ? "" : ", all with " + macros) + ":\n";
  const size_t listed =
      verbosity_ == Verbosity::kVerbose ? hit.size() : std::min(hit.size(), kMaxListedPermutations);
  for (const uint32_t job : hit.first(listed)) {
    text += "    " + plan_.DescribeMacros(jobs[job]) + '\n';
  }
  if (listed == hit.size()) return text;
  return text + "    and " + to_string(hit.size() - listed) + " more, which --verbose lists\n";
}

void BuildReport::ShowSummary(const batch::BatchResult& result) const {
  const auto count = [&](JobStatus status) {
    return static_cast<size_t>(
        std::count_if(result.jobs.begin(), result.jobs.end(),
                      [&](const batch::JobResult& it) { return it.status == status; }));
  };
  size_t sent_count = 0;
  for (const batch::JobResult& job : result.jobs) {
    sent_count += job.status != JobStatus::kUnchanged && job.record.is_by_glslang;
  }
  std::string text = to_string(count(JobStatus::kBuilt)) + " built, " +
                     to_string(count(JobStatus::kUnchanged)) + " unchanged, " +
                     to_string(count(JobStatus::kFailed)) + " failed, " + to_string(sent_count) +
                     " sent to glslang";
  if (const size_t left = count(JobStatus::kNotRun)) text += ", " + to_string(left) + " not done";
  const std::vector<bool>& pipelines = result.pipelines.has_failed;
  if (const auto failed = std::count(pipelines.begin(), pipelines.end(), true))
    text += ", " + to_string(failed) + (failed == 1 ? " pipeline failed" : " pipelines failed");
  if (const size_t removed = result.removed_files.size())
    text += ", " + to_string(removed) + " stale removed";
  char time[32];
  std::snprintf(time, sizeof time, ", in %.2f s\n",
                std::chrono::duration<double>(Clock::now() - start_).count());
  Print(text + time);
}

void PrintBuildAsJson(std::span<const batch::Job> jobs, const batch::BatchResult& result,
                      bool has_succeeded) {
  std::set<std::string> failed;
  for (size_t i = 0; i < jobs.size(); ++i) {
    if (result.jobs[i].status == JobStatus::kFailed) failed.insert(jobs[i].module);
  }
  Print(std::string(R"({"version": 1, "succeeded": )") + (has_succeeded ? "true" : "false") +
        R"(, "changed": )" + ListAsJson(result.changed_modules) + R"(, "removed": )" +
        ListAsJson(result.removed_files) + R"(, "failed": )" + ListAsJson(failed) + "}\n");
}

}  // namespace glslang_ext
