#include "SPIRV/emit/emit.h"

#include <algorithm>

#include "SPIRV/emit/emitter.h"
#include "SPIRV/emit/emulated_heaps.h"
#include "SPIRV/emit/spirv_intrinsics.h"
#include "glslang-ext/builtins/variables.h"

namespace glslang_ext::spirv {
namespace {

using enum Qualifier;

struct StageRow {
  spv::ExecutionModel model;
  spv::Capability capability;
};

// In the order of Stage.
constexpr StageRow kStages[] = {
    {spv::ExecutionModelVertex, spv::CapabilityShader},
    {spv::ExecutionModelTessellationControl, spv::CapabilityTessellation},
    {spv::ExecutionModelTessellationEvaluation, spv::CapabilityTessellation},
    {spv::ExecutionModelGeometry, spv::CapabilityGeometry},
    {spv::ExecutionModelFragment, spv::CapabilityShader},
    {spv::ExecutionModelGLCompute, spv::CapabilityShader},
    {spv::ExecutionModelTaskEXT, spv::CapabilityMeshShadingEXT},
    {spv::ExecutionModelMeshEXT, spv::CapabilityMeshShadingEXT},
    {spv::ExecutionModelRayGenerationKHR, spv::CapabilityRayTracingKHR},
    {spv::ExecutionModelIntersectionKHR, spv::CapabilityRayTracingKHR},
    {spv::ExecutionModelAnyHitKHR, spv::CapabilityRayTracingKHR},
    {spv::ExecutionModelClosestHitKHR, spv::CapabilityRayTracingKHR},
    {spv::ExecutionModelMissKHR, spv::CapabilityRayTracingKHR},
    {spv::ExecutionModelCallableKHR, spv::CapabilityRayTracingKHR},
};

struct ModeRow {
  Qualifier qualifier;
  spv::ExecutionMode mode;
  spv::Capability capability = spv::CapabilityShader;
};

constexpr ModeRow kInputModes[] = {
    {kPoints, spv::ExecutionModeInputPoints},
    {kLines, spv::ExecutionModeInputLines},
    {kLinesAdjacency, spv::ExecutionModeInputLinesAdjacency},
    {kTriangles, spv::ExecutionModeTriangles},
    {kTrianglesAdjacency, spv::ExecutionModeInputTrianglesAdjacency},
    {kInvocations, spv::ExecutionModeInvocations},
    {kQuads, spv::ExecutionModeQuads},
    {kIsolines, spv::ExecutionModeIsolines},
    {kEqualSpacing, spv::ExecutionModeSpacingEqual},
    {kFractionalEvenSpacing, spv::ExecutionModeSpacingFractionalEven},
    {kFractionalOddSpacing, spv::ExecutionModeSpacingFractionalOdd},
    {kCw, spv::ExecutionModeVertexOrderCw},
    {kCcw, spv::ExecutionModeVertexOrderCcw},
    {kPointMode, spv::ExecutionModePointMode},
    {kOriginUpperLeft, spv::ExecutionModeOriginUpperLeft},
    {kEarlyFragmentTests, spv::ExecutionModeEarlyFragmentTests},
    {kPostDepthCoverage, spv::ExecutionModePostDepthCoverage,
     spv::CapabilitySampleMaskPostDepthCoverage},
    {kNonCoherentColor, spv::ExecutionModeNonCoherentColorAttachmentReadEXT,
     spv::CapabilityTileImageColorReadAccessEXT},
    {kNonCoherentDepth, spv::ExecutionModeNonCoherentDepthAttachmentReadEXT,
     spv::CapabilityTileImageDepthReadAccessEXT},
    {kNonCoherentStencil, spv::ExecutionModeNonCoherentStencilAttachmentReadEXT,
     spv::CapabilityTileImageStencilReadAccessEXT},
    {kDerivativeGroupQuads, spv::ExecutionModeDerivativeGroupQuadsKHR,
     spv::CapabilityComputeDerivativeGroupQuadsKHR},
    {kDerivativeGroupLinear, spv::ExecutionModeDerivativeGroupLinearKHR,
     spv::CapabilityComputeDerivativeGroupLinearKHR},
    {kDepthGreater, spv::ExecutionModeDepthGreater},
    {kDepthLess, spv::ExecutionModeDepthLess},
    {kDepthUnchanged, spv::ExecutionModeDepthUnchanged},
    {kPixelInterlockOrdered, spv::ExecutionModePixelInterlockOrderedEXT,
     spv::CapabilityFragmentShaderPixelInterlockEXT},
    {kPixelInterlockUnordered, spv::ExecutionModePixelInterlockUnorderedEXT,
     spv::CapabilityFragmentShaderPixelInterlockEXT},
    {kSampleInterlockOrdered, spv::ExecutionModeSampleInterlockOrderedEXT,
     spv::CapabilityFragmentShaderSampleInterlockEXT},
    {kSampleInterlockUnordered, spv::ExecutionModeSampleInterlockUnorderedEXT,
     spv::CapabilityFragmentShaderSampleInterlockEXT},
    {kQuadDerivatives, spv::ExecutionModeQuadDerivativesKHR, spv::CapabilityQuadControlKHR},
    {kFullQuads, spv::ExecutionModeRequireFullQuadsKHR, spv::CapabilityQuadControlKHR},
};

constexpr ModeRow kOutputModes[] = {
    {kVertices, spv::ExecutionModeOutputVertices},
    {kMaxVertices, spv::ExecutionModeOutputVertices},
    {kMaxPrimitives, spv::ExecutionModeOutputPrimitivesEXT},
    {kPoints, spv::ExecutionModeOutputPoints},
    {kLineStrip, spv::ExecutionModeOutputLineStrip},
    {kTriangleStrip, spv::ExecutionModeOutputTriangleStrip},
    {kLines, spv::ExecutionModeOutputLinesEXT},
    {kTriangles, spv::ExecutionModeOutputTrianglesEXT},
};

void AddModes(Emitter& e, Id entry_point, const Qualifiers& layout, std::span<const ModeRow> rows) {
  for (const ModeRow& row : rows) {
    if (!layout.Has(row.qualifier)) continue;
    e.builder.Require(row.capability);
    WordList operands = {entry_point, row.mode};
    if (kNumberedQualifiers.Has(row.qualifier)) operands.push_back(layout.Get(row.qualifier));
    e.builder.AddMode(spv::OpExecutionMode, operands);
  }
}

void AddWorkgroupSize(Emitter& e, Id entry_point) {
  const Variable& size = *e.program.workgroup_size;
  const Expr* axes = size.initializer;
  // The WorkgroupSize built-in is deprecated from SPIR-V 1.6 on.
  if (!axes->IsConstant() && e.AtLeast(6)) {
    return e.builder.AddMode(
        spv::OpExecutionModeId,
        {entry_point, spv::ExecutionModeLocalSizeId, EmitValue(e, axes->operands[0]),
         EmitValue(e, axes->operands[1]), EmitValue(e, axes->operands[2])});
  }
  const auto axis = [&](size_t i) { return static_cast<uint32_t>(axes->values[i].bits); };
  e.builder.AddMode(spv::OpExecutionMode,
                    {entry_point, spv::ExecutionModeLocalSize, axis(0), axis(1), axis(2)});
  if (!axes->IsConstant())
    e.builder.Decorate(SpecializationId(e, size), spv::DecorationBuiltIn,
                       {spv::BuiltInWorkgroupSize});
}

void AddMicromapMode(Emitter& e, Id entry_point) {
  e.builder.Require(recent::kCapabilityMicromapMode);
  e.builder.RequireExtension("SPV_KHR_opacity_micromap");
  e.builder.AddMode(spv::OpExecutionModeId, {entry_point, recent::kModeOpacityMicromapId,
                                             EmitValue(e, e.program.expects_micromaps)});
}

// A shader that names only NVIDIA's extension may be meant for a device that has only that one.
void NameVendorExtensions(Emitter& e) {
  const ExtensionSet& named = e.program.named_extensions;
  if (named.Has(Extension::kNvComputeShaderDerivatives) &&
      !named.Has(Extension::kComputeShaderDerivatives))
    e.builder.ReplaceExtension("SPV_KHR_compute_shader_derivatives",
                               "SPV_NV_compute_shader_derivatives");
  if (named.Has(Extension::kNvFragmentShaderBarycentric) &&
      !named.Has(Extension::kFragmentShaderBarycentric))
    e.builder.ReplaceExtension("SPV_KHR_fragment_shader_barycentric",
                               "SPV_NV_fragment_shader_barycentric");
}

void AddExecutionModes(Emitter& e, Id entry_point) {
  const Program& program = e.program;
  const auto add = [&](spv::ExecutionMode mode) {
    e.builder.AddMode(spv::OpExecutionMode, {entry_point, mode});
  };
  Qualifiers in = program.input_layout;
  if (e.InStage(kFragmentStage)) in.set.Add(kOriginUpperLeft);
  if (e.InStage(kGeometryStage) && !in.Has(kInvocations)) in.Set(kInvocations, 1);
  if (e.InStage(kEvaluationStage)) {
    in.Inherit({.set = {kEqualSpacing}}, kSpacings);
    in.Inherit({.set = {kCcw}}, kWindings);
  }
  for (const Variable* global : program.globals) {
    if (global->builtin == nullptr) continue;
    in.set |= global->qualifiers.set & kDepthLayouts;
    if (global->builtin->built_in == spv::BuiltInFragDepth &&
        (global->is_written || e.bindings[global->index].id != 0))
      add(spv::ExecutionModeDepthReplacing);
    if (global->builtin->built_in == spv::BuiltInFragStencilRefEXT &&
        e.bindings[global->index].id != 0)
      add(spv::ExecutionModeStencilRefReplacingEXT);
  }
  AddModes(e, entry_point, in, kInputModes);
  AddModes(e, entry_point, program.output_layout, kOutputModes);
  const bool is_size_spelt_out = HasSpirvMode(program, spv::ExecutionModeLocalSize) ||
                                 HasSpirvMode(program, spv::ExecutionModeLocalSizeId);
  if (program.workgroup_size != nullptr && (!is_size_spelt_out || in.HasAny(kLocalSizes)))
    AddWorkgroupSize(e, entry_point);
  if (program.uses_transform_feedback) {
    e.builder.Require(spv::CapabilityTransformFeedback);
    add(spv::ExecutionModeXfb);
  }
  if (program.wants_64bit_indexing) {
    e.builder.Require(spv::CapabilityShader64BitIndexingEXT);
    add(spv::ExecutionModeShader64BitIndexingEXT);
  }
  if (program.expects_micromaps != nullptr) AddMicromapMode(e, entry_point);
  if (program.wants_maximal_reconvergence) {
    e.builder.RequireExtension("SPV_KHR_maximal_reconvergence");
    add(spv::ExecutionModeMaximallyReconvergesKHR);
  }
  if (program.wants_subgroup_uniform_control_flow) {
    e.builder.RequireExtension("SPV_KHR_subgroup_uniform_control_flow");
    add(spv::ExecutionModeSubgroupUniformControlFlowKHR);
  }
}

// The host and the neighbouring stages see these whether or not the code uses them.
bool IsDeclaredEagerly(const Variable& variable) {
  const Type* innermost = variable.type->Innermost();
  const bool is_builtin = variable.builtin != nullptr ||
                          (innermost->IsStruct() && innermost->members[0].builtin != nullptr);
  if (is_builtin) return variable.Has(kXfbBuffer) || variable.asks_for_sample_shading;
  return variable.storage >= Storage::kInput && variable.storage != Storage::kShared &&
         !variable.IsInHeap();
}

void RequireProgramCapabilities(Emitter& e) {
  const Program& program = e.program;
  e.builder.Require(kStages[static_cast<int>(program.stage)].capability);
  if (program.uses_vulkan_memory_model) e.builder.Require(spv::CapabilityVulkanMemoryModel);
  if (program.uses_variable_pointers) e.builder.Require(spv::CapabilityVariablePointers);
  // In a ray pipeline the flag may come from the host, or from the stage that traced.
  if (program.uses_micromap_flag ||
      (e.InStage(kRayStages) && program.named_extensions.Has(Extension::kOpacityMicromap)))
    e.builder.Require(spv::CapabilityRayTracingOpacityMicromapEXT);
  if (program.input_layout.Has(kPrimitiveCulling)) {
    if (!e.builder.Has(spv::CapabilityRayTracingKHR)) e.builder.Require(spv::CapabilityRayQueryKHR);
    e.builder.Require(spv::CapabilityRayTraversalPrimitiveCullingKHR);
  }
}

std::vector<uint32_t> EmitOrThrow(const Program& program, const EmitOptions& options,
                                  Diagnostics& diagnostics, Intrinsics* intrinsics) {
  CHECK(program.entry_point != nullptr);
  Emitter e(program, options);
  Builder& builder = e.builder;
  if (e.emulates_heaps && !CheckEmulatedDeclarations(e, diagnostics)) return {};
  RequireProgramCapabilities(e);
  if (options.debug != DebugInfo::kNone && options.debug != DebugInfo::kLines)
    builder.AddSource(SourceLanguageOf(program), program.version.number);
  if (options.debug >= DebugInfo::kLines) e.debug = std::make_unique<DebugWriter>(e);
  for (const Variable* global : program.globals) {
    if (global->storage == Storage::kConstant) EmitInitializer(e, *global);
    if (IsDeclaredEagerly(*global)) PlaceOf(e, *global);
  }
  const Id entry_point = EmitFunctions(e);
  if (e.emulates_heaps) {
    if (!CheckEmulatedBindings(e, diagnostics)) return {};
    EmitDataFunctions(e);
    DecorateAliasedVariables(e);
  }
  AddExecutionModes(e, entry_point);
  NameVendorExtensions(e);
  AddSpirvModes(e, entry_point);
  if (intrinsics != nullptr) *intrinsics = e.intrinsics;
  CHECK(e.pending_references.empty() && !e.is_specializing);
  if (e.debug) e.debug->DescribeGlobalConstants();
  // SPIRV-Tools throws if it meets an untyped variable as it looks for gl_MeshPrimitivesEXT.
  if (e.InStage(kMeshStage)) {
    std::stable_partition(e.interface.begin(), e.interface.end(),
                          [&](Id id) { return id != e.heaps[0] && id != e.heaps[1]; });
  }
  builder.SetEntryPoint(kStages[static_cast<int>(program.stage)].model, entry_point,
                        options.entry_point, e.interface);
  return builder.Finish(
      builder.Has(spv::CapabilityPhysicalStorageBufferAddresses)
          ? spv::AddressingModelPhysicalStorageBuffer64
          : spv::AddressingModelLogical,
      program.uses_vulkan_memory_model ? spv::MemoryModelVulkan : spv::MemoryModelGLSL450);
}

}  // namespace

Emitter::Emitter(const Program& checked_program, const EmitOptions& emit_options)
    : program(checked_program),
      options(emit_options),
      emulates_heaps(program.uses_heaps && options.heap_emulation.is_on()),
      builder(program.target.spirv_minor, options.debug != DebugInfo::kNone),
      types(*program.types),
      heap_layouts(layouts, emulates_heaps ? options.heap_emulation.slot : 0),
      bindings(program.variable_count),
      uniform_locals(emulates_heaps ? program.variable_count : 0) {}

Id Emitter::Op(spv::Op opcode, Id type, Words operands) {
  if (!is_specializing) return last_result = builder.Op(opcode, type, operands);
  if (opcode == spv::OpCompositeConstruct)
    return builder.Intern(spv::OpSpecConstantComposite, type, operands);
  WordList words = {opcode};
  words.Append(operands);
  return builder.Intern(spv::OpSpecConstantOp, type, words);
}

std::vector<uint32_t> EmitModule(const Program& program, const EmitOptions& options,
                                 Diagnostics& diagnostics, Intrinsics* intrinsics) {
  try {
    return EmitOrThrow(program, options, diagnostics, intrinsics);
  } catch (const ModuleTooLarge& excess) {
    diagnostics.Error(program.entry_point->span, "limit-exceeded", "{} exceeds the limit of {}",
                      excess.what, uint64_t{excess.limit});
    return {};
  }
}

}  // namespace glslang_ext::spirv
