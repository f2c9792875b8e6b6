#pragma once

#include <memory>
#include <string_view>

#include "Bridge/spirv_tools/functions.h"
#include "Driver/platform/shared_library.h"

// The C interface of SPIRV-Tools, for use inside the Driver. Linking it would add milliseconds to
// the start of every compile, so it is loaded on first use.

namespace glslang_ext {

struct SpirvToolsLibrary : bridge::SpirvToolsFunctions {
  platform::SharedLibrary shared;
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
