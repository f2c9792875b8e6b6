#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The library for C, and for languages that call C. Nothing here prints or exits, and calls may run
   side by side on threads. In every struct of options, zero is the default. */

#ifdef __cplusplus
extern "C" {
#endif

typedef struct GlslangExtSource {
  const char* name; /* For diagnostics, and for the include callback. */
  const char* text;
  size_t text_size; /* 0 if the text ends with a null character. */
} GlslangExtSource;

/* Sets `found` and returns true, or returns false if there is no such header. What `found` points
   to is copied before the callback is next called. `includer` is the name of the file that asks. */
typedef bool (*GlslangExtInclude)(void* user_data, const char* header, bool is_system,
                                  const char* includer, GlslangExtSource* found);

/* Each is the command line's flag of the like name. */
enum GlslangExtFlag {
  kGlslangExtOptimize = 1 << 0,
  kGlslangExtOptimizeSize = 1 << 1,
  kGlslangExtStripDebugInfo = 1 << 2,       /* -g0 */
  kGlslangExtLineDebugInfo = 1 << 3,        /* -g */
  kGlslangExtNonSemanticDebugInfo = 1 << 4, /* -gVS */
  kGlslangExtAutoMapBindings = 1 << 5,
  kGlslangExtAutoMapLocations = 1 << 6,
  kGlslangExtLegacyHeapBlocks = 1 << 7,
  kGlslangExtUnifiedHeapStride = 1 << 8,
  kGlslangExtSpirvVal = 1 << 9,
  kGlslangExtNativeFrontEnd = 1 << 10,
  kGlslangExtJsonDiagnostics = 1 << 11,
  kGlslangExtSpirvToolsOptimizer = 1 << 12 /* --optimizer spirv-tools */
};

/* The values of --emulate-heaps. */
enum GlslangExtHeapForm { kGlslangExtRealHeaps, kGlslangExtTypedHeaps, kGlslangExtMutableHeaps };

typedef struct GlslangExtOptions {
  const char* stage;    /* Such as "frag". By default the source's name gives it. */
  int vulkan_version;   /* 10 to 14, for Vulkan 1.0 to 1.4. By default, the lowest that will do. */
  uint32_t flags;       /* Of GlslangExtFlag. */
  const char* preamble; /* Read as if it followed `#version`. */
  const char* entry_point; /* What the module calls `main`. */
  GlslangExtInclude include;
  void* user_data;        /* For `include`. */
  uint32_t emulate_heaps; /* A GlslangExtHeapForm. */
  uint32_t heap_set;
  uint32_t heap_slot; /* A power of two. By default 16. */
} GlslangExtOptions;

typedef enum GlslangExtSeverity {
  kGlslangExtNote,
  kGlslangExtWarning,
  kGlslangExtError
} GlslangExtSeverity;

/* No pointer in it is null but `notes`, which is if there are none. */
typedef struct GlslangExtDiagnostic {
  GlslangExtSeverity severity;
  const char* name; /* Stable, such as "undeclared-identifier". Empty in a note. */
  const char* message;
  const char* file;    /* Empty for a module, or for a fault of the call itself. */
  bool has_range;      /* If not, it is about the file as a whole, and the next three are 0. */
  int64_t line;        /* In a module it counts instructions from 1, and both columns are 0. */
  uint32_t column;     /* From 1, in UTF-8 characters. */
  uint32_t end_column; /* Just after the last character. */
  const struct GlslangExtDiagnostic* notes;
  size_t note_count;
} GlslangExtDiagnostic;

/* No pointer in it is null but `words`, which is unless a module was made, and `diagnostic_list`,
   which is if there are none. Later releases may add fields at its end. */
typedef struct GlslangExtResult {
  bool succeeded;
  const char* diagnostics; /* A success may have warnings. */
  const uint32_t* words;
  size_t word_count;
  const char* json;                            /* From GlslangExtInspect. */
  const GlslangExtDiagnostic* diagnostic_list; /* What `diagnostics` says, as data. */
  size_t diagnostic_count;
} GlslangExtResult;

/* These three return a result for GlslangExtFree, or null if memory ran out. */

/* `options` may be null. */
const GlslangExtResult* GlslangExtCompile(const GlslangExtSource* source,
                                          const GlslangExtOptions* options);

/* `target_env` is spirv-val's name for it, such as "vulkan1.3". */
const GlslangExtResult* GlslangExtValidate(const uint32_t* words, size_t word_count,
                                           const char* target_env, bool scalar_block_layout);

/* A descriptor size of 0 is unknown, and what depends on it is given as a formula. */
const GlslangExtResult* GlslangExtInspect(const uint32_t* words, size_t word_count,
                                          uint32_t buffer_size, uint32_t image_size,
                                          uint32_t sampler_size);

void GlslangExtFree(const GlslangExtResult* result);

#ifdef __cplusplus
}
#endif
