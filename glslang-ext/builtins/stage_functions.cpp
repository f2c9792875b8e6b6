#include <spirv/unified1/GLSL.std.450.h>

#include "glslang-ext/builtins/function_rows.h"

namespace glslang_ext::rows {
namespace {

using enum Extension;

constexpr Pattern kScene{Pattern::kAccelerationStructure};
constexpr Pattern kQuery{Pattern::kRayQuery};
constexpr Pattern kAttachment{Pattern::kAttachment, Pattern::kSame};
constexpr Pattern kMat4x3{Pattern::kMat4x3};
constexpr Pattern kTriangle{Pattern::kTriangle};
constexpr Pattern kInterpolant = kGen.As(Passing::kInterpolant);
constexpr Pattern kUint64 = Fixed(Scalar::kUint64);

constexpr Availability kInterpolation = kSampleInterpolation.In(kFragmentStage);
constexpr Availability kStreams = Since(400, 0).Or(kArbGpuShader5).In(kGeometryStage);
constexpr Availability kInterlock = Under(kFragmentShaderInterlock).In(kFragmentStage);
constexpr Availability kQueries = Under(kRayQuery);

constexpr BuiltinFunction Derivative(std::string_view name, Op opcode) {
  return {
      name, kGen, {kGen}, kFloats, Lower(Form::kDerivative, opcode), kAlways.In(kDerivativeStages)};
}
constexpr BuiltinFunction ControlledDerivative(std::string_view name, Op opcode) {
  return {name,
          kGen,
          {kGen},
          kFloats,
          Lower(Form::kDerivative, opcode, CapabilityDerivativeControl),
          Since(400, 0)
              .Or({kDerivativeControl, kComputeShaderDerivatives, kNvComputeShaderDerivatives})
              .In(kDerivativeStages)};
}
constexpr Lowering Interpolate(GLSLstd450 opcode) {
  return Std450(opcode, CapabilityInterpolationFunction);
}
constexpr BuiltinFunction Clock(std::string_view name, Pattern result, Scope scope,
                                Extension extension) {
  return {name,
          result,
          {},
          kNotGeneric,
          Lower(Form::kClock, OpReadClockKHR, CapabilityShaderClockKHR, scope),
          Under(extension)};
}
constexpr BuiltinFunction ColorRead(Pattern sample) {
  return {"colorAttachmentReadEXT",
          VectorOf(4),
          {kAttachment, sample},
          kInts | kSingles,
          Lower(Form::kAttachmentRead, OpColorAttachmentReadEXT),
          kTileImages.In(kFragmentStage)};
}
constexpr BuiltinFunction DepthRead(Pattern sample) {
  return {
      "depthAttachmentReadEXT",
      kFloat,
      {sample},
      kNotGeneric,
      Lower(Form::kAttachmentRead, OpDepthAttachmentReadEXT, CapabilityTileImageDepthReadAccessEXT),
      kTileImages.In(kFragmentStage)};
}
constexpr BuiltinFunction StencilRead(Pattern sample) {
  return {"stencilAttachmentReadEXT",
          kUint,
          {sample},
          kNotGeneric,
          Lower(Form::kAttachmentRead, OpStencilAttachmentReadEXT,
                CapabilityTileImageStencilReadAccessEXT),
          kTileImages.In(kFragmentStage)};
}
constexpr BuiltinFunction OfRay(std::string_view name, Pattern result, Op opcode) {
  return {name, result, {kQuery}, kNotGeneric, Lower(Form::kRayQuery, opcode), kQueries};
}
constexpr BuiltinFunction OfIntersection(std::string_view name, Pattern result, Op opcode) {
  return {name,    result, {kQuery, Const(kBool)}, kNotGeneric, Lower(Form::kRayQuery, opcode),
          kQueries};
}

// What belongs to a stage of the pipeline, and rays.
constexpr BuiltinFunction kFunctions[] = {
    Derivative("dFdx", OpDPdx),
    Derivative("dFdy", OpDPdy),
    Derivative("fwidth", OpFwidth),
    ControlledDerivative("dFdxFine", OpDPdxFine),
    ControlledDerivative("dFdyFine", OpDPdyFine),
    ControlledDerivative("fwidthFine", OpFwidthFine),
    ControlledDerivative("dFdxCoarse", OpDPdxCoarse),
    ControlledDerivative("dFdyCoarse", OpDPdyCoarse),
    ControlledDerivative("fwidthCoarse", OpFwidthCoarse),
    {"interpolateAtCentroid",
     kGen,
     {kInterpolant},
     kFloats,
     Interpolate(GLSLstd450InterpolateAtCentroid),
     kInterpolation},
    {"interpolateAtSample",
     kGen,
     {kInterpolant, kInt},
     kFloats,
     Interpolate(GLSLstd450InterpolateAtSample),
     kInterpolation},
    {"interpolateAtOffset",
     kGen,
     {kInterpolant, VectorOf(2)},
     kFloats,
     Interpolate(GLSLstd450InterpolateAtOffset),
     kInterpolation},
    {"helperInvocationEXT",
     kBool,
     {},
     kNotGeneric,
     Instruction(OpIsHelperInvocationEXT, CapabilityDemoteToHelperInvocation),
     Under(kDemoteToHelperInvocation).In(kFragmentStage)},
    {"beginInvocationInterlockARB",
     kVoid,
     {},
     kNotGeneric,
     Instruction(OpBeginInvocationInterlockEXT),
     kInterlock},
    {"endInvocationInterlockARB",
     kVoid,
     {},
     kNotGeneric,
     Instruction(OpEndInvocationInterlockEXT),
     kInterlock},
    ColorRead({}),
    ColorRead(kInt),
    DepthRead({}),
    DepthRead(kInt),
    StencilRead({}),
    StencilRead(kInt),

    {"EmitVertex", kVoid, {}, kNotGeneric, Instruction(OpEmitVertex), kAlways.In(kGeometryStage)},
    {"EndPrimitive",
     kVoid,
     {},
     kNotGeneric,
     Instruction(OpEndPrimitive),
     kAlways.In(kGeometryStage)},
    {"EmitStreamVertex",
     kVoid,
     {Const(kInt)},
     kNotGeneric,
     Instruction(OpEmitStreamVertex, CapabilityGeometryStreams),
     kStreams},
    {"EndStreamPrimitive",
     kVoid,
     {Const(kInt)},
     kNotGeneric,
     Instruction(OpEndStreamPrimitive, CapabilityGeometryStreams),
     kStreams},

    {"SetMeshOutputsEXT",
     kVoid,
     {kUint, kUint},
     kNotGeneric,
     Instruction(OpSetMeshOutputsEXT),
     kMeshShading.In(kMeshStage)},
    {"EmitMeshTasksEXT",
     kVoid,
     {kUint, kUint, kUint},
     kNotGeneric,
     Lower(Form::kEmitMeshTasks),
     kMeshShading.In(kTaskStage)},

    Clock("clockARB", kUint64, ScopeSubgroup, kShaderClock),
    Clock("clock2x32ARB", kUvec2, ScopeSubgroup, kShaderClock),
    Clock("clockRealtimeEXT", kUint64, ScopeDevice, kShaderRealtimeClock),
    Clock("clockRealtime2x32EXT", kUvec2, ScopeDevice, kShaderRealtimeClock),
    {"debugPrintfEXT", kVoid, {}, kNotGeneric, Lower(Form::kPrintf), Under(kDebugPrintf)},
    {"abortEXT", kVoid, {}, kNotGeneric, Lower(Form::kAbort), Under(kAbort)},

    {"traceRayEXT",
     kVoid,
     {kScene, kUint, kUint, kUint, kUint, kUint, kVec3, kFloat, kVec3, kFloat,
      Const(kInt).For(Role::kPayload)},
     kNotGeneric,
     Lower(Form::kRayCall, OpTraceRayKHR),
     kRayPipelines.In(kTracingStages)},
    {"executeCallableEXT",
     kVoid,
     {kUint, Const(kInt).For(Role::kCallableData)},
     kNotGeneric,
     Lower(Form::kRayCall, OpExecuteCallableKHR),
     kRayPipelines.In(kTracingStages | Bit(Stage::kCallable))},
    {"reportIntersectionEXT",
     kBool,
     {kFloat, kUint},
     kNotGeneric,
     Instruction(OpReportIntersectionKHR),
     kRayPipelines.In(Bit(Stage::kIntersection))},

    {"rayQueryInitializeEXT",
     kVoid,
     {kQuery, kScene, kUint, kUint, kVec3, kFloat, kVec3, kFloat},
     kNotGeneric,
     Lower(Form::kRayQuery, OpRayQueryInitializeKHR),
     kQueries},
    {"rayQueryGenerateIntersectionEXT",
     kVoid,
     {kQuery, kFloat},
     kNotGeneric,
     Lower(Form::kRayQuery, OpRayQueryGenerateIntersectionKHR),
     kQueries},
    OfRay("rayQueryProceedEXT", kBool, OpRayQueryProceedKHR),
    OfRay("rayQueryTerminateEXT", kVoid, OpRayQueryTerminateKHR),
    OfRay("rayQueryConfirmIntersectionEXT", kVoid, OpRayQueryConfirmIntersectionKHR),
    OfRay("rayQueryGetRayTMinEXT", kFloat, OpRayQueryGetRayTMinKHR),
    OfRay("rayQueryGetRayFlagsEXT", kUint, OpRayQueryGetRayFlagsKHR),
    OfRay("rayQueryGetWorldRayOriginEXT", kVec3, OpRayQueryGetWorldRayOriginKHR),
    OfRay("rayQueryGetWorldRayDirectionEXT", kVec3, OpRayQueryGetWorldRayDirectionKHR),
    OfRay("rayQueryGetIntersectionCandidateAABBOpaqueEXT", kBool,
          OpRayQueryGetIntersectionCandidateAABBOpaqueKHR),
    OfIntersection("rayQueryGetIntersectionTypeEXT", kUint, OpRayQueryGetIntersectionTypeKHR),
    OfIntersection("rayQueryGetIntersectionTEXT", kFloat, OpRayQueryGetIntersectionTKHR),
    OfIntersection("rayQueryGetIntersectionInstanceCustomIndexEXT", kInt,
                   OpRayQueryGetIntersectionInstanceCustomIndexKHR),
    OfIntersection("rayQueryGetIntersectionInstanceIdEXT", kInt,
                   OpRayQueryGetIntersectionInstanceIdKHR),
    OfIntersection("rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT", kUint,
                   OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR),
    OfIntersection("rayQueryGetIntersectionGeometryIndexEXT", kInt,
                   OpRayQueryGetIntersectionGeometryIndexKHR),
    OfIntersection("rayQueryGetIntersectionPrimitiveIndexEXT", kInt,
                   OpRayQueryGetIntersectionPrimitiveIndexKHR),
    OfIntersection("rayQueryGetIntersectionBarycentricsEXT", kVec2,
                   OpRayQueryGetIntersectionBarycentricsKHR),
    OfIntersection("rayQueryGetIntersectionFrontFaceEXT", kBool,
                   OpRayQueryGetIntersectionFrontFaceKHR),
    OfIntersection("rayQueryGetIntersectionObjectRayDirectionEXT", kVec3,
                   OpRayQueryGetIntersectionObjectRayDirectionKHR),
    OfIntersection("rayQueryGetIntersectionObjectRayOriginEXT", kVec3,
                   OpRayQueryGetIntersectionObjectRayOriginKHR),
    OfIntersection("rayQueryGetIntersectionObjectToWorldEXT", kMat4x3,
                   OpRayQueryGetIntersectionObjectToWorldKHR),
    OfIntersection("rayQueryGetIntersectionWorldToObjectEXT", kMat4x3,
                   OpRayQueryGetIntersectionWorldToObjectKHR),
    {"rayQueryGetIntersectionTriangleVertexPositionsEXT",
     kVoid,
     {kQuery, Const(kBool), Out(kTriangle)},
     kNotGeneric,
     Lower(Form::kRayQuery, OpRayQueryGetIntersectionTriangleVertexPositionsKHR,
           CapabilityRayQueryPositionFetchKHR),
     Under(kRayTracingPositionFetch)},
};

}  // namespace

FunctionTable StageFunctions() { return FunctionTable::Of<kFunctions>(); }

}  // namespace glslang_ext::rows
