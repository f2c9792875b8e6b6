#include <algorithm>

#include "glslang-ext/builtins/function_rows.h"

namespace glslang_ext::rows {
namespace {

constexpr Pattern kScene{Pattern::kAccelerationStructure};
constexpr Pattern kQuery{Pattern::kRayQuery};
constexpr Pattern kMat4x3{Pattern::kMat4x3};
constexpr Pattern kTriangle{Pattern::kTriangle};
constexpr Pattern kPayload = Const(kInt).For(Role::kPayload);
constexpr Pattern kAttributes = Const(kInt).For(Role::kHitAttributes);

// The two extensions are alike, but share no type, instruction or capability.
struct Family {
  Pattern hit_object;
  Capability capability;
  Availability availability;
};
constexpr Family kExt{
    {Pattern::kHitObject}, CapabilityShaderInvocationReorderEXT, kHitObjects.FromSpirv(4)};
constexpr Family kNv{
    {Pattern::kNvHitObject}, CapabilityShaderInvocationReorderNV, kNvHitObjects.FromSpirv(4)};

// `rest` are the parameters after the hit object.
constexpr BuiltinFunction Row(const Family& family, std::string_view name, Pattern result,
                              std::initializer_list<Pattern> rest, Op opcode) {
  BuiltinFunction row{name,
                      result,
                      {family.hit_object},
                      kNotGeneric,
                      Lower(Form::kHitObject, opcode, family.capability),
                      family.availability.In(kTracingStages)};
  std::copy(rest.begin(), rest.end(), row.parameters.begin() + 1);
  return row;
}
constexpr BuiltinFunction Reordering(const Family& family, std::string_view name,
                                     std::initializer_list<Pattern> rest, Op opcode) {
  BuiltinFunction row = Row(family, name, kVoid, rest, opcode);
  row.availability.stages = Bit(Stage::kRayGeneration);
  return row;
}
constexpr BuiltinFunction ByHint(const Family& family, std::string_view name, Op opcode) {
  BuiltinFunction row = Reordering(family, name, {}, opcode);
  row.parameters = {kUint, kUint};
  return row;
}

// GL_EXT_shader_invocation_reorder and GL_NV_shader_invocation_reorder, but for the functions that
// also need GL_NV_ray_tracing_motion_blur.
constexpr BuiltinFunction kFunctions[] = {
    Row(kExt, "hitObjectTraceRayEXT", kVoid,
        {kScene, kUint, kUint, kUint, kUint, kUint, kVec3, kFloat, kVec3, kFloat, kPayload},
        OpHitObjectTraceRayEXT),
    Row(kExt, "hitObjectRecordFromQueryEXT", kVoid, {kQuery, kUint, kAttributes},
        OpHitObjectRecordFromQueryEXT),
    Row(kExt, "hitObjectRecordFromQueryEXT", kVoid, {kQuery, kUint, kAttributes, kUint},
        OpHitObjectRecordFromQueryEXT),
    Row(kExt, "hitObjectRecordMissEXT", kVoid, {kUint, kUint, kVec3, kFloat, kVec3, kFloat},
        OpHitObjectRecordMissEXT),
    Row(kExt, "hitObjectSetShaderBindingTableRecordIndexEXT", kVoid, {kUint},
        OpHitObjectSetShaderBindingTableRecordIndexEXT),
    Row(kExt, "hitObjectGetRayFlagsEXT", kUint, {}, OpHitObjectGetRayFlagsEXT),
    Row(kExt, "hitObjectGetIntersectionTriangleVertexPositionsEXT", kVoid, {Out(kTriangle)},
        OpHitObjectGetIntersectionTriangleVertexPositionsEXT),
    Row(kExt, "hitObjectRecordEmptyEXT", kVoid, {}, OpHitObjectRecordEmptyEXT),
    Row(kExt, "hitObjectExecuteShaderEXT", kVoid, {kPayload}, OpHitObjectExecuteShaderEXT),
    Row(kExt, "hitObjectGetAttributesEXT", kVoid, {kAttributes}, OpHitObjectGetAttributesEXT),
    Row(kExt, "hitObjectIsEmptyEXT", kBool, {}, OpHitObjectIsEmptyEXT),
    Row(kExt, "hitObjectIsMissEXT", kBool, {}, OpHitObjectIsMissEXT),
    Row(kExt, "hitObjectIsHitEXT", kBool, {}, OpHitObjectIsHitEXT),
    Row(kExt, "hitObjectGetRayTMinEXT", kFloat, {}, OpHitObjectGetRayTMinEXT),
    Row(kExt, "hitObjectGetRayTMaxEXT", kFloat, {}, OpHitObjectGetRayTMaxEXT),
    Row(kExt, "hitObjectGetCurrentTimeEXT", kFloat, {}, OpHitObjectGetCurrentTimeEXT),
    Row(kExt, "hitObjectGetObjectRayOriginEXT", kVec3, {}, OpHitObjectGetObjectRayOriginEXT),
    Row(kExt, "hitObjectGetObjectRayDirectionEXT", kVec3, {}, OpHitObjectGetObjectRayDirectionEXT),
    Row(kExt, "hitObjectGetWorldRayOriginEXT", kVec3, {}, OpHitObjectGetWorldRayOriginEXT),
    Row(kExt, "hitObjectGetWorldRayDirectionEXT", kVec3, {}, OpHitObjectGetWorldRayDirectionEXT),
    Row(kExt, "hitObjectGetObjectToWorldEXT", kMat4x3, {}, OpHitObjectGetObjectToWorldEXT),
    Row(kExt, "hitObjectGetWorldToObjectEXT", kMat4x3, {}, OpHitObjectGetWorldToObjectEXT),
    Row(kExt, "hitObjectGetInstanceCustomIndexEXT", kInt, {}, OpHitObjectGetInstanceCustomIndexEXT),
    Row(kExt, "hitObjectGetInstanceIdEXT", kInt, {}, OpHitObjectGetInstanceIdEXT),
    Row(kExt, "hitObjectGetGeometryIndexEXT", kInt, {}, OpHitObjectGetGeometryIndexEXT),
    Row(kExt, "hitObjectGetPrimitiveIndexEXT", kInt, {}, OpHitObjectGetPrimitiveIndexEXT),
    Row(kExt, "hitObjectGetHitKindEXT", kUint, {}, OpHitObjectGetHitKindEXT),
    Row(kExt, "hitObjectGetShaderBindingTableRecordIndexEXT", kUint, {},
        OpHitObjectGetShaderBindingTableRecordIndexEXT),
    Row(kExt, "hitObjectGetShaderRecordBufferHandleEXT", kUvec2, {},
        OpHitObjectGetShaderRecordBufferHandleEXT),
    ByHint(kExt, "reorderThreadEXT", OpReorderThreadWithHintEXT),
    Reordering(kExt, "reorderThreadEXT", {}, OpReorderThreadWithHitObjectEXT),
    Reordering(kExt, "reorderThreadEXT", {kUint, kUint}, OpReorderThreadWithHitObjectEXT),
    Reordering(kExt, "hitObjectReorderExecuteEXT", {kPayload}, OpHitObjectReorderExecuteShaderEXT),
    Reordering(kExt, "hitObjectReorderExecuteEXT", {kUint, kUint, kPayload},
               OpHitObjectReorderExecuteShaderEXT),
    Reordering(kExt, "hitObjectTraceReorderExecuteEXT",
               {kScene, kUint, kUint, kUint, kUint, kUint, kVec3, kFloat, kVec3, kFloat, kPayload},
               OpHitObjectTraceReorderExecuteEXT),
    Reordering(kExt, "hitObjectTraceReorderExecuteEXT",
               {kScene, kUint, kUint, kUint, kUint, kUint, kVec3, kFloat, kVec3, kFloat, kUint,
                kUint, kPayload},
               OpHitObjectTraceReorderExecuteEXT),

    Row(kNv, "hitObjectTraceRayNV", kVoid,
        {kScene, kUint, kUint, kUint, kUint, kUint, kVec3, kFloat, kVec3, kFloat, kPayload},
        OpHitObjectTraceRayNV),
    Row(kNv, "hitObjectRecordHitNV", kVoid,
        {kScene, kInt, kInt, kInt, kUint, kUint, kUint, kVec3, kFloat, kVec3, kFloat, kAttributes},
        OpHitObjectRecordHitNV),
    Row(kNv, "hitObjectRecordHitWithIndexNV", kVoid,
        {kScene, kInt, kInt, kInt, kUint, kUint, kVec3, kFloat, kVec3, kFloat, kAttributes},
        OpHitObjectRecordHitWithIndexNV),
    Row(kNv, "hitObjectRecordMissNV", kVoid, {kUint, kVec3, kFloat, kVec3, kFloat},
        OpHitObjectRecordMissNV),
    Row(kNv, "hitObjectRecordEmptyNV", kVoid, {}, OpHitObjectRecordEmptyNV),
    Row(kNv, "hitObjectExecuteShaderNV", kVoid, {kPayload}, OpHitObjectExecuteShaderNV),
    Row(kNv, "hitObjectGetAttributesNV", kVoid, {kAttributes}, OpHitObjectGetAttributesNV),
    Row(kNv, "hitObjectIsEmptyNV", kBool, {}, OpHitObjectIsEmptyNV),
    Row(kNv, "hitObjectIsMissNV", kBool, {}, OpHitObjectIsMissNV),
    Row(kNv, "hitObjectIsHitNV", kBool, {}, OpHitObjectIsHitNV),
    Row(kNv, "hitObjectGetRayTMinNV", kFloat, {}, OpHitObjectGetRayTMinNV),
    Row(kNv, "hitObjectGetRayTMaxNV", kFloat, {}, OpHitObjectGetRayTMaxNV),
    Row(kNv, "hitObjectGetCurrentTimeNV", kFloat, {}, OpHitObjectGetCurrentTimeNV),
    Row(kNv, "hitObjectGetObjectRayOriginNV", kVec3, {}, OpHitObjectGetObjectRayOriginNV),
    Row(kNv, "hitObjectGetObjectRayDirectionNV", kVec3, {}, OpHitObjectGetObjectRayDirectionNV),
    Row(kNv, "hitObjectGetWorldRayOriginNV", kVec3, {}, OpHitObjectGetWorldRayOriginNV),
    Row(kNv, "hitObjectGetWorldRayDirectionNV", kVec3, {}, OpHitObjectGetWorldRayDirectionNV),
    Row(kNv, "hitObjectGetObjectToWorldNV", kMat4x3, {}, OpHitObjectGetObjectToWorldNV),
    Row(kNv, "hitObjectGetWorldToObjectNV", kMat4x3, {}, OpHitObjectGetWorldToObjectNV),
    Row(kNv, "hitObjectGetInstanceCustomIndexNV", kInt, {}, OpHitObjectGetInstanceCustomIndexNV),
    Row(kNv, "hitObjectGetInstanceIdNV", kInt, {}, OpHitObjectGetInstanceIdNV),
    Row(kNv, "hitObjectGetGeometryIndexNV", kInt, {}, OpHitObjectGetGeometryIndexNV),
    Row(kNv, "hitObjectGetPrimitiveIndexNV", kInt, {}, OpHitObjectGetPrimitiveIndexNV),
    Row(kNv, "hitObjectGetHitKindNV", kUint, {}, OpHitObjectGetHitKindNV),
    Row(kNv, "hitObjectGetShaderBindingTableRecordIndexNV", kUint, {},
        OpHitObjectGetShaderBindingTableRecordIndexNV),
    Row(kNv, "hitObjectGetShaderRecordBufferHandleNV", kUvec2, {},
        OpHitObjectGetShaderRecordBufferHandleNV),
    ByHint(kNv, "reorderThreadNV", OpReorderThreadWithHintNV),
    Reordering(kNv, "reorderThreadNV", {}, OpReorderThreadWithHitObjectNV),
    Reordering(kNv, "reorderThreadNV", {kUint, kUint}, OpReorderThreadWithHitObjectNV),
};

}  // namespace

FunctionTable HitObjectFunctions() { return FunctionTable::Of<kFunctions>(); }

}  // namespace glslang_ext::rows
