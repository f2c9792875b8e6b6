#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glslang-ext/api/include.h"
#include "glslang-ext/api/target.h"
#include "glslang-ext/base/context.h"
#include "glslang-ext/base/extensions.h"
#include "glslang-ext/preprocessor/provenance.h"
#include "glslang-ext/preprocessor/recorder.h"
#include "glslang-ext/preprocessor/token.h"

namespace glslang_ext {

struct PreprocessOptions {
  Stage stage = Stage::kVertex;
  Target target;
  // Overrides `#version`, which may then be missing.
  std::optional<LanguageVersion> version;
  // Read as if it followed `#version`. It may define reserved names.
  std::string_view preamble;
  IncludeCallback include;
  // Without Vulkan's rules, `VULKAN` is undefined and every GLSL version passes.
  bool is_vulkan = true;
  // The tokens are to be printed and not compiled: record `directives`.
  bool for_printing = false;
  bool names_files = false;  // `__FILE__` is the name even with no extension.
  DirectiveRecorder* recorder = nullptr;
};

struct ExtensionChange {
  uint32_t token_index;  // It applies from this token on.
  ExtensionSet enabled;  // The whole state, with implied extensions and those under `warn`.
  Span span;
};

// An enabled extension that glslang has and this front end lacks.
struct ForeignExtension {
  std::string_view name;
  Span span;
};

struct Pragma {
  uint32_t token_index;  // Of the token that follows it.
  Span span;
  std::span<const Token> tokens;  // After `pragma`; macros are not expanded.
};

// A `#version`, `#extension` or `#pragma`, which preprocessed text must keep.
struct KeptDirective {
  uint32_t token_index;
  Span span;
  std::string text;
};

struct TokenStream {
  std::vector<Token> tokens;  // Ends with kEnd.
  LanguageVersion version;
  std::vector<ExtensionChange> extension_changes;
  ExtensionSet named_extensions;  // Enabled by name, and so not just by `all : warn`.
  std::vector<ForeignExtension> foreign_extensions;  // Those that came before any error.
  std::vector<Pragma> pragmas;
  std::vector<KeptDirective> directives;
  Provenance provenance;
};

// Runs all directives and macros of a shader. Also checks that its version suits Vulkan and the
// stage, and that each `#extension` suits version, stage and target. After an error the
// stream may be incomplete.
TokenStream Preprocess(std::string file_name, std::string text, const PreprocessOptions& options,
                       Context& context);

}  // namespace glslang_ext
