#pragma once

#include <cstdint>
#include <string>

#include "benchmark/process.h"

// The benchmark's commands. Each prints a table, and says whether all was well.
namespace glslang_ext::benchmark {

struct Settings {
  int rounds = 3;
  size_t most_shaders = SIZE_MAX;
  std::string input = GLSLANG_EXT_SOURCE_DIR "/examples";
  Command compiler_flags;
  bool updates_counts = false;
};

// comparison.cpp: time, memory and module size beside glslang's, and with `-O` beside glslc's.
bool CompareWithGlslang(const Settings& settings);
// shaderc.cpp: a first compile and later ones, through Google's libshaderc and through ours.
bool CompareWithShaderc(const Settings& settings);
// scaling.cpp: how time and memory grow with a shader.
bool MeasureScaling(const Settings& settings);
// threads.cpp: `build` on one thread, on two, and with nothing to do.
bool MeasureThreads(const Settings& settings);
double MebibytesOfModules(const std::string& folder);
// shipping.cpp: what a pipeline, the project header and the pack add to `build`.
bool MeasureShipping(const Settings& settings);
// watching.cpp: the time from a save to its module under `build --watch`.
bool MeasureWatching(const Settings& settings);
// language_server.cpp: the time from a keystroke to an answer, and memory over many edits.
bool MeasureLanguageServer(const Settings& settings);
// instructions.cpp: instruction counts beside those on record.
bool CheckInstructionCounts(const Settings& settings);

}  // namespace glslang_ext::benchmark
