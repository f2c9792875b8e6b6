#include "StandAlone/validate_command.h"

#include <algorithm>
#include <cstdlib>

#include "Driver/platform/folder.h"
#include "StandAlone/input_files.h"
#include "StandAlone/subcommand.h"
#include "glslang-ext/api/module.h"

namespace glslang_ext {
namespace {

Flag Limit(const char* name, const char* help, std::optional<uint32_t>& limit) {
  return {name, "N", help,
          [&limit](std::string_view value) { return (limit = ParseNumber(value)).has_value(); }};
}

Flag Layout(const char* name, const char* help, std::optional<DescriptorLayout>& layout) {
  return {name, "SIZE:ALIGN", help, [&layout](std::string_view value) {
            const size_t colon = value.find(':');
            if (colon == std::string_view::npos) return false;
            layout = {ParseNumber(value.substr(0, colon)).value_or(0),
                      ParseNumber(value.substr(colon + 1)).value_or(0)};
            return layout->size != 0 && layout->alignment != 0;
          }};
}

std::vector<Flag> FlagsFor(ValidateOptions& it) {
  return {
      Flag::Text("target-env", "ENV",
                 "whose rules apply: vulkan1.0 to vulkan1.4, spv1.6 (the default), ...",
                 it.target_env),
      Flag::Switch("relax-block-layout", "as VK_KHR_relaxed_block_layout", it.relax_block_layout),
      Flag::Switch("uniform-buffer-standard-layout", "as VK_KHR_uniform_buffer_standard_layout",
                   it.uniform_buffer_standard_layout),
      Flag::Switch("scalar-block-layout", "as VK_EXT_scalar_block_layout", it.scalar_block_layout),
      Flag::Switch("workgroup-scalar-block-layout", "scalar layout for Workgroup blocks",
                   it.workgroup_scalar_block_layout),
      Flag::Switch("skip-block-layout", "check no offsets or strides", it.skip_block_layout),
      Flag::Switch("relax-logical-pointer", "let variables and results be logical pointers",
                   it.relax_logical_pointer),
      Flag::Switch("relax-struct-store", "let a store mix structs of one layout",
                   it.relax_struct_store),
      Flag::Switch("allow-localsizeid", "accept LocalSizeId in any environment",
                   it.allow_localsizeid),
      Flag::Switch("allow-offset-texture-operand", "accept the image operand Offset anywhere",
                   it.allow_offset_texture_operand),
      Flag::Switch("allow-vulkan-32-bit-bitwise", "accept bit-field operations of any width",
                   it.allow_vulkan_32_bit_bitwise),
      Flag::Switch("before-hlsl-legalization", "accept what HLSL legalisation would mend",
                   it.before_hlsl_legalization),
      Layout("buffer-descriptor-layout", "of buffers and acceleration structures in a heap",
             it.buffer_descriptor_layout),
      Layout("image-descriptor-layout", "of images in a heap", it.image_descriptor_layout),
      Layout("sampler-descriptor-layout", "of samplers in a heap", it.sampler_descriptor_layout),
      Layout("tensor-descriptor-layout", "of tensors in a heap", it.tensor_descriptor_layout),
      Limit("max-access-chain-indexes", "in one chain", it.max_access_chain_indexes),
      Limit("max-control-flow-nesting-depth", "in one function", it.max_control_flow_nesting_depth),
      Limit("max-function-args", "of one function", it.max_function_args),
      Limit("max-global-variables", "in the module", it.max_global_variables),
      Limit("max-id-bound", "of the module", it.max_id_bound),
      Limit("max-local-variables", "in the module", it.max_local_variables),
      Limit("max-struct-depth", "of structs in structs", it.max_struct_depth),
      Limit("max-struct-members", "of one struct", it.max_struct_members),
      Limit("max-switch-branches", "of one switch", it.max_switch_branches),
  };
}

int ValidateFile(const std::string& path, const ValidateOptions& options) {
  const Result<std::vector<uint32_t>> words = InputFiles().ReadModule(path);
  if (!words) return ReportFailure(words.failure().message);
  const Validation validation = Validate(*words, options);
  for (const std::string& warning : validation.warnings) {
    PrintMessage(path + ": warning: " + warning + '\n');
  }
  for (const std::string& error : validation.errors) {
    PrintMessage(path + ": error: " + error + '\n');
  }
  return validation.is_valid() ? EXIT_SUCCESS : EXIT_FAILURE;
}

// Every NAME.spv at any depth. `closed` has the identities of the folders above, so that links can
// be followed without going round in circles.
int ValidateFolder(const std::string& folder, const ValidateOptions& options,
                   std::vector<std::string> closed = {}) {
  const std::optional<std::vector<std::string>> names = platform::ListFolder(folder);
  if (!names) {
    const std::string reason = platform::LastError();
    return ReportFailure("cannot list `" + folder + "`: " + reason);
  }
  closed.push_back(platform::StatusOf(folder).identity);
  int status = EXIT_SUCCESS;
  for (const std::string& name : *names) {
    const std::string path = folder + (folder.ends_with('/') ? "" : "/") + name;
    const platform::FileStatus entry = platform::StatusOf(path);
    if (entry.kind == platform::FileKind::kRegular && name.ends_with(".spv")) {
      status |= ValidateFile(path, options);
    } else if (entry.kind == platform::FileKind::kFolder &&
               std::find(closed.begin(), closed.end(), entry.identity) == closed.end()) {
      status |= ValidateFolder(path, options, closed);
    }
  }
  return status;
}

int ValidatePath(const std::string& path, const ValidateOptions& options) {
  const bool is_folder = platform::StatusOf(path).kind == platform::FileKind::kFolder;
  return is_folder ? ValidateFolder(path, options) : ValidateFile(path, options);
}

int PrintVersion() {
  const Result<std::string> version = SpirvToolsVersion();
  if (!version) return ReportFailure(version.failure().message);
  return PrintOutput("glslang-ext " GLSLANG_EXT_VERSION "\nSPIRV-Tools " + *version + '\n');
}

}  // namespace

int RunValidate(std::span<const char* const> args) {
  ValidateOptions options;
  bool shows_version = false;
  Subcommand command{
      .name = "validate",
      .synopsis = "[FLAG...] [MODULE | FOLDER | -]",
      .summary = "Validates SPIR-V as spirv-val does, but lets heap structs go without Block.",
      .flags = FlagsFor(options),
      .run = [&](const std::optional<std::string>& input) {
        return shows_version ? PrintVersion() : ValidatePath(input.value_or("-"), options);
      }};
  command.flags.push_back(Flag::Switch("version", "show the versions in use", shows_version));
  return Run(command, args);
}

}  // namespace glslang_ext
