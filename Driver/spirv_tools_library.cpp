#include "Driver/spirv_tools_library.h"

#include <dlfcn.h>

#include <cstring>
#include <string>

namespace glslang_ext {
namespace {

Result<SpirvToolsLibrary> Load() {
  // The copy found at build time, or else one of that name on the loader's search path.
  const char* path = GLSLANG_EXT_SPIRV_TOOLS_LIBRARY;
  void* handle = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
  if (!handle) {
    const std::string reason = dlerror();
    handle = dlopen(std::strrchr(path, '/') + 1, RTLD_LAZY | RTLD_LOCAL);
    if (!handle) return Failure{"cannot load SPIRV-Tools: " + reason};
  }

  SpirvToolsLibrary library;
#define GLSLANG_EXT_RESOLVE(name)                                                \
  library.name = reinterpret_cast<decltype(library.name)>(dlsym(handle, #name)); \
  if (!library.name) return Failure{"SPIRV-Tools is too old: it lacks " #name};
  GLSLANG_EXT_SPIRV_TOOLS_FUNCTIONS(GLSLANG_EXT_RESOLVE)
#undef GLSLANG_EXT_RESOLVE
  return library;
}

}  // namespace

Result<SpirvToolsContext> SpirvToolsContext::Create(std::string_view target_env) {
  static const Result<SpirvToolsLibrary> library = Load();
  if (!library) return library.failure();

  const std::string name(target_env);
  spv_target_env env;
  if (!library->spvParseTargetEnv(name.c_str(), &env)) {
    return Failure{"unknown target environment `" + name + "`"};
  }
  return SpirvToolsContext{*library, {library->spvContextCreate(env), library->spvContextDestroy}};
}

}  // namespace glslang_ext
