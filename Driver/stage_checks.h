#pragma once

#include <span>
#include <string>
#include <vector>

#include "SPIRV/link/matching.h"
#include "glslang-ext/api/diagnostic.h"
#include "glslang-ext/api/heap_emulation.h"

// Checks stages against each other, and words what is wrong.
namespace glslang_ext {

struct ParsedShader;

struct LinkedStage {
  std::string file;
  spirv::StageInterface interface;
  // If it is there, diagnostics point at its declarations, and not at the file as a whole.
  const ParsedShader* source = nullptr;
};

// glslang's rules, by name, among the stages that have a `source`. `stages` are in the order of
// Stage, here and below.
std::vector<Diagnostic> CheckSharedNames(std::span<const LinkedStage> stages);

// Vulkan's rules, by location and binding. The verdicts need only the interfaces.
std::vector<Diagnostic> CheckInterfaces(std::span<const LinkedStage> stages, Severity severity,
                                        const HeapEmulation& emulation);

// The same rules for two stages of a pipeline. Unread inputs give warnings, and the rest errors.
std::vector<Diagnostic> CheckTwoInterfaces(const LinkedStage& earlier, const LinkedStage& later,
                                           spirv::Compared compared);

// Whether it is at the binding that this emulation makes a mutable one.
bool IsMutable(const spirv::BoundDescriptor& descriptor, const HeapEmulation& emulation);

}  // namespace glslang_ext
