#include "StandAlone/build_command.h"

#include <algorithm>
#include <cstdlib>

#include "Driver/platform/folder.h"
#include "Driver/platform/interrupt.h"
#include "Driver/platform/path.h"
#include "StandAlone/build_flags.h"
#include "StandAlone/inspect_command.h"
#include "StandAlone/project_builder.h"
#include "StandAlone/subcommand.h"

namespace glslang_ext {
namespace {

std::vector<Flag> FlagsFor(BuildArguments& it) {
  std::vector<std::string>& words = it.compiler_flags;
  const auto set_threads = [&it](std::string_view count) {
    it.threads = ParseNumber(count).value_or(0);
    return it.threads > 0;
  };
  return {
      Flag::Path("output", "FOLDER", "write the modules and index.json there", it.output, 'o'),
      {"jobs", "N", "compile on N threads, and not on one for each core", set_threads, 'j'},
      Flag::Switch("reflection", "write each module's `inspect --json` beside it",
                   it.wants_reflection),
      Flag::Switch("header", "write each module's `inspect --header` beside it", it.wants_header),
      Flag::Switch("track-headers", "let each header include one file that changes when any does",
                   it.products.tracks_headers),
      Flag::Path("project-header", "FILE",
                 "write one header with the structs and heap offsets of all", it.project_header),
      Flag::Path("pack", "FILE", "write all the modules into one file, for pack.h", it.pack),
      DescriptorSizesFlag(it.products.descriptor_sizes),
      ForCompiler({"front-end", "NAME", "auto, native or glslang"}, false, words),
      ForCompiler({"optimizer", "NAME", "native or spirv-tools, for -O and -Os"}, false, words),
      ForCompiler({"target-env", "ENV", "compile for ENV, such as vulkan1.3"}, false, words),
      ForCompiler({"define", "NAME[=VALUE]", "define a macro", {}, 'D'}, true, words),
      ForCompiler({"include", "FOLDER", "look there for included files", {}, 'I'}, true, words),
      Flag::Path("stamp", "FILE", "write this empty file if all goes well", it.stamp),
      Flag::Path("depfile", "FILE", "write a rule for the stamp that names every file read",
                 it.depfile),
      Flag::Switch("watch", "stay running, and rebuild what each edit touches", it.watches),
      Flag::Switch("json", "print one line of JSON for each build, with the changed modules",
                   it.prints_json),
      Flag::Switch("quiet", "print only errors and warnings", it.is_quiet),
      Flag::Switch("verbose", "list all permutations of an error, and say why glslang runs",
                   it.is_verbose),
  };
}

// Ends only if it is interrupted, or cannot watch.
int Watch(const BuildArguments& arguments, const BuildPaths& paths) {
  // No edit would mend these.
  if (const auto sets = ApplyFlags({}, CompilerFlags(arguments, paths)); !sets) {
    PrintMessage(sets.failure().message + '\n');
    return EXIT_FAILURE;
  }
  if (!platform::CatchInterrupts()) return ReportFailure("cannot watch: " + platform::LastError());
  while (!platform::IsInterrupted()) {
    const auto watched =
        batch::WatchedFiles::Start(paths.working_folder(), paths.Absolute(arguments.output));
    if (!watched) return ReportFailure(watched.failure().message);
    // A change of branch may have put another folder in its place.
    platform::SetWorkingFolder(paths.working_folder());
    ProjectBuilder builder(arguments, paths, watched->get());
    for (builder.BuildAll(); !platform::IsInterrupted();) {
      builder.PrepareRebuild();
      const Result<batch::Edits> edits = (*watched)->Wait();
      if (!edits) return ReportFailure(edits.failure().message);
      if (edits->affects_plan || platform::IsInterrupted()) break;
      builder.Rebuild(edits->sets);
    }
  }
  return EXIT_SUCCESS;
}

int Build(const std::optional<std::string>& input, const BuildArguments& arguments) {
  if (!input) return ReportFailure("name the manifest or the folder to build");
  if (arguments.output.empty()) return ReportFailure("name the output folder with -o");
  if (!arguments.depfile.empty() && arguments.stamp.empty()) {
    return ReportFailure("--depfile needs --stamp, for the rule's target");
  }
  if (!arguments.depfile.empty() && arguments.watches)
    return ReportFailure("--depfile is for a build system, which cannot wait for --watch");
  for (const std::string* file : {&arguments.project_header, &arguments.pack}) {
    if (platform::PortablePath(*file).ends_with('/'))
      return ReportFailure('`' + *file + "` names a folder, where a file is wanted");
  }
  const Result<BuildPaths> paths = BuildPaths::Enter(*input);
  if (!paths) return ReportFailure(paths.failure().message);
  if (arguments.watches) return Watch(arguments, *paths);
  return ProjectBuilder(arguments, *paths, nullptr).BuildAll();
}

}  // namespace

int RunBuild(std::span<const char* const> args) {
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
