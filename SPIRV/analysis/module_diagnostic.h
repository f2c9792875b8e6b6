#pragma once

#include <string>

#include "glslang-ext/api/diagnostic.h"

namespace glslang_ext::spirv {

// `line` counts instructions from 1, and is 0 for the module as a whole.
inline Diagnostic ModuleDiagnostic(Severity severity, std::string name, size_t line,
                                   std::string message) {
  Diagnostic diagnostic{severity, std::move(name), std::move(message)};
  if (line != 0) diagnostic.range = {.line = static_cast<int64_t>(line)};
  return diagnostic;
}

// "line 12: MESSAGE"
inline std::string MessageWithLine(const Diagnostic& diagnostic) {
  if (!diagnostic.range) return diagnostic.message;
  return "line " + std::to_string(diagnostic.range->line) + ": " + diagnostic.message;
}

}  // namespace glslang_ext::spirv
