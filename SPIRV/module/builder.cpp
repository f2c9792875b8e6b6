#include "SPIRV/module/builder.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "glslang-ext/base/check.h"
#include "glslang-ext/base/compiler.h"
#include "glslang-ext/base/recent_spirv.h"

namespace glslang_ext::spirv {
namespace {

constexpr int kNeverCore = 99;

struct CapabilitySource {
  spv::Capability capability;
  std::string_view extension;
  int core_since = kNeverCore;
};

constexpr CapabilitySource kSources[] = {
    {spv::CapabilityDrawParameters, "SPV_KHR_shader_draw_parameters", 3},
    {spv::CapabilityStorageBuffer16BitAccess, "SPV_KHR_16bit_storage", 3},
    {spv::CapabilityUniformAndStorageBuffer16BitAccess, "SPV_KHR_16bit_storage", 3},
    {spv::CapabilityStoragePushConstant16, "SPV_KHR_16bit_storage", 3},
    {spv::CapabilityStorageInputOutput16, "SPV_KHR_16bit_storage", 3},
    {spv::CapabilityDeviceGroup, "SPV_KHR_device_group", 3},
    {spv::CapabilityMultiView, "SPV_KHR_multiview", 3},
    {spv::CapabilityStorageBuffer8BitAccess, "SPV_KHR_8bit_storage", 5},
    {spv::CapabilityUniformAndStorageBuffer8BitAccess, "SPV_KHR_8bit_storage", 5},
    {spv::CapabilityStoragePushConstant8, "SPV_KHR_8bit_storage", 5},
    {spv::CapabilityShaderNonUniform, "SPV_EXT_descriptor_indexing", 5},
    {spv::CapabilityRuntimeDescriptorArray, "SPV_EXT_descriptor_indexing", 5},
    {spv::CapabilityInputAttachmentArrayDynamicIndexing, "SPV_EXT_descriptor_indexing", 5},
    {spv::CapabilityUniformTexelBufferArrayDynamicIndexing, "SPV_EXT_descriptor_indexing", 5},
    {spv::CapabilityStorageTexelBufferArrayDynamicIndexing, "SPV_EXT_descriptor_indexing", 5},
    {spv::CapabilityVulkanMemoryModel, "SPV_KHR_vulkan_memory_model", 5},
    {spv::CapabilityPhysicalStorageBufferAddresses, "SPV_KHR_physical_storage_buffer", 5},
    {spv::CapabilityDemoteToHelperInvocation, "SPV_EXT_demote_to_helper_invocation", 6},
    {spv::CapabilityDotProduct, "SPV_KHR_integer_dot_product", 6},
    {spv::CapabilityShaderViewportIndexLayerEXT, "SPV_EXT_shader_viewport_index_layer"},
    {spv::CapabilitySubgroupVoteKHR, "SPV_KHR_subgroup_vote"},
    {spv::CapabilityGroupNonUniformRotateKHR, "SPV_KHR_subgroup_rotate"},
    {spv::CapabilityQuadControlKHR, "SPV_KHR_quad_control"},
    {spv::CapabilityFragmentShadingRateKHR, "SPV_KHR_fragment_shading_rate"},
    {spv::CapabilityFragmentBarycentricKHR, "SPV_KHR_fragment_shader_barycentric"},
    {spv::CapabilityFragmentDensityEXT, "SPV_EXT_fragment_invocation_density"},
    {spv::CapabilityFragmentShaderPixelInterlockEXT, "SPV_EXT_fragment_shader_interlock"},
    {spv::CapabilityFragmentShaderSampleInterlockEXT, "SPV_EXT_fragment_shader_interlock"},
    {spv::CapabilityStencilExportEXT, "SPV_EXT_shader_stencil_export"},
    {spv::CapabilityInt64ImageEXT, "SPV_EXT_shader_image_int64"},
    {spv::CapabilityAtomicFloat32AddEXT, "SPV_EXT_shader_atomic_float_add"},
    {spv::CapabilityAtomicFloat64AddEXT, "SPV_EXT_shader_atomic_float_add"},
    {spv::CapabilityAtomicFloat16AddEXT, "SPV_EXT_shader_atomic_float_add"},
    {spv::CapabilityAtomicFloat16AddEXT, "SPV_EXT_shader_atomic_float16_add"},
    {spv::CapabilityAtomicFloat16MinMaxEXT, "SPV_EXT_shader_atomic_float_min_max"},
    {spv::CapabilityAtomicFloat32MinMaxEXT, "SPV_EXT_shader_atomic_float_min_max"},
    {spv::CapabilityAtomicFloat64MinMaxEXT, "SPV_EXT_shader_atomic_float_min_max"},
    {spv::CapabilityAtomicFloat16VectorNV, "SPV_NV_shader_atomic_fp16_vector"},
    {spv::CapabilityPushConstantBanksNV, "SPV_NV_push_constant_bank"},
    {spv::CapabilityShader64BitIndexingEXT, "SPV_EXT_shader_64bit_indexing"},
    {spv::CapabilitySplitBarrierINTEL, "SPV_EXT_split_barrier"},
    {spv::CapabilityTileImageColorReadAccessEXT, "SPV_EXT_shader_tile_image"},
    {spv::CapabilityTileImageDepthReadAccessEXT, "SPV_EXT_shader_tile_image"},
    {spv::CapabilityTileImageStencilReadAccessEXT, "SPV_EXT_shader_tile_image"},
    {spv::CapabilityImageReadWriteLodAMD, "SPV_AMD_shader_image_load_store_lod"},
    {spv::CapabilityImageGatherBiasLodAMD, "SPV_AMD_texture_gather_bias_lod"},
    {spv::CapabilitySubgroupBallotKHR, "SPV_KHR_shader_ballot"},
    {spv::CapabilityGroupNonUniformPartitionedNV, "SPV_NV_shader_subgroup_partitioned"},
    {spv::CapabilityShaderSMBuiltinsNV, "SPV_NV_shader_sm_builtins"},
    {spv::CapabilityCoreBuiltinsARM, "SPV_ARM_core_builtins"},
    {spv::CapabilityRayCullMaskKHR, "SPV_KHR_ray_cull_mask"},
    {spv::CapabilityRayTracingOpacityMicromapEXT, "SPV_EXT_opacity_micromap"},
    {spv::CapabilityShaderInvocationReorderEXT, "SPV_EXT_shader_invocation_reorder"},
    {spv::CapabilityShaderInvocationReorderNV, "SPV_NV_shader_invocation_reorder"},
    {spv::CapabilityComputeDerivativeGroupQuadsKHR, "SPV_KHR_compute_shader_derivatives"},
    {spv::CapabilityComputeDerivativeGroupLinearKHR, "SPV_KHR_compute_shader_derivatives"},
    {spv::CapabilitySampleMaskPostDepthCoverage, "SPV_KHR_post_depth_coverage"},
    {spv::CapabilityAbortKHR, "SPV_KHR_abort"},
    {spv::CapabilityConstantDataKHR, "SPV_KHR_constant_data"},
    {spv::CapabilityShaderClockKHR, "SPV_KHR_shader_clock"},
    {spv::CapabilityExpectAssumeKHR, "SPV_KHR_expect_assume"},
    {spv::CapabilityWorkgroupMemoryExplicitLayoutKHR, "SPV_KHR_workgroup_memory_explicit_layout"},
    {spv::CapabilityCooperativeMatrixKHR, "SPV_KHR_cooperative_matrix"},
    {spv::CapabilityCooperativeMatrixLayoutsARM, "SPV_ARM_cooperative_matrix_layouts"},
    {spv::CapabilityBFloat16TypeKHR, "SPV_KHR_bfloat16"},
    {spv::CapabilityFloat8EXT, "SPV_EXT_float8"},
    {recent::kCapabilityFloat4, "SPV_EXT_ocp_microscaling_types"},
    {recent::kCapabilityFloat6, "SPV_EXT_ocp_microscaling_types"},
    {recent::kCapabilityUe8m0, "SPV_EXT_ocp_microscaling_types"},
    {recent::kCapabilityMxint8, "SPV_EXT_ocp_microscaling_types"},
    {spv::CapabilityLongVectorEXT, "SPV_EXT_long_vector"},
    {spv::CapabilityReplicatedCompositesEXT, "SPV_EXT_replicated_composites"},
    {spv::CapabilityCooperativeVectorNV, "SPV_NV_cooperative_vector"},
    {spv::CapabilityTensorAddressingNV, "SPV_NV_tensor_addressing"},
    {recent::kCapabilityDecodeVector, "SPV_NV_cooperative_matrix_decode_vector"},
    {recent::kCapabilityMatrixGetCoordinate, "SPV_EXT_cooperative_matrix_maintenance1"},
    {spv::CapabilityMeshShadingEXT, "SPV_EXT_mesh_shader"},
    {spv::CapabilityRayTracingKHR, "SPV_KHR_ray_tracing"},
    {spv::CapabilityRayQueryKHR, "SPV_KHR_ray_query"},
    {spv::CapabilityRayTracingPositionFetchKHR, "SPV_KHR_ray_tracing_position_fetch"},
    {spv::CapabilityRayQueryPositionFetchKHR, "SPV_KHR_ray_tracing_position_fetch"},
    {spv::CapabilityUntypedPointersKHR, "SPV_KHR_untyped_pointers"},
    {spv::CapabilityDescriptorHeapEXT, "SPV_EXT_descriptor_heap"},
};

uint32_t FirstWord(spv::Op opcode, size_t operand_count) {
  return (operand_count + 1) << spv::WordCountShift | opcode;
}

}  // namespace

void Builder::ThrowForIds() { throw ModuleTooLarge{"the id bound of the module", kMaxIdBound}; }

GLSLANG_EXT_NOINLINE void Builder::CheckRoom(const Section& section, size_t instruction_words) {
  constexpr size_t kMaxInstructionWords = UINT16_MAX;
  constexpr size_t kMaxBytes = size_t{256} << 20;
  if (instruction_words > kMaxInstructionWords) {
    throw ModuleTooLarge{"the length of one instruction, such as the list of global variables,",
                         kMaxInstructionWords};
  }
  if (section.size() > kMaxBytes / sizeof(uint32_t)) {
    throw ModuleTooLarge{"the number of bytes in the module", kMaxBytes};
  }
}

// The functions that write most of a module are flattened, so that these loops unroll in them.
void Builder::Append(Section& section, spv::Op opcode, Words head, Words tail) {
  // Short instructions run out of ids first.
  if (tail.size() > 8) CheckRoom(section, 1 + head.size() + tail.size());
  uint32_t* next = section.Extend(1 + head.size() + tail.size());
  *next++ = FirstWord(opcode, head.size() + tail.size());
  for (const uint32_t word : head) *next++ = word;
  for (const uint32_t word : tail) *next++ = word;
}

void Builder::AppendWithText(Section& section, spv::Op opcode, Words head, std::string_view text,
                             Words tail) {
  text = text.substr(0, std::min(text.find('\0'), kMaxTextBytes));
  const size_t text_words = text.size() / 4 + 1;
  CheckRoom(section, 1 + head.size() + text_words + tail.size());
  section.push_back(FirstWord(opcode, head.size() + text_words + tail.size()));
  section.Append(head);
  static_assert(std::endian::native == std::endian::little, "text starts in a word's low byte");
  uint32_t* words = section.Extend(text_words);
  words[text_words - 1] = 0;
  text.copy(reinterpret_cast<char*>(words), text.size());
  section.Append(tail);
}

bool Builder::Has(spv::Capability capability) const {
  return std::find(capabilities_.begin(), capabilities_.end(), capability) != capabilities_.end();
}

void Builder::Require(spv::Capability capability) {
  if (Has(capability) || (capability == spv::CapabilityShader && !capabilities_.empty())) return;
  capabilities_.push_back(capability);
  for (const CapabilitySource& source : kSources) {
    if (source.capability == capability && spirv_minor_ < source.core_since)
      RequireExtension(source.extension);
  }
}

void Builder::RequireExtension(std::string_view name) {
  if (std::find(extensions_.begin(), extensions_.end(), name) == extensions_.end())
    extensions_.push_back(name);
}

void Builder::ReplaceExtension(std::string_view name, std::string_view by) {
  std::replace(extensions_.begin(), extensions_.end(), name, by);
}

Id Builder::Import(std::string_view instruction_set) {
  for (const auto& [name, id] : imports_) {
    if (name == instruction_set) return id;
  }
  return imports_.emplace_back(instruction_set, NewId()).second;
}

void Builder::SetEntryPoint(spv::ExecutionModel model, Id function, std::string_view name,
                            Words interface) {
  AppendWithText(entry_point_, spv::OpEntryPoint, {model, function}, name, interface);
}

void Builder::AddModeOnce(spv::Op opcode, Words operands) {
  for (size_t at = 0; at < modes_.size(); at += modes_[at] >> spv::WordCountShift) {
    if (modes_[at] == FirstWord(opcode, operands.size()) &&
        std::equal(operands.begin(), operands.end(), &modes_[at + 1]))
      return;
  }
  AddMode(opcode, operands);
}

Id Builder::AddString(std::string_view text) {
  const Id id = NewId();
  AppendWithText(strings_, spv::OpString, {id}, text);
  return id;
}

void Builder::AddSource(spv::SourceLanguage language, uint32_t version, Id file,
                        std::string_view text) {
  if (file == 0) return Append(source_, spv::OpSource, {language, version}, {});
  AppendWithText(source_, spv::OpSource, {language, version, file}, text);
}

void Builder::AddProcess(std::string_view text) {
  if (spirv_minor_ >= 1) return AppendWithText(processes_, spv::OpModuleProcessed, {}, text);
  AddString(text);  // SPIR-V 1.0 has no instruction for it.
}

void Builder::SetName(Id target, std::string_view name) {
  if (keeps_names_) AppendWithText(names_, spv::OpName, {target}, name);
}

void Builder::SetMemberName(Id structure, uint32_t member, std::string_view name) {
  if (keeps_names_) AppendWithText(names_, spv::OpMemberName, {structure, member}, name);
}

GLSLANG_EXT_FLATTEN Id Builder::AddGlobal(spv::Op opcode, Id type, Words operands) {
  const Id id = NewId();
  if (type == 0) {
    Append(globals_, opcode, {id}, operands);
  } else {
    Append(globals_, opcode, {type, id}, operands);
  }
  return id;
}

Builder::Interned Builder::Intern(spv::Op opcode, Id type, Words operands, uint32_t variant) {
  if (interned_count_ * 2 >= slots_.size()) GrowSlots();
  constexpr uint64_t kMultiplier = 0x9e3779b97f4a7c15;
  uint64_t mixed = ((uint64_t{type} << 16 | opcode) * kMultiplier ^ variant) * kMultiplier;
  for (const uint32_t word : operands) mixed = (mixed ^ mixed >> 32 ^ word) * kMultiplier;
  const auto hash = static_cast<uint32_t>(mixed >> 32);

  const size_t head = type == 0 ? 1 : 2;
  const size_t mask = slots_.size() - 1;
  size_t at = hash & mask;
  for (; slots_[at].id != 0; at = (at + 1) & mask) {
    const Slot& slot = slots_[at];
    const uint32_t* words = &globals_[slot.offset];
    if (slot.hash == hash && slot.variant == variant &&
        words[0] == FirstWord(opcode, head + operands.size()) && (type == 0 || words[1] == type) &&
        std::mismatch(operands.begin(), operands.end(), words + 1 + head).first == operands.end()) {
      return {slot.id, false};
    }
  }
  ++interned_count_;
  const auto offset = static_cast<uint32_t>(globals_.size());
  slots_[at] = {hash, variant, offset, AddGlobal(opcode, type, operands)};
  return {slots_[at].id, true};
}

void Builder::GrowSlots() {
  std::vector<Slot> grown(std::max<size_t>(256, slots_.size() * 4));
  for (const Slot& slot : slots_) {
    if (slot.id == 0) continue;
    size_t at = slot.hash & (grown.size() - 1);
    while (grown[at].id != 0) at = (at + 1) & (grown.size() - 1);
    grown[at] = slot;
  }
  slots_ = std::move(grown);
}

WordList Builder::BeginFunction(Id function, Id result_type, Words parameter_types,
                                uint32_t control) {
  CHECK(body_.empty());
  WordList signature = {result_type};
  signature.Append(parameter_types);
  Append(functions_, spv::OpFunction,
         {result_type, function, control, Intern(spv::OpTypeFunction, 0, signature)}, {});
  WordList parameters;
  for (const Id type : parameter_types) {
    parameters.push_back(NewId());
    Append(functions_, spv::OpFunctionParameter, {type, parameters.back()}, {});
  }
  block_ = NewId();
  Append(functions_, spv::OpLabel, {block_}, {});
  awaits_prologue_ = true;
  return parameters;
}

void Builder::EndFunction() {
  CHECK(block_ == 0);
  Append(body_, spv::OpFunctionEnd, {}, {});
  std::copy(body_.begin(), body_.end(), functions_.Extend(body_.size()));
  body_.clear();
  CheckRoom(functions_, 0);
}

Id Builder::AddLocal(Id pointer_type) {
  const Id id = NewId();
  Append(functions_, spv::OpVariable, {pointer_type, id, spv::StorageClassFunction}, {});
  return id;
}

void Builder::RunPrologue() {
  if (std::exchange(awaits_prologue_, false) && prologue_) prologue_();
}

GLSLANG_EXT_FLATTEN void Builder::Do(spv::Op opcode, Words operands) {
  SLOW_CHECK(block_ != 0);
  RunPrologue();
  Append(body_, opcode, {}, operands);
}

GLSLANG_EXT_FLATTEN Id Builder::Op(spv::Op opcode, Id type, Words operands) {
  SLOW_CHECK(block_ != 0 && type != 0);
  if (opcode != spv::OpPhi) RunPrologue();
  const Id id = NewId();
  Append(body_, opcode, {type, id}, operands);
  return id;
}

void Builder::BeginBlock(Id label) {
  CHECK(block_ == 0 && label < id_bound_);
  Append(body_, spv::OpLabel, {label}, {});
  awaits_prologue_ = true;
  block_ = label;
}

void Builder::EndBlock(spv::Op terminator, Words operands) {
  CHECK(block_ != 0);
  Do(terminator, operands);
  block_ = 0;
}

std::vector<uint32_t> Builder::Finish(spv::AddressingModel addressing,
                                      spv::MemoryModel memory) const {
  CHECK(body_.empty() && !entry_point_.empty() && !capabilities_.empty());
  constexpr uint32_t kUnregisteredGenerator = 0;
  Section head = {spv::MagicNumber, 0x10000U | spirv_minor_ << 8, kUnregisteredGenerator, id_bound_,
                  0};
  for (const spv::Capability capability : capabilities_)
    Append(head, spv::OpCapability, {capability}, {});
  for (const std::string_view name : extensions_) AppendWithText(head, spv::OpExtension, {}, name);
  for (const auto& [name, id] : imports_) AppendWithText(head, spv::OpExtInstImport, {id}, name);
  Append(head, spv::OpMemoryModel, {addressing, memory}, {});
  const auto sections = {
      &std::as_const(head), &entry_point_, &modes_,   &strings_,  &source_, &names_,
      &processes_,          &annotations_, &globals_, &functions_};
  size_t size = 0;
  for (const Section* section : sections) size += section->size();
  std::vector<uint32_t> module;
  module.reserve(size);
  for (const Section* section : sections)
    module.insert(module.end(), section->begin(), section->end());
  return module;
}

}  // namespace glslang_ext::spirv
