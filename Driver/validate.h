#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace glslang_ext {

struct DescriptorLayout {
  uint32_t size;
  uint32_t alignment;
};

// Each field is spirv-val's flag of the same name.
struct ValidateOptions {
  std::string target_env = "spv1.6";

  bool allow_localsizeid = false;
  bool allow_offset_texture_operand = false;
  bool allow_vulkan_32_bit_bitwise = false;
  bool before_hlsl_legalization = false;
  bool relax_block_layout = false;
  bool relax_logical_pointer = false;
  bool relax_struct_store = false;
  bool scalar_block_layout = false;
  bool skip_block_layout = false;
  bool uniform_buffer_standard_layout = false;
  bool workgroup_scalar_block_layout = false;

  std::optional<uint32_t> max_access_chain_indexes;
  std::optional<uint32_t> max_control_flow_nesting_depth;
  std::optional<uint32_t> max_function_args;
  std::optional<uint32_t> max_global_variables;
  std::optional<uint32_t> max_id_bound;
  std::optional<uint32_t> max_local_variables;
  std::optional<uint32_t> max_struct_depth;
  std::optional<uint32_t> max_struct_members;
  std::optional<uint32_t> max_switch_branches;

  std::optional<DescriptorLayout> buffer_descriptor_layout;
  std::optional<DescriptorLayout> image_descriptor_layout;
  std::optional<DescriptorLayout> sampler_descriptor_layout;
  std::optional<DescriptorLayout> tensor_descriptor_layout;
};

// A message about one instruction starts with "line N: ", where N counts instructions from 1.
struct Validation {
  std::vector<std::string> errors;
  std::vector<std::string> warnings;

  bool is_valid() const { return errors.empty(); }
};

// Our own rules, then all of SPIRV-Tools'. `words` may be in either byte order.
Validation Validate(std::span<const uint32_t> words, const ValidateOptions& options);

// Our own rules alone, for Vulkan. They need no SPIRV-Tools, and pass a module that does not
// declare DescriptorHeapEXT without reading further. `words` are in this machine's byte order.
Validation CheckHeapRules(std::span<const uint32_t> words);

}  // namespace glslang_ext
