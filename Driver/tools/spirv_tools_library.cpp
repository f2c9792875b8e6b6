#include "Driver/tools/spirv_tools_library.h"

#include <string>

namespace glslang_ext {
namespace {

Result<SpirvToolsLibrary> Load() {
  constexpr const char* kName = "glslang-ext-spirv-tools";
  const Result<platform::SharedLibrary> shared = platform::SharedLibrary::Load(kName);
  if (!shared) return shared.failure();
  const auto entry = reinterpret_cast<decltype(&bridge::GlslangExtSpirvTools)>(
      shared->Find("GlslangExtSpirvTools"));
  if (!entry) {
    return Failure{platform::SharedLibrary::FileName(kName) +
                   " is not the one that was built with us"};
  }
  SpirvToolsLibrary library{{}, *shared};
  entry(&library);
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
