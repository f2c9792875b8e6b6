#pragma once

#include <cstdint>

namespace glslang_ext {

// These keep every recursive walk within a small stack.
constexpr uint32_t kMaxSyntaxNesting = 256;
constexpr uint32_t kMaxExpressionDepth = 512;
constexpr uint32_t kMaxTypeDepth = 64;

// These keep a short source from taking long.
constexpr uint32_t kMaxConstantScalars = 1 << 20;
constexpr uint32_t kMaxFoldedScalars = 1 << 24;  // In all the arrays and structs of a shader.
constexpr uint32_t kMaxVariables = 1 << 21;
constexpr uint32_t kMaxOverloads = 4096;
constexpr uint32_t kMaxNestedMembers = 1 << 18;
constexpr uint32_t kMaxHeapOffsetReads = 32;

// SPIR-V 1.6, section 2.17, and the 16-bit length of an instruction.
constexpr uint32_t kMaxMembers = 16383;
constexpr uint32_t kMaxParameters = 255;
constexpr uint32_t kMaxCases = 16383;
constexpr uint32_t kMaxConstituents = 65532;

constexpr uint32_t kMaxVectorLength = 4096;
constexpr uint32_t kMaxLocations = 4095;
// The defaults of resource limits.
constexpr uint32_t kMaxPatchVertices = 32;
constexpr uint32_t kMaxDrawBuffers = 32;
constexpr uint32_t kMaxFeedbackBuffers = 4;

}  // namespace glslang_ext
