#pragma once

#include <span>
#include <string>
#include <string_view>

#include "Bridge/bridge.h"

// The work behind the entries of Functions.

namespace glslang {
class TProgram;
}

namespace glslang_ext::bridge {

inline Text TextOf(std::string_view text) { return {text.data(), text.size()}; }

CompileStatus Compile(std::span<const Source> sources, std::span<const Setting> settings,
                      const Receiver& receiver);

// What `-q` prints of a program whose reflection has been built.
std::string ListReflection(const glslang::TProgram& program);

bool Optimize(std::span<const uint32_t> words, const OptimizerJob& optimization,
              const Receiver& receiver);

}  // namespace glslang_ext::bridge
