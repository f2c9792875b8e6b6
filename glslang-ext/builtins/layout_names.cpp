#include "glslang-ext/base/text.h"
#include "glslang-ext/builtins/image_formats.h"
#include "glslang-ext/builtins/keywords.h"

namespace glslang_ext {
namespace {

using enum Qualifier;

constexpr Availability kEnhancedLayouts = Since(440, 0).Or(Extension::kEnhancedLayouts);
constexpr Availability kDepthPromises = kDesktopOnly.Or(Extension::kConservativeDepth);
constexpr Availability kBanks = Under(Extension::kPushConstantBank);
constexpr Availability kGroups = Under(Extension::kComputeShaderDerivatives);
constexpr Availability kNvGroups =
    Under(Extension::kNvComputeShaderDerivatives).In(Bit(Stage::kCompute));
constexpr Availability kReferences = Under(Extension::kBufferReference);
constexpr Availability kInterlock = Under(Extension::kFragmentShaderInterlock);
constexpr Availability kQuadControl = Under(Extension::kShaderQuadControl);

constexpr LayoutName kLayoutNames[] = {
    {"location", kLocation},
    {"component", kComponent, kEnhancedLayouts},
    {"index", kIndex},
    {"binding", kBinding},
    {"set", kSet},
    {"offset", kOffset},
    {"align", kAlign},
    {"input_attachment_index", kInputAttachmentIndex},
    {"constant_id", kConstantId},
    {"xfb_buffer", kXfbBuffer, kEnhancedLayouts},
    {"xfb_offset", kXfbOffset, kEnhancedLayouts},
    {"xfb_stride", kXfbStride, kEnhancedLayouts},
    {"stream", kStream, kDesktopOnly},
    {"buffer_reference_align", kBufferReferenceAlign, kReferences},
    {"descriptor_size", kDescriptorSize, kStructuredHeaps},
    {"local_size_x", kLocalSizeX},
    {"local_size_y", kLocalSizeY},
    {"local_size_z", kLocalSizeZ},
    {"local_size_x_id", kLocalSizeXId},
    {"local_size_y_id", kLocalSizeYId},
    {"local_size_z_id", kLocalSizeZId},
    {"vertices", kVertices},
    {"max_vertices", kMaxVertices},
    {"max_primitives", kMaxPrimitives, kMeshShading},
    {"invocations", kInvocations},
    {"descriptor_stride", kDescriptorStride, kDescriptorHeaps},
    {"heap_offset", kHeapOffset, kStructuredHeaps},
    {"std140", kStd140},
    {"std430", kStd430},
    {"scalar", kScalar, Under(Extension::kScalarBlockLayout)},
    {"row_major", kRowMajor},
    {"column_major", kColumnMajor},
    {"push_constant", kPushConstant},
    {"shaderRecordEXT", kShaderRecord, kRayPipelines},
    {"buffer_reference", kBufferReference, kReferences},
    {"buffer_type", kBufferType, kStructuredHeaps},
    {"descriptor_heap", kDescriptorHeap, kDescriptorHeaps},
    {"points", kPoints},
    {"lines", kLines},
    {"lines_adjacency", kLinesAdjacency},
    {"triangles", kTriangles},
    {"triangles_adjacency", kTrianglesAdjacency},
    {"line_strip", kLineStrip},
    {"triangle_strip", kTriangleStrip},
    {"quads", kQuads},
    {"isolines", kIsolines},
    {"equal_spacing", kEqualSpacing},
    {"fractional_even_spacing", kFractionalEvenSpacing},
    {"fractional_odd_spacing", kFractionalOddSpacing},
    {"cw", kCw},
    {"ccw", kCcw},
    {"point_mode", kPointMode},
    {"origin_upper_left", kOriginUpperLeft, kDesktopOnly},
    {"pixel_center_integer", kPixelCenterInteger, kDesktopOnly},
    {"early_fragment_tests", kEarlyFragmentTests},
    {"depth_any", kDepthAny, kDepthPromises},
    {"depth_greater", kDepthGreater, kDepthPromises},
    {"depth_less", kDepthLess, kDepthPromises},
    {"depth_unchanged", kDepthUnchanged, kDepthPromises},
    {"pixel_interlock_ordered", kPixelInterlockOrdered, kInterlock},
    {"pixel_interlock_unordered", kPixelInterlockUnordered, kInterlock},
    {"sample_interlock_ordered", kSampleInterlockOrdered, kInterlock},
    {"sample_interlock_unordered", kSampleInterlockUnordered, kInterlock},
    {"quad_derivatives", kQuadDerivatives, kQuadControl},
    {"full_quads", kFullQuads, kQuadControl},
    {"primitive_culling", kPrimitiveCulling, Under(Extension::kRayFlagsPrimitiveCulling)},
    {"bank", kBank, kBanks},
    {"member_offset", kMemberOffset, kBanks},
    {"hitObjectShaderRecordEXT", kHitObjectRecord, kHitObjects.In(kTracingStages)},
    {"hitObjectShaderRecordNV", kNvHitObjectRecord, kNvHitObjects.In(kTracingStages)},
    {"post_depth_coverage", kPostDepthCoverage,
     Under({Extension::kPostDepthCoverage, Extension::kArbPostDepthCoverage})},
    {"non_coherent_color_attachment_readEXT", kNonCoherentColor, kTileImages},
    {"non_coherent_depth_attachment_readEXT", kNonCoherentDepth, kTileImages},
    {"non_coherent_stencil_attachment_readEXT", kNonCoherentStencil, kTileImages},
    {"derivative_group_quadsKHR", kDerivativeGroupQuads, kGroups},
    {"derivative_group_linearKHR", kDerivativeGroupLinear, kGroups},
    {"derivative_group_quadsNV", kDerivativeGroupQuads, kNvGroups},
    {"derivative_group_linearNV", kDerivativeGroupLinear, kNvGroups},
    {"blend_support_all_equations", kBlendSupport, Since(0, 320)},
    {"blend_support_multiply", kBlendSupport, Since(0, 320)},
    {"blend_support_screen", kBlendSupport, Since(0, 320)},
    {"blend_support_overlay", kBlendSupport, Since(0, 320)},
    {"blend_support_darken", kBlendSupport, Since(0, 320)},
    {"blend_support_lighten", kBlendSupport, Since(0, 320)},
    {"blend_support_colordodge", kBlendSupport, Since(0, 320)},
    {"blend_support_colorburn", kBlendSupport, Since(0, 320)},
    {"blend_support_hardlight", kBlendSupport, Since(0, 320)},
    {"blend_support_softlight", kBlendSupport, Since(0, 320)},
    {"blend_support_difference", kBlendSupport, Since(0, 320)},
    {"blend_support_exclusion", kBlendSupport, Since(0, 320)},
    {"blend_support_hsl_hue", kBlendSupport, Since(0, 320)},
    {"blend_support_hsl_saturation", kBlendSupport, Since(0, 320)},
    {"blend_support_hsl_color", kBlendSupport, Since(0, 320)},
    {"blend_support_hsl_luminosity", kBlendSupport, Since(0, 320)},
};

}  // namespace

std::span<const LayoutName> LayoutNames() { return kLayoutNames; }

const LayoutName* FindLayoutName(std::string_view spelling) {
  for (const LayoutName& name : kLayoutNames) {
    if (EqualIgnoringCase(name.spelling, spelling)) return &name;
  }
  return nullptr;
}

uint32_t FindImageFormat(std::string_view spelling) {
  for (uint32_t row = 1; row < std::size(kImageFormats); ++row) {
    if (EqualIgnoringCase(kImageFormats[row].name, spelling)) return row;
  }
  return 0;
}

std::string_view SpellingInLayout(Qualifier qualifier) {
  for (const LayoutName& name : kLayoutNames) {
    if (name.qualifier == qualifier) return name.spelling;
  }
  return "image format";
}

}  // namespace glslang_ext
