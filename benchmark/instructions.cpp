#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "benchmark/benchmarks.h"
#include "benchmark/large_shaders.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext::benchmark {
namespace {

constexpr const char* kRecord = GLSLANG_EXT_SOURCE_DIR "/benchmark/instructions.tsv";
// Paths, the environment and the C library's choice of string functions move a count a little.
constexpr double kTolerance = 0.05;
constexpr double kSlack = 5000;
// Enough for a cost that grows with the square to stand out.
constexpr int kLargeCount = 5000;

struct Subject {
  std::string name;
  Command arguments;
};

std::vector<Subject> SubjectsIn(ScratchFolder& scratch) {
  const auto compile = [&](const std::string& path) {
    return Command{"-V", "--amb", "--front-end", "native", path, "-o", scratch.NewPath()};
  };
  const std::string source = GLSLANG_EXT_SOURCE_DIR "/";
  std::vector<Subject> subjects = {
      {"empty shader", compile(scratch.Write("empty.comp", "#version 450\nvoid main() {}\n"))},
      {"blur.comp", compile(source + "examples/blur.comp")},
      {"material_table.comp", compile(source + "examples/material_table.comp")},
      {"blur.comp, -O", compile(source + "examples/blur.comp") + Command{"-O"}},
      {"1,000 permutations, -O",
       {"build", source + "benchmark/permutations/tenth.json", "-j1", "-o", scratch.NewPath(), "--",
        "-O"}},
      {"1,000 permutations",
       {"build", source + "benchmark/permutations/tenth.json", "-j1", "-o", scratch.NewPath()}}};
  for (const LargeShader& shader : LargeShaders()) {
    const std::string name = shader.subject;
    subjects.push_back({name, compile(scratch.Write(name + ".comp", shader.write(kLargeCount)))});
  }
  return subjects;
}

// The number after `key`, or 0.
double NumberAfter(const std::string& key, const std::string& text) {
  const size_t at = text.find(key);
  return at == std::string::npos ? 0 : std::atof(&text[at + key.size()]);
}

std::string TextOf(const std::string& path) {
  return ReadSourceFile(path).value_or(IncludedFile{}).text;
}

double CountInstructions(const Command& arguments, const std::string& log) {
  TimeProcess(Command{"env", "-i", "valgrind", "--tool=cachegrind", "--cache-sim=no",
                      "--trace-children=yes", "--cachegrind-out-file=" + log,
                      GLSLANG_EXT_EXECUTABLE} +
              arguments);
  const double count = NumberAfter("\nsummary:", TextOf(log));
  if (count == 0) throw std::runtime_error("valgrind gave no count");
  return count;
}

}  // namespace

bool CheckInstructionCounts(const Settings& settings) {
  const std::string record = TextOf(kRecord);
  std::string updated = "built by\t" GLSLANG_EXT_TOOLCHAIN "\n";
  const bool is_comparable = record.starts_with(updated);
  bool is_within_tolerance = true;

  ScratchFolder scratch;
  std::printf("%-22s%14s%14s%9s\n", "instructions", "on record", "now", "change");
  for (const Subject& subject : SubjectsIn(scratch)) {
    const double count = CountInstructions(subject.arguments, scratch.NewPath());
    const double recorded = NumberAfter('\n' + subject.name + '\t', record);
    std::printf("%-22s%14.0f%14.0f%+8.1f%%\n", subject.name.c_str(), recorded, count,
                100 * (count / recorded - 1));
    is_within_tolerance &= count <= recorded * (1 + kTolerance) + kSlack;
    updated += subject.name + '\t' + std::to_string(static_cast<uint64_t>(count)) + '\n';
  }

  if (settings.updates_counts) return WriteFile(kRecord, updated);
  if (!is_comparable) {
    std::puts("not judged: the record is of another compiler, or of other flags");
  } else if (!is_within_tolerance) {
    std::printf("a count has grown by over %.0f%%; if that is meant, run again with --update\n",
                100 * kTolerance);
  }
  return !is_comparable || is_within_tolerance;
}

}  // namespace glslang_ext::benchmark
