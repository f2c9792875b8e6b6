#pragma once

#include <chrono>
#include <string>

#include "Driver/batch/batch.h"

namespace glslang_ext {

enum class Verbosity : uint8_t { kQuiet, kNormal, kVerbose };

// All that a build prints: progress and the summary on the standard output, and the shaders'
// messages on the standard error.
class BuildReport {
 public:
  // `shown_folder` leads from the user's folder to the one that the plan's paths count from.
  BuildReport(const batch::Plan& plan, std::string shown_folder, Verbosity verbosity,
              bool shows_progress);

  void ShowJob(const batch::Job& job, batch::JobStatus status, const std::string& fall_back);
  // Each diagnostic once, and then the summary.
  void ShowEnd(const batch::BatchResult& result);

 private:
  using Clock = std::chrono::steady_clock;

  void ShowDiagnostics(const batch::BatchResult& result) const;
  void Show(batch::ProjectDiagnostic finding) const;
  void ShowSummary(const batch::BatchResult& result) const;
  // `hit` are positions of jobs of one set.
  std::string DescribePermutations(std::span<const uint32_t> hit) const;

  const batch::Plan& plan_;
  const std::string shown_folder_;
  const Verbosity verbosity_;
  const bool shows_progress_;  // And the summary.
  const bool has_progress_line_;
  const Clock::time_point start_ = Clock::now();
  Clock::time_point next_redraw_ = start_;
  size_t done_count_ = 0;
  size_t failed_count_ = 0;
};

// The line of `--json`. `jobs` are the plan's, if there is one.
void PrintBuildAsJson(std::span<const batch::Job> jobs, const batch::BatchResult& result,
                      bool has_succeeded);

}  // namespace glslang_ext
