#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glslang-ext/api/diagnostic.h"
#include "glslang-ext/api/heap_emulation.h"
#include "glslang-ext/api/result.h"
#include "glslang-ext/api/target.h"

// Works on any compiler's SPIR-V. Nothing here prints or exits, and calls may run side by side.
namespace glslang_ext {

// Whether the contents of a file start with SPIR-V's magic number, in either byte order.
bool StartsAsModule(std::string_view bytes);
// The words of a file, in the file's byte order.
Result<std::vector<uint32_t>> ModuleFromBytes(std::string_view bytes);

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
  std::vector<Diagnostic> diagnostic_list;  // Both of those, as data.

  bool is_valid() const { return errors.empty(); }
};

// Our own rules, then all of SPIRV-Tools'. `words` may be in either byte order.
Validation Validate(std::span<const uint32_t> words, const ValidateOptions& options);

struct InspectOptions {
  enum class Format : uint8_t {
    kText,    // Aligned tables and a map of each heap, for a person.
    kJson,    // For tools.
    kHeader,  // For C11 and C++17.
  };

  Format format = Format::kJson;
  std::string header_prefix = "shader";  // The header's names start with it.
  // The device's descriptor sizes. Offsets and strides that they do not settle are formulas.
  std::optional<uint32_t> buffer_size;
  std::optional<uint32_t> image_size;
  std::optional<uint32_t> sampler_size;
  std::optional<uint32_t> tensor_size;
};

struct Inspection {
  std::string text;
  std::vector<std::string> warnings;
  std::vector<Diagnostic> diagnostic_list;  // The warnings, as data.
};

// Describes the resources, heap layouts and interface of each entry point.
Result<Inspection> InspectModule(std::span<const uint32_t> words, const InspectOptions& options);

// Describes a module with emulated heaps by its heap offsets, and adds the descriptor set layout
// and the features that it needs. The offsets come from CompileResult::real_heap_module; if that
// is empty, this is InspectModule. The descriptor sizes in `options` do not apply.
Result<Inspection> InspectEmulatedModule(std::span<const uint32_t> words,
                                         std::span<const uint32_t> real_heap_module,
                                         const HeapEmulation& emulation,
                                         const InspectOptions& options);

enum class HeapBlocks : uint8_t {
  kAdd,     // The form that stock spirv-val takes.
  kRemove,  // The form that Compile makes by default.
};

Result<std::vector<uint32_t>> RewriteHeapBlocks(std::span<const uint32_t> words, HeapBlocks change);

struct DisassembleOptions {
  bool header = true;
  bool friendly_names = true;
};

Result<std::string> Disassemble(std::span<const uint32_t> words,
                                const DisassembleOptions& options = {});

// Ids written as numbers, such as %12, keep those numbers.
Result<std::vector<uint32_t>> Assemble(std::string_view text,
                                       std::string_view target_env = "vulkan1.3");

// SPIRV-Tools' name for the first Vulkan environment that takes `target`: "vulkan1.1spv1.4".
std::string TargetEnvName(const Target& target);

Result<std::string> SpirvToolsVersion();

}  // namespace glslang_ext
