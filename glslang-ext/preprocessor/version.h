#pragma once

#include <optional>

#include "glslang-ext/base/diagnostics.h"
#include "glslang-ext/preprocessor/lexer.h"
#include "glslang-ext/preprocessor/preprocessor.h"

namespace glslang_ext {

constexpr LanguageVersion kLatestVersion{460, false};

struct VersionDirective {
  LanguageVersion version;
  Span span;  // Empty if the shader has none.
  bool is_compatibility = false;
};

// Of GLSL or ESSL, whether or not Vulkan takes it.
bool IsKnownVersion(int number);

// Reads the `#version` at the start of `file`, if it has one, and checks the version that then
// holds. Nothing after an error.
std::optional<VersionDirective> ReadVersion(const SourceFile& file, Lexer& lexer,
                                            const PreprocessOptions& options,
                                            Diagnostics& diagnostics);

// The directive that asks for `directive`'s version and profile.
std::string ToString(const VersionDirective& directive);

// Reports an extension that cannot be used with this version, stage or target.
void CheckExtensionFits(Extension extension, Span span, LanguageVersion version,
                        const PreprocessOptions& options, Diagnostics& diagnostics);

// Reports a stage that this version has only by an extension, if the shader never enabled that.
void CheckStageIsEnabled(Stage stage, const VersionDirective& directive,
                         const ExtensionSet& ever_enabled, Diagnostics& diagnostics);

}  // namespace glslang_ext
