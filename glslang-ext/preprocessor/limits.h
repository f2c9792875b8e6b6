#pragma once

#include <cstddef>

// Far above what real and generated shaders need, and low enough that no source takes the
// preprocessor more than seconds, 2 GiB or a 1 MiB stack. docs/preprocessor.md lists them.
namespace glslang_ext {

constexpr size_t kMaxSourceBytes = size_t{64} << 20;  // A file counts each time it is included.
constexpr size_t kMaxPrintedBytes = size_t{128} << 20;
constexpr size_t kMaxIncludeDepth = 200;
constexpr size_t kMaxIncludes = 100'000;
constexpr size_t kMaxTokenLength = 4096;
constexpr size_t kMaxTokens = 8'000'000;
constexpr size_t kMaxMacroParameters = 1024;
constexpr size_t kMaxMacroNesting = 256;  // Of macro calls in the arguments of macro calls.
// Tokens copied for one use of a macro in the source, nested uses included, and for all uses.
constexpr size_t kMaxExpansionTokens = 4'000'000;
constexpr size_t kMaxTotalExpansionTokens = 64'000'000;
constexpr size_t kMaxConditionNesting = 256;  // Of parentheses and prefix operators in `#if`.

}  // namespace glslang_ext
