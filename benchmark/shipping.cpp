#include <unistd.h>

#include <cstdio>
#include <filesystem>

#include "benchmark/benchmarks.h"
#include "benchmark/statistics.h"

namespace glslang_ext::benchmark {
namespace {

struct Way {
  const char* label;
  const char* manifest;
  bool has_header;
  bool has_pack;

  Samples full;  // One for each round.
  Samples unchanged;
  std::string folder;  // Of the latest.
};

Command CommandFor(const Way& way) {
  Command command = {GLSLANG_EXT_EXECUTABLE, "build",
                     GLSLANG_EXT_SOURCE_DIR "/benchmark/permutations/" + std::string(way.manifest),
                     "-o" + way.folder, "-j2"};
  if (way.has_header) command.push_back("--project-header=" + way.folder + "/shaders.h");
  if (way.has_pack) command.push_back("--pack=" + way.folder + "/shaders.pack");
  return command;
}

}  // namespace

bool MeasureShipping(const Settings& settings) {
  Way ways[] = {{"plain", "full.json", false, false},
                {"pipeline, header", "pipeline.json", true, false},
                {"pipeline, header, pack", "pipeline.json", true, true}};
  ScratchFolder scratch;
  for (int round = 0; round < settings.rounds; ++round) {
    for (Way& way : ways) {
      way.folder = scratch.NewPath();
      for (Samples* seconds : {&way.full, &way.unchanged}) {
        // Or the system would write one build's files to disk in the time of the next.
        sync();
        seconds->push_back(TimeProcess(CommandFor(way)));
      }
    }
  }
  std::printf("%-24s%10s%10s%15s%12s\n", "10,000 jobs, 2 threads", "full, s", "added, %",
              "unchanged, s", "of full, %");
  for (const Way& way : ways) {
    std::printf("%-24s%10.2f%10.1f%15.3f%12.1f\n", way.label, Median(way.full),
                100 * (Median(Ratios(way.full, ways[0].full)) - 1), Median(way.unchanged),
                100 * Median(Ratios(way.unchanged, way.full)));
  }
  const std::string& folder = std::end(ways)[-1].folder;
  const double pack =
      static_cast<double>(std::filesystem::file_size(folder + "/shaders.pack")) / kMebibyte;
  const double modules = MebibytesOfModules(folder);
  std::printf("the pack has %.1f MiB, %.1f%% of the modules' %.1f MiB\n", pack,
              100 * pack / modules, modules);
  return true;
}

}  // namespace glslang_ext::benchmark
