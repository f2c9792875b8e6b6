#include "Driver/tools/spirv_tools_library.h"

#include <cstring>
#include <string>

namespace glslang_ext {
namespace {

// Bridge/spirv_tools/ stands in for some functions, under names that start otherwise.
void* FindFunction(const platform::SharedLibrary& shared, const char* name) {
  void* guarded = shared.Find(("Guarded" + std::string(name).substr(std::strlen("spv"))).c_str());
  return guarded ? guarded : shared.Find(name);
}

Result<SpirvToolsLibrary> Load() {
  const Result<platform::SharedLibrary> shared =
      platform::SharedLibrary::Load("libglslang-ext-spirv-tools.so");
  if (!shared) return shared.failure();

  SpirvToolsLibrary library{*shared};
#define GLSLANG_EXT_RESOLVE(name)                                                        \
  library.name = reinterpret_cast<decltype(library.name)>(FindFunction(*shared, #name)); \
  if (!library.name) return Failure{"SPIRV-Tools is too old: it lacks " #name};
  GLSLANG_EXT_SPIRV_TOOLS_FUNCTIONS(GLSLANG_EXT_RESOLVE)
#undef GLSLANG_EXT_RESOLVE
  return library;
}

}  // namespace

Result<SpirvToolsContext> SpirvToolsContext::Create(std::string_view target_env) {
  static const Result<SpirvToolsLibrary> library = Load();
  if (!library) return library.failure();
  library->shared.PrepareThread();

  const std::string name(target_env);
  spv_target_env env;
  if (!library->spvParseTargetEnv(name.c_str(), &env)) {
    return Failure{"unknown target environment `" + name + "`"};
  }
  return SpirvToolsContext{*library, {library->spvContextCreate(env), library->spvContextDestroy}};
}

}  // namespace glslang_ext
