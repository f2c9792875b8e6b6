#include "StandAlone/build_command.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "Driver/batch/batch.h"
#include "Driver/batch/manifest.h"
#include "Driver/platform/file_status.h"
#include "Driver/platform/process.h"
#include "Driver/platform/threads.h"
#include "StandAlone/arguments.h"
#include "StandAlone/build_flags.h"
#include "StandAlone/build_paths.h"
#include "StandAlone/build_report.h"
#include "StandAlone/depfile.h"
#include "StandAlone/inspect_command.h"
#include "StandAlone/output_files.h"
#include "StandAlone/subcommand.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext {
namespace {

// As for a single compile, whose status for any other failure is 1.
constexpr int kShaderFailed = 2;

struct BuildArguments {
  std::string output;
  size_t threads = 0;
  bool wants_reflection = false;
  bool wants_header = false;
  batch::ProductOptions products;
  std::string stamp;
  std::string depfile;
  bool is_quiet = false;
  bool is_verbose = false;
  std::vector<std::string> compiler_flags;
  std::vector<std::string> after_dashes;
};

std::vector<Flag> FlagsFor(BuildArguments& it) {
  std::vector<std::string>& words = it.compiler_flags;
  const auto set_threads = [&it](std::string_view count) {
    it.threads = ParseNumber(count).value_or(0);
    return it.threads > 0;
  };
  return {
      Flag::Text("output", "FOLDER", "write the modules and index.json there", it.output, 'o'),
      {"jobs", "N", "compile on N threads, and not on one for each core", set_threads, 'j'},
      Flag::Switch("reflection", "write each module's `inspect --json` beside it",
                   it.wants_reflection),
      Flag::Switch("header", "write each module's `inspect --header` beside it", it.wants_header),
      Flag::Switch("track-headers", "let each header include one file that changes when any does",
                   it.products.tracks_headers),
      DescriptorSizesFlag(it.products.descriptor_sizes),
      ForCompiler({"front-end", "NAME", "auto, native or glslang"}, false, words),
      ForCompiler({"optimizer", "NAME", "native or spirv-tools, for -O and -Os"}, false, words),
      ForCompiler({"target-env", "ENV", "compile for ENV, such as vulkan1.3"}, false, words),
      ForCompiler({"define", "NAME[=VALUE]", "define a macro", {}, 'D'}, true, words),
      ForCompiler({"include", "FOLDER", "look there for included files", {}, 'I'}, true, words),
      Flag::Text("stamp", "FILE", "write this empty file if all goes well", it.stamp),
      Flag::Text("depfile", "FILE", "write a rule for the stamp that names every file read",
                 it.depfile),
      Flag::Switch("quiet", "print only errors and warnings", it.is_quiet),
      Flag::Switch("verbose", "list all permutations of an error, and say why glslang runs",
                   it.is_verbose),
  };
}

// For a failure that starts with its own place.
int ReportMistake(const Failure& failure) {
  std::fprintf(stderr, "%s\n", failure.message.c_str());
  return EXIT_FAILURE;
}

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

Result<batch::Manifest> LoadManifest(const BuildPaths& paths, const std::string& output_folder) {
  if (!paths.is_of_manifest()) return batch::ListShaders(output_folder, paths.shown_folder());
  const Result<std::string> text = ReadInput("./" + paths.manifest());
  if (!text) return Failure{"glslang-ext: error: " + text.failure().message};
  return batch::ParseManifest(*text, paths.ForUser(paths.manifest()));
}

// Two programs of one version number may differ, so the program's own bytes count too.
batch::Digest DigestOfCompiler() {
  const batch::Digest digest = batch::DigestOfFile(platform::OpenProgram());
  if (!digest) {
    std::fprintf(stderr,
                 "%s: warning: cannot read this program's own file to tell whether it has changed, "
                 "so every shader is compiled\n",
                 platform::ProgramName());
  }
  return digest;
}

// All that the build reads or lists, but for the shaders and what they include.
std::set<std::string> OtherInputs(const BuildPaths& paths, const batch::Manifest& manifest,
                                  const batch::Plan& plan) {
  std::set<std::string> files;
  if (paths.is_of_manifest()) files.insert(paths.manifest());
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
  return start.empty() || !ReadSourceFile(path).value_or(IncludedFile{}).text.starts_with(start);
}

std::vector<batch::LaterOutput> LaterOutputs(const BuildArguments& arguments,
                                             const BuildPaths& paths) {
  std::vector<batch::LaterOutput> outputs;
  const auto add = [&](const std::string& what, const std::string& name, const std::string& start) {
    if (name.empty()) return;
    const std::string path = paths.Absolute(name);
    outputs.push_back({what + " `" + name + '`', path, HoldsOtherContent(path, start)});
  };
  add("the stamp", arguments.stamp, "");
  const Result<std::string> bare_rule = MakeRule(arguments.stamp, {});
  add("the depfile", arguments.depfile,
      bare_rule ? bare_rule->substr(0, bare_rule->size() - 1) : "");
  return outputs;
}

int WriteStampAndDepfile(const BuildArguments& arguments, const BuildPaths& paths,
                         const std::set<std::string>& files) {
  if (!arguments.depfile.empty()) {
    std::vector<std::string> inputs;
    for (const std::string& file : files) inputs.push_back(paths.ForUser(file));
    const Result<std::string> rule = MakeRule(arguments.stamp, inputs);
    if (!rule) return ReportFailure(rule.failure().message);
    if (WriteOutput(paths.Absolute(arguments.depfile), *rule) != 0) return EXIT_FAILURE;
  }
  return WriteOutput(paths.Absolute(arguments.stamp), "");
}

batch::BatchResult RunAndReport(const batch::Plan& plan, const BuildArguments& arguments,
                                const BuildPaths& paths, std::set<std::string> other_inputs) {
  BuildReport report(plan, paths.shown_folder(),
                     arguments.is_verbose ? Verbosity::kVerbose
                     : arguments.is_quiet ? Verbosity::kQuiet
                                          : Verbosity::kNormal);
  const auto say_waiting = [&] {
    std::fprintf(stderr, "waiting for another build in `%s`\n", arguments.output.c_str());
  };
  platform::SurviveFileSizeLimit();
  platform::KeepFreedMemory();
  batch::BatchResult result =
      RunBatch(plan, {.folder = paths.Absolute(arguments.output),
                      .threads = arguments.threads ? arguments.threads : platform::CoreCount(),
                      .compiler = DigestOfCompiler(),
                      .products = arguments.products,
                      .other_inputs = std::move(other_inputs),
                      .later_outputs = LaterOutputs(arguments, paths),
                      .shown_folder = paths.shown_folder(),
                      .on_wait = say_waiting,
                      .on_done = std::bind_front(&BuildReport::ShowJob, &report)});
  report.ShowEnd(result);
  return result;
}

int Build(const std::optional<std::string>& input, const BuildArguments& arguments) {
  if (!input) return ReportFailure("name the manifest or the folder to build");
  if (arguments.output.empty()) return ReportFailure("name the output folder with -o");
  if (!arguments.depfile.empty() && arguments.stamp.empty()) {
    return ReportFailure("--depfile needs --stamp, for the rule's target");
  }
  const Result<BuildPaths> paths = BuildPaths::Enter(*input);
  if (!paths) return ReportFailure(paths.failure().message);
  const std::string folder = paths->Absolute(arguments.output);
  const Result<batch::Manifest> manifest = LoadManifest(*paths, folder);
  if (!manifest) return ReportMistake(manifest.failure());
  Result<std::vector<batch::ShaderSet>> sets =
      ApplyFlags(*manifest, CompilerFlags(arguments, *paths));
  if (!sets) return ReportMistake(sets.failure());
  const Result<batch::Plan> plan = batch::Plan::Make(
      std::move(*sets), {true, arguments.wants_reflection, arguments.wants_header});
  if (!plan) return ReportMistake(plan.failure());

  const batch::BatchResult result =
      RunAndReport(*plan, arguments, *paths, OtherInputs(*paths, *manifest, *plan));
  if (result.failure) return EXIT_FAILURE;
  if (result.has_failed_job()) return kShaderFailed;
  if (arguments.stamp.empty()) return EXIT_SUCCESS;
  return WriteStampAndDepfile(arguments, *paths, result.files_read);
}

}  // namespace

int RunBuild(std::span<char*> args) {
  BuildArguments arguments;
  const auto dashes = std::find(args.begin(), args.end(), std::string_view("--"));
  if (dashes != args.end()) arguments.after_dashes.assign(dashes + 1, args.end());
  return Run({.name = "build",
              .synopsis = "MANIFEST | FOLDER -o FOLDER [FLAG...] [-- COMPILER FLAG...]",
              .summary = "Compiles every permutation in a manifest, or every shader in a folder,\n"
                         "unless it is unchanged since the last build.",
              .flags = FlagsFor(arguments),
              .run = [&](const auto& input) { return Build(input, arguments); }},
             {args.begin(), dashes});
}

}  // namespace glslang_ext
