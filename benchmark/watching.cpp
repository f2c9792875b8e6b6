#include <unistd.h>

#include <cstdio>
#include <stdexcept>
#include <thread>
#include <utility>

#include "Driver/platform/file_status.h"
#include "benchmark/benchmarks.h"
#include "benchmark/statistics.h"
#include "gtests/support/process.h"

namespace glslang_ext::benchmark {
namespace {

constexpr int kSavesInARound = 10;

struct Way {
  const char* label;
  const char* source;
  const char* module;  // The first that is made of it.
  Command flags;
  int saves;
};

void WaitUntil(const std::function<bool()>& is_true) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!is_true()) {
    if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("no rebuild came");
    std::this_thread::sleep_for(std::chrono::microseconds(500));
  }
}

// The 10,000 permutations with their pipeline, and the fragment shader once more by itself.
void WriteProject(const ScratchFolder& scratch) {
  const std::string folder = GLSLANG_EXT_SOURCE_DIR "/benchmark/permutations/";
  for (const std::string& name : test::ListFiles(folder))
    scratch.Write(name, test::ReadText(folder + name));
  scratch.Write("single.frag", test::ReadText(folder + "forward.frag"));
  std::string manifest = test::ReadText(folder + "pipeline.json");
  scratch.Write("pipeline.json", manifest.insert(manifest.find("}],") + 1, R"(,
    {"source": "single.frag",
     "flags": ["-DMAX_LIGHTS=16", "-DSHADOW_TAPS=4", "-DTONE_MAP=1", "-DFOG=1"]})"));
}

void Measure(const Way& way, const ScratchFolder& scratch) {
  const test::RunningProgram watch(
      Command{GLSLANG_EXT_EXECUTABLE, "build", "pipeline.json", "-oout", "--watch", "--json"} +
          way.flags,
      scratch.PathOf(""));
  size_t printed = 0;
  const auto has_printed = [&] {
    const std::string out = watch.Out();
    return out.ends_with('\n') && std::exchange(printed, out.size()) != out.size();
  };
  WaitUntil(has_printed);
  const std::string module = scratch.PathOf("out/") + way.module;
  Samples to_module;
  Samples to_line;
  for (int save = 0; save < way.saves; ++save) {
    // A person saves less often than the system writes its caches to the disk.
    sync();
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    const std::string before = platform::StatusOf(module).identity;
    std::string text = test::ReadText(scratch.PathOf(way.source));
    scratch.Write(way.source, text.insert(text.rfind('}'), "  out_color *= 0.5;\n"));
    to_module.push_back(SecondsOf(
        [&] { WaitUntil([&] { return platform::StatusOf(module).identity != before; }); }));
    to_line.push_back(to_module.back() + SecondsOf([&] { WaitUntil(has_printed); }));
  }
  std::printf("%-36s%12.1f%12.1f%12.0f\n", way.label, 1000 * Median(to_module),
              1000 * Quantile(to_module, 1), 1000 * Median(to_line));
}

}  // namespace

bool MeasureWatching(const Settings& settings) {
  const int saves = kSavesInARound * settings.rounds;
  const Way ways[] = {{"one job", "single.frag", "single.frag.spv", {}, saves},
                      {"one job, with header and pack",
                       "single.frag",
                       "single.frag.spv",
                       {"--project-header=out/shaders.h", "--pack=out/shaders.pack"},
                       saves},
                      {"10,000 jobs, to the first module",
                       "forward.frag",
                       "forward.frag.MAX_LIGHTS-1.SHADOW_TAPS-0.TONE_MAP-0.FOG-0.spv",
                       {},
                       settings.rounds}};
  const ScratchFolder scratch;
  WriteProject(scratch);
  std::printf("%-36s%12s%12s%12s\n", "a save that touches", "module, ms", "worst, ms", "line, ms");
  for (const Way& way : ways) Measure(way, scratch);
  return true;
}

}  // namespace glslang_ext::benchmark
