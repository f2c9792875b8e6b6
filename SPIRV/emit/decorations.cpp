#include "SPIRV/emit/emitter.h"
#include "glslang-ext/builtins/variables.h"

namespace glslang_ext::spirv {
namespace {

using enum Qualifier;

struct Translation {
  Qualifier qualifier;
  spv::Decoration decoration;
  spv::Capability capability = spv::CapabilityShader;
};

constexpr Translation kInterfaceDecorations[] = {
    {kLocation, spv::DecorationLocation},
    {kComponent, spv::DecorationComponent},
    {kIndex, spv::DecorationIndex},
    {kXfbOffset, spv::DecorationOffset},
    {kFlat, spv::DecorationFlat},
    {kNoPerspective, spv::DecorationNoPerspective},
    {kCentroid, spv::DecorationCentroid},
    {kSample, spv::DecorationSample, spv::CapabilitySampleRateShading},
    {kPatch, spv::DecorationPatch},
    {kInvariant, spv::DecorationInvariant},
    {kPerVertex, spv::DecorationPerVertexKHR, spv::CapabilityFragmentBarycentricKHR},
    {kPerPrimitive, spv::DecorationPerPrimitiveEXT, spv::CapabilityMeshShadingEXT},
};

}  // namespace

void Decorate(Emitter& e, DecorationTarget target, spv::Decoration decoration, Words operands) {
  if (target.member == DecorationTarget::kWhole)
    return e.builder.Decorate(target.id, decoration, operands);
  e.builder.DecorateMember(target.id, target.member, decoration, operands);
}

void DecorateMemory(Emitter& e, DecorationTarget target, QualifierSet qualifiers) {
  if (qualifiers.Has(kReadOnly)) Decorate(e, target, spv::DecorationNonWritable);
  if (qualifiers.Has(kWriteOnly)) Decorate(e, target, spv::DecorationNonReadable);
  if (qualifiers.Has(kRestrict)) Decorate(e, target, spv::DecorationRestrict);
  // The Vulkan memory model says the rest on each access.
  if (e.program.uses_vulkan_memory_model) return;
  if (qualifiers.Has(kVolatile)) Decorate(e, target, spv::DecorationVolatile);
  if (qualifiers.Has(kVolatile) || qualifiers.HasAny(kCoherences))
    Decorate(e, target, spv::DecorationCoherent);
}

void DecorateInterface(Emitter& e, DecorationTarget target, const Qualifiers& qualifiers,
                       const BuiltinVariable* builtin) {
  if (builtin != nullptr) {
    Decorate(e, target, spv::DecorationBuiltIn, {builtin->built_in});
    // A core member of a built-in block asks for nothing until it is used.
    if (!builtin->availability.extensions.empty()) RequireBuiltin(e, *builtin);
  }
  for (const Translation& row : kInterfaceDecorations) {
    if (!qualifiers.Has(row.qualifier) ||
        (row.qualifier == kPerVertex && target.member != DecorationTarget::kWhole))
      continue;
    e.builder.Require(row.capability);
    if (kNumberedQualifiers.Has(row.qualifier)) {
      Decorate(e, target, row.decoration, {qualifiers.Get(row.qualifier)});
    } else {
      Decorate(e, target, row.decoration);
    }
  }
}

void DecoratePrecision(Emitter& e, DecorationTarget target, QualifierSet qualifiers) {
  if (qualifiers.HasAny(kRelaxedPrecisions)) Decorate(e, target, spv::DecorationRelaxedPrecision);
}

void DecorateMatrix(Emitter& e, DecorationTarget target, const Type* type, Layout layout) {
  const Type* matrix = type->Innermost();
  if (!matrix->IsMatrix()) return;
  Decorate(e, target, layout.is_row_major ? spv::DecorationRowMajor : spv::DecorationColMajor);
  Decorate(e, target, spv::DecorationMatrixStride,
           {static_cast<uint32_t>(e.layouts.Of(matrix, layout).stride)});
}

void DecorateAliasing(Emitter& e, Id id, const Type* type, QualifierSet qualifiers, bool is_value) {
  if (!type->Innermost()->Is(TypeKind::kReference)) return;
  if (qualifiers.Has(kRestrict))
    return e.builder.Decorate(id,
                              is_value ? spv::DecorationRestrict : spv::DecorationRestrictPointer);
  e.builder.Decorate(id, is_value ? spv::DecorationAliased : spv::DecorationAliasedPointer);
}

Id MarkNonUniform(Emitter& e, Id id) {
  e.builder.Require(spv::CapabilityShaderNonUniform);
  e.builder.Decorate(id, spv::DecorationNonUniform);
  return id;
}

}  // namespace glslang_ext::spirv
