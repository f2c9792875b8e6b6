#pragma once

#include <spirv-tools/libspirv.h>

#include <memory>
#include <string_view>

#include "Driver/platform/shared_library.h"

// The C interface of SPIRV-Tools, for use inside the Driver. Linking it would add milliseconds to
// the start of every compile, so it is loaded on first use.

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

namespace glslang_ext {

struct SpirvToolsLibrary {
  platform::SharedLibrary shared;
#define GLSLANG_EXT_DECLARE(name) decltype(&::name) name;  // NOLINT(bugprone-macro-parentheses)
  GLSLANG_EXT_SPIRV_TOOLS_FUNCTIONS(GLSLANG_EXT_DECLARE)
#undef GLSLANG_EXT_DECLARE
};

// Something that the library made, with the library's function that frees it.
template <typename T>
using SpirvToolsObject = std::unique_ptr<T, void (*)(T*)>;

// The loaded library, set up for one target environment.
struct SpirvToolsContext {
  static Result<SpirvToolsContext> Create(std::string_view target_env);

  const SpirvToolsLibrary& library;
  SpirvToolsObject<spv_context_t> context;
};

}  // namespace glslang_ext
