#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <utility>

#include "SPIRV/module/module.h"
#include "SPIRV/module/words.h"
#include "benchmark/benchmarks.h"
#include "benchmark/reference.h"
#include "benchmark/statistics.h"

namespace glslang_ext::benchmark {
namespace {

// A measurement is repeated until glslang's side of it takes this long.
constexpr double kLeastWarmSeconds = 1;
constexpr double kLeastBuildSeconds = 4;
// Peak memory hardly varies, and costs another process of glslang's each time.
constexpr size_t kMemorySamples = 25;

constexpr FrontEnd kTheirs = FrontEnd::kGlslang;
constexpr FrontEnd kOurs = FrontEnd::kNative;

// Measurements of glslang and of us, in pairs.
struct Row {
  template <typename Measure>
  void AddPair(const Measure& measure) {
    theirs.push_back(measure(kTheirs));
    ours.push_back(measure(kOurs));
  }

  void Print(const char* label, double scale = 1) const {
    const Samples ratios = Ratios(theirs, ours);
    std::printf("%-34s%12.3f%13.3f%9.2f", label, Median(theirs) * scale, Median(ours) * scale,
                Median(ratios));
    if (ratios.size() > 1) std::printf("%10.2f%8.2f", Quantile(ratios, 0.1), Quantile(ratios, 0.9));
    std::printf("\n");
  }

  Samples theirs;
  Samples ours;
};

CompileResult CompileNatively(Case& it) {
  it.options.front_end = kOurs;
  return Compile(it.shader, it.options);
}

std::vector<uint32_t> ModuleOf(FrontEnd by, Case& it) {
  return by == kOurs ? CompileNatively(it).module : CompileWithReference(it);
}

size_t InstructionsInFunctions(std::span<const uint32_t> words) {
  const Result<spirv::Module> module = spirv::Module::Read(words);
  const std::span all = module->instructions();
  return all.end() - std::ranges::find(all, spv::OpFunction, &spirv::Instruction::opcode);
}

class Comparison {
 public:
  Comparison(std::vector<Case> cases, int rounds) : rounds_(rounds) {
    for (Case& it : cases) {
      if (TimeProcessesOf(it)) cases_.push_back(std::move(it));
    }
  }

  bool Run(const char* reference) {
    std::printf(
        "%zu shaders in %d rounds. Left out: %zu that %s refuses, %zu that need the fall-back,"
        " %zu that only we refuse\n",
        cases_.size(), rounds_, refused_by_them_, reference, unsupported_, refused_by_us_);
    if (cases_.empty()) return false;
    std::printf("%-34s%12s%13s%9s%10s%8s\n", "", reference, "glslang-ext", "ratio", "10%", "90%");
    processes_.Print("one process, ms", 1e3);
    PrintMemory();
    PrintWarmTimes();
    PrintBuildTimes();
    PrintSizes();
    return refused_by_us_ == 0;
  }

 private:
  // Each replaces its own last module, as in a rebuild.
  Command CommandFor(FrontEnd front_end, const Case& it) const {
    if (front_end == kTheirs) return *ReferenceCommand(it) + Command{"-o", their_module_};
    return Command{GLSLANG_EXT_EXECUTABLE, "--front-end", "native", "-o", our_module_} + it.flags +
           Command{it.shader.name};
  }

  // False, and counted, unless both compile it.
  bool TimeProcessesOf(Case& it) {
    const Outcome outcome = CompileNatively(it).outcome;
    if (outcome == Outcome::kUnsupported) return ++unsupported_, false;
    if (!ReferenceCommand(it)) return ++refused_by_them_, false;
    Row times;
    for (int round = 0; round < rounds_; ++round) {
      const std::optional<double> theirs = TryTimeProcess(CommandFor(kTheirs, it));
      if (!theirs) return ++refused_by_them_, false;
      if (outcome != Outcome::kSuccess) {
        std::printf("only glslang-ext refuses %s\n", it.shader.name.c_str());
        return ++refused_by_us_, false;
      }
      times.theirs.push_back(*theirs);
      times.ours.push_back(TimeProcess(CommandFor(kOurs, it)));
    }
    processes_.AddPair(
        [&](FrontEnd by) { return Median(by == kOurs ? times.ours : times.theirs); });
    return true;
  }

