#include "StandAlone/validate_command.h"

#include <fts.h>
#include <sys/stat.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>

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
    std::fprintf(stderr, "%s: warning: %s\n", path.c_str(), warning.c_str());
  }
  for (const std::string& error : validation.errors) {
    std::fprintf(stderr, "%s: error: %s\n", path.c_str(), error.c_str());
  }
  return validation.is_valid() ? EXIT_SUCCESS : EXIT_FAILURE;
}

// Every NAME.spv at any depth. std::filesystem would bring static initialisers with it.
int ValidateFolder(std::string folder, const ValidateOptions& options) {
  char* roots[] = {folder.data(), nullptr};
  const std::unique_ptr<FTS, int (*)(FTS*)> walk(fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR,
                                                          [](const FTSENT** a, const FTSENT** b) {
                                                            return std::strcmp((*a)->fts_name,
                                                                               (*b)->fts_name);
                                                          }),
                                                 fts_close);
  if (!walk) return ReportFailure("cannot list `" + folder + "`");
  int status = EXIT_SUCCESS;
  while (const FTSENT* entry = fts_read(walk.get())) {
    const std::string path = entry->fts_path;
    if (entry->fts_info == FTS_DNR) {
      status = ReportFailure("cannot list `" + path + "`: " + std::strerror(entry->fts_errno));
    } else if (entry->fts_info == FTS_F && path.ends_with(".spv")) {
      status |= ValidateFile(path, options);
    }
  }
  return status;
}

int ValidatePath(const std::string& path, const ValidateOptions& options) {
  struct stat status {};
  const bool is_folder = stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
  return is_folder ? ValidateFolder(path, options) : ValidateFile(path, options);
}

int PrintVersion() {
  const Result<std::string> version = SpirvToolsVersion();
  if (!version) return ReportFailure(version.failure().message);
  return PrintOutput("glslang-ext " GLSLANG_EXT_VERSION "\nSPIRV-Tools " + *version + '\n');
}

}  // namespace

int RunValidate(std::span<char*> args) {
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
