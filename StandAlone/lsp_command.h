#pragma once

#include <span>

namespace glslang_ext {

// `glslang-ext lsp`. Returns the exit status.
int RunLanguageServer(std::span<const char* const> args);

}  // namespace glslang_ext
