#include "StandAlone/project_builder.h"

#include <cstdlib>

#include "Driver/batch/json.h"
#include "Driver/batch/kept_records.h"
#include "Driver/batch/pack_listing.h"
#include "Driver/batch/project_files.h"
#include "Driver/batch/project_header.h"
#include "Driver/platform/file_status.h"
#include "Driver/platform/interrupt.h"
#include "Driver/platform/process.h"
#include "Driver/platform/threads.h"
#include "StandAlone/arguments.h"
#include "StandAlone/build_flags.h"
#include "StandAlone/build_report.h"
#include "StandAlone/depfile.h"
#include "StandAlone/input_files.h"
#include "StandAlone/output_files.h"
#include "StandAlone/response_files.h"
#include "StandAlone/subcommand.h"

namespace glslang_ext {
namespace {

// As for a single compile, whose status for any other failure is 1.
constexpr int kShaderFailed = 2;

// Two programs of one version number may differ, so the program's own bytes count too.
batch::Digest DigestOfCompiler() {
  const batch::Digest digest = batch::DigestOfFile(platform::OpenProgram());
  if (!digest) {
    PrintMessage(platform::ProgramName() +
                 ": warning: cannot read this program's own file to tell whether it has changed, "
                 "so every shader is compiled\n");
  }
  return digest;
}

// All that the build reads or lists, but for the shaders and what they include.
std::set<std::string> OtherInputs(const BuildPaths& paths, const batch::Manifest& manifest,
                                  const batch::Plan& plan) {
  std::set<std::string> files;
  if (paths.is_of_manifest()) files.insert(paths.manifest());
  for (const std::string& file : ResponseFiles()) files.insert(paths.Absolute(file));
  for (const std::string& folder : manifest.listed_folders) {
    // Make would take `shaders (old)` for a member of an archive.
    files.insert(folder.ends_with(')') ? folder + '/' : folder);
  }
  for (const batch::ShaderSet& set : plan.sets()) {
    for (const std::string& word : set.flags) {
      if (IsLimitsFile(word)) files.insert(word);
    }
  }
  return files;
}

// Whether the file has anything but what an earlier run wrote, which starts with `start`.
bool HoldsOtherContent(const std::string& path, const std::string& start) {
  const platform::FileStatus status = platform::StatusOf(path);
  if (status.kind != platform::FileKind::kRegular || status.size == 0) return false;
  return start.empty() || ReadStartOfFile(path, start.size()) != start;
}

std::vector<batch::LaterOutput> LaterOutputs(const BuildArguments& arguments,
                                             const BuildPaths& paths) {
  std::vector<batch::LaterOutput> outputs;
  const auto add = [&](const std::string& what, const std::string& name, const std::string& start) {
    if (name.empty()) return;
    const std::string path = paths.Absolute(name);
    outputs.push_back({what + " `" + name + '`', path, HoldsOtherContent(path, start)});
  };
  add("the project header", arguments.project_header, std::string(batch::kProjectHeaderStart));
  add("the pack", arguments.pack, std::string(batch::kPackStart));
  add("the stamp", arguments.stamp, "");
  const Result<std::string> bare_rule = MakeRule(arguments.stamp, {});
  add("the depfile", arguments.depfile,
      bare_rule ? bare_rule->substr(0, bare_rule->size() - 1) : "");
  return outputs;
}

int WriteStampAndDepfile(const BuildArguments& arguments, const BuildPaths& paths,
                         std::set<std::string> files) {
  if (!arguments.depfile.empty()) {
    // A build tool removes its response file, which would then seem to have changed.
    for (const std::string& file : ResponseFiles()) files.erase(paths.Absolute(file));
    std::vector<std::string> inputs;
    for (const std::string& file : files) inputs.push_back(paths.ForUser(file));
    const Result<std::string> rule = MakeRule(arguments.stamp, inputs);
    if (!rule) return ReportFailure(rule.failure().message);
    if (WriteOutput(paths.Absolute(arguments.depfile), *rule) != 0) return EXIT_FAILURE;
  }
  return WriteOutput(paths.Absolute(arguments.stamp), "");
}

Verbosity VerbosityOf(const BuildArguments& arguments) {
  if (arguments.is_verbose) return Verbosity::kVerbose;
  return arguments.is_quiet ? Verbosity::kQuiet : Verbosity::kNormal;
}

void WatchLimitsFiles(const batch::FlagList& flags, batch::WatchedFiles& watched) {
  for (const std::string& word : flags.words) {
    if (IsLimitsFile(word)) watched.AddFileOfPlan(word);
  }
}

void WatchFilesOf(std::vector<batch::ShaderSet>& sets, batch::WatchedFiles& watched) {
  for (uint32_t i = 0; i < sets.size(); ++i) {
    watched.AddFileOfSet(sets[i].source, i);
    sets[i].options.include = batch::SearchForBuild(
        sets[i].include_folders,
        [&watched, i](const std::string& path) { watched.AddFileOfSet(path, i); });
  }
}

}  // namespace

// The paths in them count from the user's folder, as on any command line.
batch::FlagList CompilerFlags(const BuildArguments& arguments, const BuildPaths& paths) {
  batch::FlagList flags{"glslang-ext", arguments.compiler_flags};
  flags.words.insert(flags.words.end(), arguments.after_dashes.begin(),
                     arguments.after_dashes.end());
  for (std::string& word : flags.words) {
    if (word.starts_with("-I") && word != "-I") word = "-I" + paths.Relative(word.substr(2));
    if (IsLimitsFile(word)) word = paths.Relative(word);
  }
  return flags;
}

ProjectBuilder::ProjectBuilder(const BuildArguments& arguments, const BuildPaths& paths,
                               batch::WatchedFiles* watched)
    : arguments_(arguments), paths_(paths), watched_(watched) {}

int ProjectBuilder::BuildAll() {
  if (const std::optional<Failure> failure = MakePlan()) {
    PrintMessage(failure->message + '\n');
    if (arguments_.prints_json) PrintBuildAsJson({}, {}, /*has_succeeded=*/false);
    return EXIT_FAILURE;
  }
  return Run([&](const batch::BatchOptions& options) { return RunBatch(*plan_, options); });
}

void ProjectBuilder::PrepareRebuild() {
  if (plan_) batch::PrepareRerun(*plan_, result_);
}

int ProjectBuilder::Rebuild(const std::set<uint32_t>& sets) {
  if (!plan_) return BuildAll();
  for (const uint32_t set : sets) watched_->AddFileOfSet(plan_->sets()[set].source, set);
  return Run([&](const batch::BatchOptions& options) {
    return RerunBatch(*plan_, options, sets, std::move(result_));
  });
}

Result<batch::Manifest> ProjectBuilder::LoadManifest() const {
  if (!paths_.is_of_manifest()) {
    const auto watch = [this](const std::string& folder) {
      if (watched_) watched_->AddListedFolder(folder);
    };
    return batch::ListShaders(paths_.Absolute(arguments_.output), paths_.shown_folder(), watch);
  }
  if (watched_) watched_->AddFileOfPlan(paths_.manifest());
  const Result<std::string> text = ReadInput("./" + paths_.manifest());
  if (!text) return Failure{"glslang-ext: error: " + text.failure().message};
  return batch::ParseManifest(*text, paths_.ForUser(paths_.manifest()));
}

std::optional<Failure> ProjectBuilder::MakePlan() {
  const Result<batch::Manifest> manifest = LoadManifest();
  if (!manifest) return manifest.failure();
  const batch::FlagList flags = CompilerFlags(arguments_, paths_);
  if (watched_) {
    WatchLimitsFiles(flags, *watched_);
    WatchLimitsFiles(manifest->flags, *watched_);
    for (const auto& shader : manifest->shaders) WatchLimitsFiles(shader.flags, *watched_);
  }
  Result<std::vector<batch::ShaderSet>> sets = ApplyFlags(*manifest, flags);
  if (!sets) return sets.failure();
  if (watched_) WatchFilesOf(*sets, *watched_);
  Result<batch::Plan> plan = batch::Plan::Make(
      std::move(*sets), {true, arguments_.wants_reflection, arguments_.wants_header},
      manifest->pipelines);
  if (!plan) return plan.failure();
  for (const batch::ShaderSet& set : plan->sets()) {
    if (!set.is_text || arguments_.pack.empty()) continue;
    return batch::FailureAt(set.place,
                            "--pack takes binary modules, but -x or --vn makes this one text");
  }
  other_inputs_ = OtherInputs(paths_, *manifest, *plan);
  plan_ = std::move(*plan);
  return std::nullopt;
}

int ProjectBuilder::Run(
    const std::function<batch::BatchResult(const batch::BatchOptions&)>& batch) {
  static const batch::Digest compiler = DigestOfCompiler();
  BuildReport report(*plan_, paths_.shown_folder(), VerbosityOf(arguments_),
                     /*shows_progress=*/!arguments_.prints_json);
  const auto say_waiting = [&] {
    PrintMessage("waiting for another build in `" + arguments_.output + "`\n");
  };
  const auto absolute = [&](const std::string& path) {
    return path.empty() ? path : paths_.Absolute(path);
  };
  batch::ProductOptions products = arguments_.products;
  if (!arguments_.project_header.empty())
    products.project_header_stem = batch::StemOfHeader(arguments_.project_header);
  platform::SurviveFileSizeLimit();
  platform::KeepFreedMemory();
  result_ = batch({.folder = paths_.Absolute(arguments_.output),
                   .threads = arguments_.threads ? arguments_.threads : platform::CoreCount(),
                   .compiler = compiler,
                   .products = std::move(products),
                   .project_header = absolute(arguments_.project_header),
                   .pack = absolute(arguments_.pack),
                   .other_inputs = other_inputs_,
                   .later_outputs = LaterOutputs(arguments_, paths_),
                   .shown_folder = paths_.shown_folder(),
                   .on_wait = say_waiting,
                   .on_done = std::bind_front(&BuildReport::ShowJob, &report),
                   .is_interrupted = platform::IsInterrupted});
  // Ctrl-C reaches the workers too, whose shaders would seem to have failed.
  if (result_.failure && platform::IsInterrupted()) return EXIT_FAILURE;
  report.ShowEnd(result_);
  int status = result_.failure ? EXIT_FAILURE : result_.has_errors() ? kShaderFailed : EXIT_SUCCESS;
  if (status == EXIT_SUCCESS && !arguments_.stamp.empty())
    status = WriteStampAndDepfile(arguments_, paths_, result_.files_read);
  if (arguments_.prints_json) PrintBuildAsJson(plan_->jobs(), result_, status == EXIT_SUCCESS);
  return status;
}

}  // namespace glslang_ext
