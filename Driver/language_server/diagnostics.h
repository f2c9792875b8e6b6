#pragma once

#include <vector>

#include "Driver/language_server/request.h"

namespace glslang_ext::lsp {

struct ShownDiagnostic {
  Diagnostic diagnostic;
  FileRange range;  // In the document: for one in a header, the `#include` that leads there.
  bool is_in_header = false;
  JsonText json;
};

// What the build would say of the document, and then its skipped groups.
std::vector<ShownDiagnostic> CheckDocument(Request& request);

}  // namespace glslang_ext::lsp
