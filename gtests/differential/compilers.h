#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "glslang-ext/api/compile.h"

// Our native front end and glslang, behind one signature.
namespace glslang_ext::test {

struct TestShader {
  std::string text;
  Stage stage = Stage::kCompute;
  Target target = {.vulkan_minor = 3, .spirv_minor = 6, .is_explicit = true};
  // Only our own compiler heeds these.
  Optimization optimization = Optimization::kNone;
  DebugLevel debug = DebugLevel::kNames;
};

enum class Verdict : char { kAccepted, kRefused, kInvalidModule, kUnsupported, kCrashed };

struct Judgement {
  Verdict verdict;
  std::string reason;            // One line; empty if accepted.
  std::vector<uint32_t> module;  // Valid for the shader's target, if accepted.
};

// Under the validation layer, a heap module has the legacy form.
Judgement CompileNatively(const TestShader& shader);

// The first call for each GLSL version takes a hundred times as long as the later ones.
Judgement CompileWithGlslang(const TestShader& shader);

}  // namespace glslang_ext::test
