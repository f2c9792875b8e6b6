// In the place of loaded_spirv_tools.cpp, where the build finds no SPIRV-Tools.

#include "Driver/tools/loaded_tools.h"

namespace glslang_ext {
namespace {

Failure Absence() { return {"this needs SPIRV-Tools, and glslang-ext was built without it"}; }

}  // namespace

Result<StockVerdict> LoadedTools::Validate(Words, const ValidateOptions&) { return Absence(); }

Result<std::string> LoadedTools::Disassemble(Words, const DisassembleOptions&) { return Absence(); }

Result<std::vector<uint32_t>> LoadedTools::Assemble(const std::string&, const std::string&, bool) {
  return Absence();
}

Result<std::string> LoadedTools::SpirvToolsVersion() { return Absence(); }

}  // namespace glslang_ext