  void PrintMemory() const {
    Row peaks;
    const size_t step = (cases_.size() + kMemorySamples - 1) / kMemorySamples;
    for (size_t i = 0; i < cases_.size(); i += step) {
      peaks.AddPair([&](FrontEnd by) { return PeakMebibytes(CommandFor(by, cases_[i])); });
    }
    peaks.Print("peak memory, MiB");
  }

  // Gives the time of one of the passes.
  double TimePasses(FrontEnd front_end, size_t passes) {
    const double seconds = SecondsOf([&] {
      for (size_t pass = 0; pass < passes; ++pass) {
        for (Case& it : cases_) ModuleOf(front_end, it);
      }
    });
    return seconds / static_cast<double>(passes);
  }

  void PrintWarmTimes() {
    // glslang builds its tables when it first meets a version and a target.
    const double first_pass = TimePasses(kTheirs, 1);
    const double pass = TimePasses(kTheirs, 1);
    start_up_ = std::max(0.0, first_pass - pass);
    Row warm;
    for (int round = 0; round < rounds_; ++round) {
      warm.AddPair(
          [&](FrontEnd by) { return TimePasses(by, std::ceil(kLeastWarmSeconds / pass)); });
    }
    warm.Print("warm, ms a shader", 1e3 / static_cast<double>(cases_.size()));
    copies_ = std::ceil(kLeastBuildSeconds / pass);
  }

  void PrintBuildTimes() {
    // The fall-back validates a heap module, which would count against glslang.
    std::vector<Case> cases = cases_;
    const size_t left_out = std::erase_if(cases, [](Case it) {
      return spirv::DeclaresCapability(ModuleOf(kOurs, it), spv::CapabilityDescriptorHeapEXT);
    });
    const std::string manifest = scratch_.Write("manifest.json", ManifestOf(cases, copies_));
    Row builds;
    for (int round = 0; round < rounds_ && !cases.empty(); ++round) {
      builds.AddPair([&](FrontEnd by) {
        // Or the system would write one build's modules to disk in the time of the next.
        sync();
        const double seconds =
            TimeProcess({GLSLANG_EXT_EXECUTABLE, "build", manifest, "-j1", "-o", scratch_.NewPath(),
                         "--front-end", by == kOurs ? "native" : "glslang"});
        return by == kOurs ? seconds : seconds - start_up_;
      });
    }
    if (!cases.empty())
      builds.Print("build -j 1, ms a shader", 1e3 / static_cast<double>(cases.size() * copies_));
    if (left_out > 0) std::printf("(`build -j 1` leaves out %zu heap shaders)\n", left_out);
  }

  void PrintSizes() {
    Row bytes{{0}, {0}};
    Row instructions{{0}, {0}};
    for (Case& it : cases_) {
      const std::vector<uint32_t> theirs = ModuleOf(kTheirs, it);
      const std::vector<uint32_t> ours = ModuleOf(kOurs, it);
      if (theirs.empty()) continue;
      bytes.theirs[0] += static_cast<double>(std::span(theirs).size_bytes());
      bytes.ours[0] += static_cast<double>(std::span(ours).size_bytes());
      instructions.theirs[0] += static_cast<double>(InstructionsInFunctions(theirs));
      instructions.ours[0] += static_cast<double>(InstructionsInFunctions(ours));
    }
    bytes.Print("modules, KiB", 1.0 / 1024);
    instructions.Print("in functions, 1000 instructions", 1e-3);
  }

  const int rounds_;
  ScratchFolder scratch_;
  const std::string their_module_ = scratch_.NewPath();
  const std::string our_module_ = scratch_.NewPath();
  std::vector<Case> cases_;  // Those that both compile.
  Row processes_;            // Each case's median.
  double start_up_ = 0;      // The seconds that libglslang takes once in a process.
  size_t copies_ = 1;        // Of each case in a build.
  size_t refused_by_them_ = 0;
  size_t unsupported_ = 0;
  size_t refused_by_us_ = 0;
};

}  // namespace

bool CompareWithGlslang(const Settings& settings) {
  std::vector<Case> cases =
      LoadCases(settings.input, settings.compiler_flags, settings.most_shaders);
  bool is_well = Comparison(cases, settings.rounds).Run("glslang");
  for (Case& it : cases) {
    it.flags.emplace_back("-O");
    it.options.optimization = Optimization::kPerformance;
  }
  std::printf("\nWith -O: ");
  is_well &= Comparison(cases, settings.rounds).Run("glslc");
  return is_well;
}

}  // namespace glslang_ext::benchmark
