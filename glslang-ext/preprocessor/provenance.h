#pragma once

#include <span>
#include <vector>

#include "glslang-ext/base/diagnostics.h"
#include "glslang-ext/base/source.h"

namespace glslang_ext {

struct Macro;

struct MacroUse {
  Span span;            // For a macro that another's body names, that of the outermost use.
  uint32_t written_at;  // As in a Token.
  Name name;
  const Macro* macro;
};

struct Inclusion {
  const SourceFile* file;
  Span header;  // In the `#include`.
};

// How the text of a shader came together, in order.
struct Provenance {
  std::vector<MacroUse> macro_uses;
  std::vector<Inclusion> inclusions;
};

// Follows each error and warning, after its own notes, with the macros that its text came from and
// the `#include`s that led to its file.
std::vector<DiagnosticEntry> WithProvenance(std::span<const DiagnosticEntry> diagnostics,
                                            const Provenance& provenance,
                                            const SourceManager& sources);

}  // namespace glslang_ext
