#pragma once

#include <glslang/Include/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <span>
#include <string_view>

#include "Bridge/bridge.h"

namespace glslang_ext::bridge {

// Translates settings into the terms of glslang's library.
class GlslangSettings {
 public:
  explicit GlslangSettings(std::span<const Setting> settings) : settings_(settings) {}

  bool Has(std::string_view name) const;
  bool makes_spirv() const { return Has("-V") || Has("-G"); }

  EShMessages Messages() const;
  int ReflectionOptions() const;
  glslang::SpvOptions SpirvOptions() const;
  TBuiltInResource Limits() const;
  // `stage` is a Stage. Throws on a value that will not do.
  void Configure(glslang::TShader& shader, int stage) const;

 private:
  std::span<const Setting> settings_;
};

}  // namespace glslang_ext::bridge
