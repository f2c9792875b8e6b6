#pragma once

#include <cstddef>
#include <cstdint>

#include "glslang-ext/base/compiler.h"

// The C interface of the shared library that links glslang and SPIRV-Tools' optimiser. Its C++
// runtime need not be the caller's, so only plain data crosses: no allocation and no exception.
// What either side hands over lasts until the call that passes it returns.

namespace glslang_ext::bridge {
extern "C" {

struct Text {
  const char* data;
  size_t size;
};

struct Source {
  const char* name;
  Text text;
  int stage;  // A Stage.
};

constexpr int kEveryStage = -1;

// An option, named after glslangValidator's flag for it. settings.cpp has them all.
struct Setting {
  const char* name;
  const char* const* values;
  size_t value_count;
  int stage;  // The Stage that it is for, or kEveryStage.
};

// Takes what a job makes.
struct Receiver {
  void* self;
  // Messages in glslang's format.
  void (*add_log)(void* self, Text text);
  // What glslangValidator would print on request: preprocessed text, a tree, reflection.
  void (*add_listing)(void* self, Text text);
  void (*add_module)(void* self, int stage, const uint32_t* words, size_t count);
  // Finds a header for a file at `depth`, which is 1 for the shader itself. `found` lasts until the
  // next call.
  bool (*include)(void* self, const char* header, bool is_system, const char* includer,
                  size_t depth, Source* found);
};

enum class CompileStatus : int { kSuccess, kCompileError, kLinkError };

struct OptimizerJob {
  const char* target_env;
  bool is_for_size;
  bool preserves_bindings;
  bool preserves_members;  // Of structs.
  bool has_max_id_bound;
  uint32_t max_id_bound;
};

struct Functions {
  CompileStatus (*compile)(const Source* sources, size_t source_count, const Setting* settings,
                           size_t setting_count, const Receiver* receiver);
  // Lists the default resource limits, as a .conf file has them.
  void (*list_limits)(const Receiver* receiver);
  // Validates neither its input nor its output.
  bool (*optimize)(const uint32_t* words, size_t count, const OptimizerJob* optimization,
                   const Receiver* receiver);
};

// The one symbol that the library exports.
GLSLANG_EXT_EXPORT const Functions* GlslangExtBridge();

}  // extern "C"
}  // namespace glslang_ext::bridge
