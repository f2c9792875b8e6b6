#include "gtests/differential/vocabulary.h"

#include <algorithm>
#include <cctype>

#include "gtests/differential/text.h"

namespace glslang_ext::test {
namespace {

constexpr std::string_view kDataTypes =
    "void bool int uint float double vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 bvec2 "
    "bvec3 bvec4 dvec2 dvec3 dvec4 mat2 mat3 mat4 mat2x3 mat3x2 mat4x3 mat3x4 dmat2 dmat3 int8_t "
    "uint8_t int16_t uint16_t int64_t uint64_t float16_t f16vec2 f16vec4 i8vec4 u8vec4 i16vec2 "
    "u16vec2 i64vec2 u64vec2 f16mat2";

constexpr std::string_view kOpaqueTypes =
    "sampler samplerShadow sampler1D sampler2D sampler3D samplerCube sampler1DArray sampler2DArray "
    "samplerCubeArray sampler2DMS sampler2DMSArray samplerBuffer sampler1DShadow sampler2DShadow "
    "samplerCubeShadow sampler2DArrayShadow samplerCubeArrayShadow isampler2D usampler2D "
    "isampler3D usamplerBuffer texture1D texture2D texture3D textureCube texture2DArray "
    "texture2DMS textureBuffer utexture2D image1D image2D image3D imageCube image2DArray "
    "imageCubeArray image2DMS imageBuffer iimage2D uimage2D uimage3D uimageBuffer u64image2D "
    "subpassInput subpassInputMS usubpassInput atomic_uint accelerationStructureEXT rayQueryEXT";

constexpr std::string_view kQualifiers =
    "const in out inout uniform buffer shared flat smooth noperspective centroid sample patch "
    "invariant precise highp mediump lowp coherent volatile restrict readonly writeonly "
    "nonuniformEXT devicecoherent workgroupcoherent nonprivate perprimitiveEXT pervertexEXT "
    "taskPayloadSharedEXT rayPayloadEXT rayPayloadInEXT hitAttributeEXT callableDataEXT "
    "callableDataInEXT";

constexpr std::string_view kLayouts =
    "std140 std430 scalar packed row_major column_major push_constant set=1 binding=0 binding=9 "
    "location=0 location=1 location=20 component=1 component=2 index=1 offset=0 offset=4 "
    "offset=256 align=16 align=3 constant_id=0 constant_id=40 input_attachment_index=0 rgba8 "
    "rgba32f rg16f r32f r32i r32ui rgba16ui r64ui xfb_buffer=1 xfb_offset=4 xfb_stride=64 stream=1 "
    "points lines triangles triangles_adjacency line_strip triangle_strip quads isolines "
    "equal_spacing fractional_odd_spacing cw ccw point_mode vertices=4 max_vertices=8 "
    "max_primitives=2 invocations=2 local_size_x=2 local_size_z_id=9 early_fragment_tests "
    "origin_upper_left pixel_center_integer depth_less depth_any buffer_reference "
    "buffer_reference_align=8 shaderRecordEXT pixel_interlock_ordered full_quads descriptor_heap";

constexpr std::string_view kBuiltinVariables =
    "gl_Position gl_PointSize gl_ClipDistance gl_VertexIndex gl_InstanceIndex gl_VertexID "
    "gl_DrawID gl_PrimitiveID gl_PrimitiveIDIn gl_InvocationID gl_Layer gl_ViewportIndex "
    "gl_TessCoord gl_TessLevelOuter gl_PatchVerticesIn gl_FragCoord gl_FragDepth gl_FragColor "
    "gl_FrontFacing gl_PointCoord gl_SampleID gl_SampleMask gl_HelperInvocation gl_ViewIndex "
    "gl_WorkGroupID gl_WorkGroupSize gl_NumWorkGroups gl_LocalInvocationIndex gl_SubgroupSize "
    "gl_SubgroupID gl_SubgroupEqMask gl_LaunchIDEXT gl_HitTEXT gl_RayTminEXT gl_HitKindEXT "
    "gl_InstanceID gl_WorldRayOriginEXT gl_ObjectToWorldEXT gl_MaxDrawBuffers gl_ScopeDevice "
    "gl_ScopeSubgroup gl_SemanticsAcquire gl_SemanticsRelease gl_StorageSemanticsBuffer";

}  // namespace

const Vocabulary& Vocabulary::Get() {
  static const Vocabulary vocabulary{
      .data_types = Split(kDataTypes),
      .opaque_types = Split(kOpaqueTypes),
      .qualifiers = Split(kQualifiers),
      .layouts = Split(kLayouts),
      .literals = Split("0 1 2 3 4 5 -1 33 1000 0u 1u 3u 0.0 1.0 2.5 1.0lf 1.0hf 1l 2ul 1s true"),
      .operators = Split("+ - * / % << >> < > <= >= == != & | ^ && || ^^ ,"),
      .assignments = Split("= += -= *= /= %= <<= >>= &= |= ^="),
      .jumps = Split("break continue return discard demote terminateInvocation terminateRayEXT "
                     "ignoreIntersectionEXT"),
      .builtin_variables = Split(kBuiltinVariables),
      .swizzles = Split("x y z w xy yx xx zw xyz zyx xyzw xxyy rg rgb st xg length()")};
  return vocabulary;
}

const Spellings* Vocabulary::FamilyOf(const std::string& word) const {
  if (std::isdigit(static_cast<unsigned char>(word[0])) != 0) return &literals;
  if (word.starts_with("gl_")) return &builtin_variables;
  if (word == ",") return nullptr;
  for (const Spellings* family :
       {&data_types, &opaque_types, &qualifiers, &literals, &operators, &assignments, &jumps}) {
    if (std::find(family->begin(), family->end(), word) != family->end()) return family;
  }
  return nullptr;
}

}  // namespace glslang_ext::test
