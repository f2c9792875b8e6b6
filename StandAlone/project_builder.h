#pragma once

#include <optional>
#include <set>

#include "Driver/batch/batch.h"
#include "Driver/batch/manifest.h"
#include "Driver/batch/watched_files.h"
#include "StandAlone/build_arguments.h"
#include "StandAlone/build_paths.h"

namespace glslang_ext {

// Builds what the manifest or the folder has now, and prints how that went. The functions that
// return a number give the exit status.
class ProjectBuilder {
 public:
  // `watched`, unless it is null, is told of each file before that is read.
  ProjectBuilder(const BuildArguments& arguments, const BuildPaths& paths,
                 batch::WatchedFiles* watched);

  int BuildAll();
  // Between builds, so that the next starts at once.
  void PrepareRebuild();
  // If no files have changed but those of `sets`.
  int Rebuild(const std::set<uint32_t>& sets);

 private:
  Result<batch::Manifest> LoadManifest() const;
  // A failure starts with its own place.
  std::optional<Failure> MakePlan();
  int Run(const std::function<batch::BatchResult(const batch::BatchOptions&)>& batch);

  const BuildArguments& arguments_;
  const BuildPaths& paths_;
  batch::WatchedFiles* const watched_;
  std::optional<batch::Plan> plan_;
  std::set<std::string> other_inputs_;
  batch::BatchResult result_;
};

// Those that `arguments` pass to the compiler.
batch::FlagList CompilerFlags(const BuildArguments& arguments, const BuildPaths& paths);

}  // namespace glslang_ext
