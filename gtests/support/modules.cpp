#include "gtests/support/modules.h"

#include <algorithm>
#include <cctype>

#include "Driver/tools/spirv_tools_library.h"
#include "Driver/validate.h"
#include "glslang-ext/api/module.h"
#include "gtests/support/compute_job.h"

namespace glslang_ext::test {
namespace {

std::string EnvironmentOf(std::span<const uint32_t> module) {
  return TargetEnvName({.spirv_minor = static_cast<int>(module[1] >> 8 & 0xFF)});
}

}  // namespace

Compiled CompileFile(const std::string& file, const std::string& folder,
                     const std::vector<std::string>& flags, const std::string& program) {
  const TemporaryFolder output;
  std::vector<std::string> command = {program, "-V", "--quiet", file, "-o", output / "module.spv"};
  // The fall-back would hide what the native front end lacks.
  if (program == GLSLANG_EXT_EXECUTABLE) command.insert(command.end(), {"--front-end", "native"});
  command.insert(command.end(), flags.begin(), flags.end());
  Compiled compiled{RunProgram(command, folder)};
  if (!ListFiles(output.path()).empty()) {
    compiled.module = Unpack<uint32_t>(ReadText(output / "module.spv"));
  }
  return compiled;
}

std::string OurComplaint(std::span<const uint32_t> module, bool allows_scalar_layout,
                         bool allows_variable_offsets) {
  const Validation validation =
      Validate(module, {.target_env = EnvironmentOf(module),
                        .allow_offset_texture_operand = allows_variable_offsets,
                        .scalar_block_layout = allows_scalar_layout,
                        .workgroup_scalar_block_layout = allows_scalar_layout});
  return validation.is_valid() ? "" : validation.errors.front();
}

std::string StockComplaint(std::span<const uint32_t> module, bool allows_scalar_layout,
                           bool allows_variable_offsets) {
  const Result<SpirvToolsContext> tools = SpirvToolsContext::Create(EnvironmentOf(module));
  if (!tools) return tools.failure().message;
  const SpirvToolsLibrary& library = tools->library;
  const SpirvToolsObject<spv_validator_options_t> options(library.spvValidatorOptionsCreate(),
                                                          library.spvValidatorOptionsDestroy);
  library.spvValidatorOptionsSetScalarBlockLayout(options.get(), allows_scalar_layout);
  library.spvValidatorOptionsSetWorkgroupScalarBlockLayout(options.get(), allows_scalar_layout);
  library.spvValidatorOptionsSetAllowOffsetTextureOperand(options.get(), allows_variable_offsets);
  spv_const_binary_t binary{module.data(), module.size()};
  spv_diagnostic diagnostic = nullptr;
  const spv_result_t result =
      library.spvValidateWithOptions(tools->context.get(), options.get(), &binary, &diagnostic);
  const SpirvToolsObject<spv_diagnostic_t> owner(diagnostic, library.spvDiagnosticDestroy);
  if (result == SPV_SUCCESS) return "";
  return diagnostic != nullptr ? diagnostic->error : "the module is invalid";
}

bool AsksForScalarLayout(const std::string& source) {
  return source.find("GL_EXT_scalar_block_layout") != std::string::npos ||
         source.find("GL_EXT_structured_descriptor_heap") != std::string::npos;
}

bool AsksForVariableOffsets(const std::string& source) {
  return source.find("GL_EXT_texture_offset_non_const") != std::string::npos;
}

std::string TestNameFor(std::string file) {
  std::replace_if(
      file.begin(), file.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return file;
}

}  // namespace glslang_ext::test
