#pragma once

#include "glslang-ext/api/target.h"
#include "glslang-ext/base/diagnostics.h"
#include "glslang-ext/preprocessor/preprocessor.h"

namespace glslang_ext {

// A shader that the native front end compiles has used nothing of the extensions that it lacks.
// One that it refuses may have: then `diagnostics` become one `unsupported` error, with notes.
void BlameForeignExtensions(const TokenStream& tokens, Stage stage, Diagnostics& diagnostics);

}  // namespace glslang_ext
