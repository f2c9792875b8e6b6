#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "glslang-ext/api/compile.h"
#include "glslang-ext/api/module.h"

// The two front ends, as Compile sees them.

namespace glslang_ext {

enum class Goal : uint8_t { kModule, kPreprocessedText };

struct Translation {
  bool has_errors() const {
    return std::any_of(diagnostics.begin(), diagnostics.end(),
                       [](const Diagnostic& it) { return it.severity == Severity::kError; });
  }
  void AddError(std::string file, std::string_view name, std::string message) {
    diagnostics.push_back(
        {Severity::kError, std::string(name), std::move(message), std::move(file)});
  }

  std::vector<Diagnostic> diagnostics;
  std::vector<StageModule> modules;
  std::string text;
  // Set if the first error is only that the native front end lacks this.
  std::string unsupported_feature;
  // What the shader's extensions take for granted of the device.
  ValidateOptions device_features;
  // From glslang: whether its modules use heaps, or it failed on a shader that may.
  bool uses_heaps = false;
  // From the native front end: whether the shader spelt out parts of its module, and whether our
  // optimiser cannot be sure of those.
  bool has_intrinsics = false;
  bool has_opaque_intrinsics = false;
};

// For a note on the first error of a shader that fell back.
inline std::string WhyGlslangRan(const std::string& feature) {
  return "this shader went to glslang, because the native front end does not implement " + feature;
}

struct ParsedShader;

// Leaves the tree in `kept`, if that is given.
Translation TranslateNatively(const Shader& shader, const CompileOptions& options, Goal goal,
                              ParsedShader* kept = nullptr);

// The shaders are linked into one program. A heap module comes in the form that the options ask
// for.
Translation TranslateWithGlslang(std::span<const Shader> shaders, const CompileOptions& options,
                                 Goal goal);

}  // namespace glslang_ext
