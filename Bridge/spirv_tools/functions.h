#pragma once

#include <spirv-tools/libspirv.h>

#include "glslang-ext/base/compiler.h"

// What the Driver uses of SPIRV-Tools' C interface.

#define GLSLANG_EXT_SPIRV_TOOLS_FUNCTIONS(X)           \
  X(spvBinaryDestroy)                                  \
  X(spvBinaryToText)                                   \
  X(spvContextCreate)                                  \
  X(spvContextDestroy)                                 \
  X(spvDiagnosticDestroy)                              \
  X(spvParseTargetEnv)                                 \
  X(spvSoftwareVersionString)                          \
  X(spvTextDestroy)                                    \
  X(spvTextToBinaryWithOptions)                        \
  X(spvValidateWithOptions)                            \
  X(spvValidatorOptionsCreate)                         \
  X(spvValidatorOptionsDestroy)                        \
  X(spvValidatorOptionsSetAllowLocalSizeId)            \
  X(spvValidatorOptionsSetAllowOffsetTextureOperand)   \
  X(spvValidatorOptionsSetAllowVulkan32BitBitwise)     \
  X(spvValidatorOptionsSetBeforeHlslLegalization)      \
  X(spvValidatorOptionsSetBufferDescriptorLayout)      \
  X(spvValidatorOptionsSetImageDescriptorLayout)       \
  X(spvValidatorOptionsSetRelaxBlockLayout)            \
  X(spvValidatorOptionsSetRelaxLogicalPointer)         \
  X(spvValidatorOptionsSetRelaxStoreStruct)            \
  X(spvValidatorOptionsSetSamplerDescriptorLayout)     \
  X(spvValidatorOptionsSetScalarBlockLayout)           \
  X(spvValidatorOptionsSetSkipBlockLayout)             \
  X(spvValidatorOptionsSetTensorDescriptorLayout)      \
  X(spvValidatorOptionsSetUniformBufferStandardLayout) \
  X(spvValidatorOptionsSetUniversalLimit)              \
  X(spvValidatorOptionsSetWorkgroupScalarBlockLayout)

namespace glslang_ext::bridge {

struct SpirvToolsFunctions {
#define GLSLANG_EXT_DECLARE(name) decltype(&::name) name;  // NOLINT(bugprone-macro-parentheses)
  GLSLANG_EXT_SPIRV_TOOLS_FUNCTIONS(GLSLANG_EXT_DECLARE)
#undef GLSLANG_EXT_DECLARE
};

// The one symbol that the library exports.
extern "C" GLSLANG_EXT_EXPORT void GlslangExtSpirvTools(SpirvToolsFunctions* functions);

}  // namespace glslang_ext::bridge
