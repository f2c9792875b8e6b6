#include <algorithm>

#include "glslang-ext/builtins/variables.h"
#include "glslang-ext/check/declarations.h"
#include "glslang-ext/check/expressions.h"
#include "glslang-ext/check/limits.h"

namespace glslang_ext {
namespace {

using enum Qualifier;

QualifierSet AllowedOnInputs(const Checker& c) {
  switch (c.program.stage) {
    case Stage::kTessEvaluation:
      return kSpacings | kWindings | QualifierSet{kTriangles, kQuads, kIsolines, kPointMode};
    case Stage::kGeometry:
      return QualifierSet::Range(kPoints, kTrianglesAdjacency) | QualifierSet{kInvocations};
    case Stage::kFragment:
      return kInterlocks | QualifierSet::Range(kEarlyFragmentTests, kNonCoherentStencil) |
             QualifierSet{kQuadDerivatives, kFullQuads};
    default: return c.InStage(kWorkgroupStages) ? kLocalSizes | kDerivativeGroups : QualifierSet{};
  }
}

QualifierSet AllowedOnOutputs(const Checker& c) {
  constexpr QualifierSet kFeedback = {kXfbBuffer, kXfbStride};
  switch (c.program.stage) {
    case Stage::kVertex:
    case Stage::kTessEvaluation: return kFeedback;
    case Stage::kTessControl: return kFeedback | QualifierSet{kVertices};
    case Stage::kGeometry:
      return kFeedback | QualifierSet{kPoints, kLineStrip, kTriangleStrip, kMaxVertices, kStream};
    case Stage::kFragment: return {kBlendSupport};
    case Stage::kMesh: return {kPoints, kLines, kTriangles, kMaxVertices, kMaxPrimitives};
    default: return {};
  }
}

// The defaults are glslang's.
std::pair<uint32_t, uint32_t> RangeOf(const Checker& c, Qualifier qualifier) {
  const bool is_mesh = c.InStage(kMeshStage);
  if (qualifier >= kLocalSizeX && qualifier <= kLocalSizeZ) {
    const char axis = "XYZ"[static_cast<int>(qualifier) - static_cast<int>(kLocalSizeX)];
    if (c.program.stage == Stage::kCompute)
      return {1, c.Limit(std::string("MaxComputeWorkGroupSize") + axis, axis == 'Z' ? 64 : 1024)};
    return {1, c.Limit(std::string(is_mesh ? "MaxMeshWorkGroupSize" : "MaxTaskWorkGroupSize") +
                           axis + "_EXT",
                       128)};
  }
  switch (qualifier) {
    case kVertices: return {1, c.Limit("MaxPatchVertices", kMaxPatchVertices)};
    case kInvocations: return {1, INT32_MAX};
    case kMaxVertices:
      return {is_mesh ? 1 : 0,
              c.Limit(is_mesh ? "MaxMeshOutputVerticesEXT" : "MaxGeometryOutputVertices", 256)};
    case kMaxPrimitives: return {1, c.Limit("MaxMeshOutputPrimitivesEXT", 256)};
    default: return {0, UINT32_MAX};
  }
}

void MergeStageLayout(Checker& c, const WrittenQualifiers& written, Qualifiers& layout) {
  for (const auto& [qualifier, span] : written.places) {
    if (!kLayoutQualifiers.Has(qualifier) || kTransformFeedback.Has(qualifier) ||
        qualifier == kStream)
      continue;
    for (const QualifierSet rivals :
         {kPrimitives, kSpacings, kWindings, kInterlocks, kDerivativeGroups}) {
      const QualifierSet others = (layout.set & rivals) - QualifierSet{qualifier};
      if (rivals.Has(qualifier) && !others.empty())
        c.Error(span, "conflicting-layout", "`{}` conflicts with the earlier `{}`", qualifier,
                others.First());
    }
    if (kNumberedQualifiers.Has(qualifier)) {
      const uint32_t number = written.Get(qualifier);
      const auto [low, high] = RangeOf(c, qualifier);
      if (number < low || number > high) {
        c.Error(span, "layout-out-of-range", "`{}` must be from {} to {}", qualifier, low, high);
      } else if (layout.Has(qualifier) && layout.Get(qualifier) != number) {
        c.Error(span, "conflicting-layout", "`{}` was given as {} before", qualifier,
                layout.Get(qualifier));
      } else if (kLocalSizes.Has(qualifier) && !layout.Has(qualifier) &&
                 c.program.workgroup_size != nullptr) {
        c.Error(span, "size-after-use", "`{}` must come before the first use of `gl_WorkGroupSize`",
                qualifier);
      }
      layout.Set(qualifier, number);
    }
    layout.set.Add(qualifier);
  }
  for (Variable* variable : c.globals) SettleArrayedSize(c, *variable);
}

void SetBlockDefaults(Checker& c, const WrittenQualifiers& written) {
  const Qualifier storage = (written.set & kStorageQualifiers).First();
  QualifierSet allowed = kPackings | kMatrixOrders | QualifierSet{storage};
  if (storage != kShared) allowed.Add(kDescriptorHeap);
  if (storage == kBuffer) allowed.Add(kBufferReferenceAlign);
  if (!CheckQualifiers(c, written, allowed, "the defaults of blocks")) return;
  Qualifiers& defaults = storage == kUniform  ? c.uniform_defaults
                         : storage == kBuffer ? c.buffer_defaults
                                              : c.shared_defaults;
  Qualifiers changed = written;
  for (const QualifierSet group : {kPackings, kMatrixOrders, QualifierSet{kDescriptorHeap},
                                   QualifierSet{kBufferReferenceAlign}})
    changed.Inherit(defaults, group);
  defaults = changed;
}

// Derivatives are taken in groups of four, which must fill the workgroup.
void CheckDerivativeGroups(Checker& c, Span entry_point) {
  const Qualifiers& in = c.program.input_layout;
  if (!in.HasAny(kDerivativeGroups)) return;
  // A specialized size is not held to its default.
  const auto size = [&](Qualifier fixed, Qualifier id) -> uint64_t {
    return in.Has(id) ? 4 : std::max(in.Get(fixed), 1U);
  };
  const uint64_t x = size(kLocalSizeX, kLocalSizeXId);
  const uint64_t y = size(kLocalSizeY, kLocalSizeYId);
  if (in.Has(kDerivativeGroupQuads) && (x % 2 != 0 || y % 2 != 0)) {
    c.Error(entry_point, "bad-derivative-group",
            "derivatives in quads need a `local_size_x` and a `local_size_y` that are even");
  } else if (x * y * size(kLocalSizeZ, kLocalSizeZId) % 4 != 0) {
    c.Error(entry_point, "bad-derivative-group",
            "derivatives in linear groups need a workgroup whose size is a multiple of 4");
  }
}

// What an extension asks of the stage, or gives it, just by being enabled.
void ApplyStageExtensions(Checker& c, Span entry_point) {
  Program& program = c.program;
  Qualifiers& in = program.input_layout;
  if (in.Has(kPostDepthCoverage) && program.extensions.Has(Extension::kArbPostDepthCoverage))
    in.set.Add(kEarlyFragmentTests);
  if (in.Has(kPostDepthCoverage) && !in.Has(kEarlyFragmentTests)) {
    c.Error(entry_point, "missing-stage-layout",
            "`post_depth_coverage` needs `layout(early_fragment_tests) in;` too");
  }
  if (program.named_extensions.Has(Extension::kOpacityMicromapRayQueryMode) &&
      c.Require(entry_point, kAlways.FromSpirv(4),
                ToString(Extension::kOpacityMicromapRayQueryMode))) {
    program.expects_micromaps = MakeName(c, c.names.Intern(kEnableMicromaps), entry_point);
  }
  CheckDerivativeGroups(c, entry_point);
}

}  // namespace

QualifierSet AllowedOnStage(const Checker& c) { return AllowedOnInputs(c) | AllowedOnOutputs(c); }

void DeclareDefaults(Checker& c, const WrittenQualifiers& written) {
  if (!c.symbols.at_global_scope()) {
    CheckQualifiers(c, written, {}, "an empty declaration");
  } else if (written.HasAny({kUniform, kBuffer, kShared})) {
    SetBlockDefaults(c, written);
  } else if (written.Has(kIn)) {
    if (CheckQualifiers(c, written, AllowedOnInputs(c) | QualifierSet{kIn},
                        "the inputs of this stage", {kFormat, kInputAttachmentIndex}))
      MergeStageLayout(c, written, c.program.input_layout);
  } else if (written.Has(kOut)) {
    if (!CheckQualifiers(c, written, AllowedOnOutputs(c) | QualifierSet{kOut},
                         "the outputs of this stage"))
      return;
    MergeStageLayout(c, written, c.program.output_layout);
    Qualifiers changed = written;
    for (const Qualifier lasting : {kXfbBuffer, kStream})
      changed.Inherit(c.output_defaults, {lasting});
    SetFeedbackStride(c, changed, written.SpanOf(kXfbStride));
    c.output_defaults = changed;
  } else if (CheckQualifiers(c, written, {kPrimitiveCulling}, "an empty declaration")) {
    c.program.input_layout.set |= written.set;
  }
}

Variable* WorkgroupSize(Checker& c, Span span) {
  if (c.program.workgroup_size != nullptr) return c.program.workgroup_size;
  const Qualifiers& layout = c.program.input_layout;
  std::array<const Expr*, 3> axes{};
  for (int axis = 0; axis < 3; ++axis) {
    const auto size = static_cast<Qualifier>(static_cast<int>(kLocalSizeX) + axis);
    const auto id = static_cast<Qualifier>(static_cast<int>(kLocalSizeXId) + axis);
    axes[axis] = MakeSplat(c, c.types.Uint(), span, {std::max(layout.Get(size), 1U)});
    if (!layout.Has(id)) continue;
    Variable* specialized = c.NewVariable({}, c.types.Uint(), span, Storage::kConstant);
    specialized->qualifiers.Set(kConstantId, layout.Get(id));
    specialized->initializer = axes[axis];
    axes[axis] = MakeVariableUse(c, specialized, span);
  }
  Variable* size = c.NewVariable(c.names.Intern("gl_WorkGroupSize"),
                                 c.types.Basic(Scalar::kUint, 3), span, Storage::kConstant);
  size->qualifiers.set.Add(kHighp);
  size->initializer = MakeComposite(c, size->type, axes, span);
  c.program.workgroup_size = size;
  return size;
}

void CheckStageLayout(Checker& c, Span entry_point) {
  const auto require = [&](StageSet stages, const Qualifiers& layout, QualifierSet any_of,
                           std::string_view example) {
    if (c.InStage(stages) && !layout.HasAny(any_of)) {
      c.Error(entry_point, "missing-stage-layout", "the {} stage needs a declaration such as `{}`",
              c.program.stage, example);
    }
  };
  const Qualifiers& in = c.program.input_layout;
  const Qualifiers& out = c.program.output_layout;
  require(kControlStage, out, {kVertices}, "layout(vertices = 3) out;");
  require(kEvaluationStage | kGeometryStage, in, kPrimitives, "layout(triangles) in;");
  require(kGeometryStage | kMeshStage, out, kPrimitives, "layout(points) out;");
  require(kGeometryStage | kMeshStage, out, {kMaxVertices}, "layout(max_vertices = 3) out;");
  require(kMeshStage, out, {kMaxPrimitives}, "layout(max_primitives = 1) out;");
  if (c.program.named_extensions.Has(Extension::kComputeShaderDerivatives))
    require(kWorkgroupStages, in, kDerivativeGroups, "layout(derivative_group_quadsKHR) in;");

  Availability stage = kAlways;
  if (c.InStage(Bit(Stage::kCompute))) stage = Since(420, 310).Or(Extension::kComputeShader);
  if (c.InStage(kTessellationStages)) stage = Since(150, 320).Or(Extension::kTessellationShader);
  if (c.InStage(kGeometryStage)) stage = Since(150, 320).Or(Extension::kGeometryShader);
  if (c.InStage(kTaskStage | kMeshStage)) stage = kMeshShading.FromSpirv(4);
  if (c.InStage(kRayStages))
    stage = Since(460, 0).FromSpirv(c.program.extensions.Has(Extension::kRayTracing) ? 4 : 0);
  c.extensions = c.program.extensions;
  c.RequireFeature(entry_point, stage,
                   std::string("the ").append(ToString(c.program.stage)) + " stage");
  if (c.InStage(kWorkgroupStages)) WorkgroupSize(c, entry_point);
  ApplyStageExtensions(c, entry_point);
}

}  // namespace glslang_ext
