#include "glslang-ext/builtins/function_rows.h"

namespace glslang_ext::rows {
namespace {

using enum Extension;

constexpr Pattern kMemory = kComponent.As(Passing::kMemory);
constexpr Pattern kScope = Const(kInt).For(Role::kScope);
constexpr Pattern kStorage = Const(kInt).For(Role::kStorageSemantics);
constexpr Pattern kSemantics = Const(kInt).For(Role::kSemantics);
constexpr ScalarSet kAtomicIntegers = kInts | kLongs;
constexpr ScalarSet kAtomicNumbers = kAtomicIntegers | kHalves | kSingles | kDoubles;

constexpr Availability kAtomics = Since(430, 310).Or({kComputeShader, kShaderStorageBufferObject});
constexpr Availability kBarriers = Since(420, 310).Or(kComputeShader);
constexpr Availability kSplitBarriers = Under(kSplitBarrier).In(Bit(Stage::kCompute));
constexpr Availability kGroupVote = Since(460, 0);
constexpr Availability kArbGroupVote = Under(kShaderGroupVote);
constexpr Availability kArbBallot = Under(kShaderBallot);
constexpr Availability kPartitions = Under(kShaderSubgroupPartitioned).FromSpirv(3);
constexpr Availability kBasic = Under(kShaderSubgroupBasic).FromSpirv(3);
constexpr Availability kVote = Under(kShaderSubgroupVote).FromSpirv(3);
constexpr Availability kBallot = Under(kShaderSubgroupBallot).FromSpirv(3);
constexpr Availability kShuffle = Under(kShaderSubgroupShuffle).FromSpirv(3);
constexpr Availability kRelative = Under(kShaderSubgroupShuffleRelative).FromSpirv(3);
constexpr Availability kQuad = Under(kShaderSubgroupQuad).FromSpirv(3);
constexpr Availability kRotate = Under(kShaderSubgroupRotate).FromSpirv(3);
constexpr Availability kQuadControl = Under(kShaderQuadControl).FromSpirv(3);

constexpr uint16_t kBuffers = MemorySemanticsUniformMemoryMask;
constexpr uint16_t kShared = MemorySemanticsWorkgroupMemoryMask;
constexpr uint16_t kImages = MemorySemanticsImageMemoryMask;
constexpr uint16_t kAllMemory = kBuffers | kShared | kImages;

constexpr BuiltinFunction Barrier(std::string_view name, Scope scope, uint16_t storage,
                                  Availability availability) {
  return {name,        kVoid, {}, kNotGeneric, Lower(Form::kMemoryBarrier, scope, 0, storage),
          availability};
}

constexpr Lowering Atomic(Op floating, Op signed_int, Op unsigned_int) {
  return ByType(Form::kAtomic, floating, signed_int, unsigned_int);
}
constexpr Lowering Atomic(Op opcode) { return Lower(Form::kAtomic, opcode); }
constexpr BuiltinFunction Update(std::string_view name, ScalarSet scalars, Lowering lowering) {
  return {name, kComponent, {kMemory, kComponent}, scalars, lowering, kAtomics};
}
constexpr BuiltinFunction ScopedUpdate(std::string_view name, ScalarSet scalars,
                                       Lowering lowering) {
  return {name,    kComponent, {kMemory, kComponent, kScope, kStorage, kSemantics},
          scalars, lowering,   kMemoryScopes};
}
constexpr BuiltinFunction VectorUpdate(std::string_view name, uint8_t size, Op opcode) {
  return {name,
          VectorOf(size),
          {VectorOf(size).As(Passing::kMemory), VectorOf(size)},
          kHalves,
          Lower(Form::kAtomic, opcode, CapabilityAtomicFloat16VectorNV),
          Under(kShaderAtomicFp16Vector)};
}

constexpr BuiltinFunction SplitBarrier(std::string_view name, Op opcode) {
  return {name,
          kVoid,
          {},
          kNotGeneric,
          Lower(Form::kControlBarrier, opcode, CapabilitySplitBarrierINTEL, ScopeWorkgroup),
          kSplitBarriers};
}
constexpr BuiltinFunction ScopedSplitBarrier(std::string_view name, Op opcode) {
  return {name,
          kVoid,
          {kScope, kScope, kStorage, kSemantics},
          kNotGeneric,
          Lower(Form::kScopedBarrier, opcode, CapabilitySplitBarrierINTEL),
          kSplitBarriers};
}

constexpr Lowering Group(Op opcode, Capability capability,
                         uint16_t operation = Lowering::kNoDetail) {
  return Lower(Form::kSubgroup, opcode, capability, operation);
}
constexpr Lowering Ballot(Op opcode, uint16_t operation = Lowering::kNoDetail) {
  return Group(opcode, CapabilityGroupNonUniformBallot, operation);
}
constexpr BuiltinFunction QuadSwap(std::string_view name, uint16_t direction) {
  return {
      name,
      kGen,
      {kGen},
      kAllScalars,
      Lower(Form::kQuadSwap, OpGroupNonUniformQuadSwap, CapabilityGroupNonUniformQuad, direction),
      kQuad};
}

struct Combiner {
  ScalarSet scalars;
  std::array<uint16_t, 4> opcodes;
};
constexpr Combiner kAdd{kNumbers,
                        {OpGroupNonUniformFAdd, OpGroupNonUniformIAdd, OpGroupNonUniformIAdd}};
constexpr Combiner kMul{kNumbers,
                        {OpGroupNonUniformFMul, OpGroupNonUniformIMul, OpGroupNonUniformIMul}};
constexpr Combiner kMin{kNumbers,
                        {OpGroupNonUniformFMin, OpGroupNonUniformSMin, OpGroupNonUniformUMin}};
constexpr Combiner kMax{kNumbers,
                        {OpGroupNonUniformFMax, OpGroupNonUniformSMax, OpGroupNonUniformUMax}};
constexpr Combiner Bitwise(uint16_t integer, uint16_t boolean) {
  return {kIntegers | kBools, {0, integer, integer, boolean}};
}
constexpr Combiner kAnd = Bitwise(OpGroupNonUniformBitwiseAnd, OpGroupNonUniformLogicalAnd);
constexpr Combiner kOr = Bitwise(OpGroupNonUniformBitwiseOr, OpGroupNonUniformLogicalOr);
constexpr Combiner kXor = Bitwise(OpGroupNonUniformBitwiseXor, OpGroupNonUniformLogicalXor);

constexpr BuiltinFunction Combine(std::string_view name, Combiner combiner, uint16_t operation) {
  return {name,
          kGen,
          {kGen},
          combiner.scalars,
          {Form::kSubgroup, combiner.opcodes, CapabilityGroupNonUniformArithmetic, operation},
          Under(kShaderSubgroupArithmetic).FromSpirv(3)};
}
constexpr BuiltinFunction Clustered(std::string_view name, Combiner combiner) {
  return {name,
          kGen,
          {kGen, Const(kUint)},
          combiner.scalars,
          {Form::kSubgroup, combiner.opcodes, CapabilityGroupNonUniformClustered,
           GroupOperationClusteredReduce},
          Under(kShaderSubgroupClustered).FromSpirv(3)};
}
constexpr BuiltinFunction Partitioned(std::string_view name, Combiner combiner,
                                      uint16_t operation) {
  return {name,
          kGen,
          {kGen, kUvec4},
          combiner.scalars,
          {Form::kSubgroup, combiner.opcodes, CapabilityGroupNonUniformPartitionedNV, operation},
          kPartitions};
}

// What invocations do together: atomics, barriers, subgroups and cooperative matrices.
constexpr BuiltinFunction kFunctions[] = {
    Update("atomicAdd", kAtomicNumbers, Atomic(OpAtomicFAddEXT, OpAtomicIAdd, OpAtomicIAdd)),
    VectorUpdate("atomicAdd", 2, OpAtomicFAddEXT),
    VectorUpdate("atomicAdd", 4, OpAtomicFAddEXT),
    ScopedUpdate("atomicAdd", kAtomicNumbers, Atomic(OpAtomicFAddEXT, OpAtomicIAdd, OpAtomicIAdd)),
    Update("atomicMin", kAtomicNumbers, Atomic(OpAtomicFMinEXT, OpAtomicSMin, OpAtomicUMin)),
    VectorUpdate("atomicMin", 2, OpAtomicFMinEXT),
    VectorUpdate("atomicMin", 4, OpAtomicFMinEXT),
    ScopedUpdate("atomicMin", kAtomicNumbers, Atomic(OpAtomicFMinEXT, OpAtomicSMin, OpAtomicUMin)),
    Update("atomicMax", kAtomicNumbers, Atomic(OpAtomicFMaxEXT, OpAtomicSMax, OpAtomicUMax)),
    VectorUpdate("atomicMax", 2, OpAtomicFMaxEXT),
    VectorUpdate("atomicMax", 4, OpAtomicFMaxEXT),
    ScopedUpdate("atomicMax", kAtomicNumbers, Atomic(OpAtomicFMaxEXT, OpAtomicSMax, OpAtomicUMax)),
    Update("atomicAnd", kAtomicIntegers, Atomic(OpAtomicAnd)),
    ScopedUpdate("atomicAnd", kAtomicIntegers, Atomic(OpAtomicAnd)),
    Update("atomicOr", kAtomicIntegers, Atomic(OpAtomicOr)),
    ScopedUpdate("atomicOr", kAtomicIntegers, Atomic(OpAtomicOr)),
    Update("atomicXor", kAtomicIntegers, Atomic(OpAtomicXor)),
    ScopedUpdate("atomicXor", kAtomicIntegers, Atomic(OpAtomicXor)),
    Update("atomicExchange", kAtomicNumbers, Atomic(OpAtomicExchange)),
    VectorUpdate("atomicExchange", 2, OpAtomicExchange),
    VectorUpdate("atomicExchange", 4, OpAtomicExchange),
    ScopedUpdate("atomicExchange", kAtomicNumbers, Atomic(OpAtomicExchange)),
    {"atomicCompSwap",
     kComponent,
     {kMemory, kComponent, kComponent},
     kAtomicIntegers,
     Atomic(OpAtomicCompareExchange),
     kAtomics},
    {"atomicCompSwap",
     kComponent,
     {kMemory, kComponent, kComponent, kScope, kStorage, kSemantics, kStorage, kSemantics},
     kAtomicIntegers,
     Atomic(OpAtomicCompareExchange),
     kMemoryScopes},
    {"atomicLoad",
     kComponent,
     {kMemory, kScope, kStorage, kSemantics},
     kAtomicNumbers,
     Atomic(OpAtomicLoad),
     kMemoryScopes},
    {"atomicStore",
     kVoid,
     {kMemory, kComponent, kScope, kStorage, kSemantics},
     kAtomicNumbers,
     Atomic(OpAtomicStore),
     kMemoryScopes},

    {"barrier",
     kVoid,
     {},
     kNotGeneric,
     Lower(Form::kControlBarrier, OpControlBarrier, 0, ScopeWorkgroup),
     kAlways.In(kWorkgroupStages | kControlStage)},
    {"subgroupBarrier",
     kVoid,
     {},
     kNotGeneric,
     Lower(Form::kControlBarrier, OpControlBarrier, CapabilityGroupNonUniform, ScopeSubgroup),
     kBasic},
    {"controlBarrier",
     kVoid,
     {kScope, kScope, kStorage, kSemantics},
     kNotGeneric,
     Lower(Form::kScopedBarrier, OpControlBarrier),
     kMemoryScopes},
    SplitBarrier("controlBarrierArrive", OpControlBarrierArriveINTEL),
    ScopedSplitBarrier("controlBarrierArrive", OpControlBarrierArriveINTEL),
    SplitBarrier("controlBarrierWait", OpControlBarrierWaitINTEL),
    ScopedSplitBarrier("controlBarrierWait", OpControlBarrierWaitINTEL),
    {"memoryBarrier",
     kVoid,
     {kScope, kStorage, kSemantics},
     kNotGeneric,
     Lower(Form::kScopedBarrier, OpMemoryBarrier),
     kMemoryScopes},
    Barrier("memoryBarrier", ScopeDevice, kAllMemory, Since(130, 310)),
    Barrier("memoryBarrierBuffer", ScopeDevice, kBuffers, kBarriers),
    Barrier("memoryBarrierImage", ScopeDevice, kImages, kBarriers),
    Barrier("memoryBarrierShared", ScopeDevice, kShared, kBarriers.In(kWorkgroupStages)),
    Barrier("groupMemoryBarrier", ScopeWorkgroup, kAllMemory, kBarriers.In(kWorkgroupStages)),
    Barrier("subgroupMemoryBarrier", ScopeSubgroup, kAllMemory, kBasic),
    Barrier("subgroupMemoryBarrierBuffer", ScopeSubgroup, kBuffers, kBasic),
    Barrier("subgroupMemoryBarrierImage", ScopeSubgroup, kImages, kBasic),
    Barrier("subgroupMemoryBarrierShared", ScopeSubgroup, kShared, kBasic.In(kWorkgroupStages)),

    {"anyInvocation",
     kBool,
     {kBool},
     kNotGeneric,
     Instruction(OpSubgroupAnyKHR, CapabilitySubgroupVoteKHR),
     kGroupVote},
    {"allInvocations",
     kBool,
     {kBool},
     kNotGeneric,
     Instruction(OpSubgroupAllKHR, CapabilitySubgroupVoteKHR),
     kGroupVote},
    {"allInvocationsEqual",
     kBool,
     {kBool},
     kNotGeneric,
     Instruction(OpSubgroupAllEqualKHR, CapabilitySubgroupVoteKHR),
     kGroupVote},
    {"anyInvocationARB",
     kBool,
     {kBool},
     kNotGeneric,
     Instruction(OpSubgroupAnyKHR, CapabilitySubgroupVoteKHR),
     kArbGroupVote},
    {"allInvocationsARB",
     kBool,
     {kBool},
     kNotGeneric,
     Instruction(OpSubgroupAllKHR, CapabilitySubgroupVoteKHR),
     kArbGroupVote},
    {"allInvocationsEqualARB",
     kBool,
     {kBool},
     kNotGeneric,
     Instruction(OpSubgroupAllEqualKHR, CapabilitySubgroupVoteKHR),
     kArbGroupVote},

    {"ballotARB",
     Fixed(Scalar::kUint64),
     {kBool},
     kNotGeneric,
     Lower(Form::kWideBallot, OpSubgroupBallotKHR, CapabilitySubgroupBallotKHR),
     kArbBallot},
    {"readInvocationARB",
     kGen,
     {kGen, kUint},
     kInts | kSingles,
     Lower(Form::kByComponent, OpSubgroupReadInvocationKHR, CapabilitySubgroupBallotKHR),
     kArbBallot},
    {"readFirstInvocationARB",
     kGen,
     {kGen},
     kInts | kSingles,
     Lower(Form::kByComponent, OpSubgroupFirstInvocationKHR, CapabilitySubgroupBallotKHR),
     kArbBallot},

    {"subgroupElect",
     kBool,
     {},
     kNotGeneric,
     Group(OpGroupNonUniformElect, CapabilityGroupNonUniform),
     kBasic},
    {"subgroupAll",
     kBool,
     {kBool},
     kNotGeneric,
     Group(OpGroupNonUniformAll, CapabilityGroupNonUniformVote),
     kVote},
    {"subgroupAny",
     kBool,
     {kBool},
     kNotGeneric,
     Group(OpGroupNonUniformAny, CapabilityGroupNonUniformVote),
     kVote},
    {"subgroupAllEqual",
     kBool,
     {kGen},
     kAllScalars,
     Group(OpGroupNonUniformAllEqual, CapabilityGroupNonUniformVote),
     kVote},
    {"subgroupBroadcast",
     kGen,
     {kGen, kUint},
     kAllScalars,
     Ballot(OpGroupNonUniformBroadcast),
     kBallot},
    {"subgroupBroadcastFirst",
     kGen,
     {kGen},
     kAllScalars,
     Ballot(OpGroupNonUniformBroadcastFirst),
     kBallot},
    {"subgroupBallot", kUvec4, {kBool}, kNotGeneric, Ballot(OpGroupNonUniformBallot), kBallot},
    {"subgroupInverseBallot",
     kBool,
     {kUvec4},
     kNotGeneric,
     Ballot(OpGroupNonUniformInverseBallot),
     kBallot},
    {"subgroupBallotBitExtract",
     kBool,
     {kUvec4, kUint},
     kNotGeneric,
     Ballot(OpGroupNonUniformBallotBitExtract),
     kBallot},
    {"subgroupBallotBitCount",
     kUint,
     {kUvec4},
     kNotGeneric,
     Ballot(OpGroupNonUniformBallotBitCount, GroupOperationReduce),
     kBallot},
    {"subgroupBallotInclusiveBitCount",
     kUint,
     {kUvec4},
     kNotGeneric,
     Ballot(OpGroupNonUniformBallotBitCount, GroupOperationInclusiveScan),
     kBallot},
    {"subgroupBallotExclusiveBitCount",
     kUint,
     {kUvec4},
     kNotGeneric,
     Ballot(OpGroupNonUniformBallotBitCount, GroupOperationExclusiveScan),
     kBallot},
    {"subgroupBallotFindLSB",
     kUint,
     {kUvec4},
     kNotGeneric,
     Ballot(OpGroupNonUniformBallotFindLSB),
     kBallot},
    {"subgroupBallotFindMSB",
     kUint,
     {kUvec4},
     kNotGeneric,
     Ballot(OpGroupNonUniformBallotFindMSB),
     kBallot},
    {"subgroupShuffle",
     kGen,
     {kGen, kUint},
     kAllScalars,
     Group(OpGroupNonUniformShuffle, CapabilityGroupNonUniformShuffle),
     kShuffle},
    {"subgroupShuffleXor",
     kGen,
     {kGen, kUint},
     kAllScalars,
     Group(OpGroupNonUniformShuffleXor, CapabilityGroupNonUniformShuffle),
     kShuffle},
    {"subgroupShuffleUp",
     kGen,
     {kGen, kUint},
     kAllScalars,
     Group(OpGroupNonUniformShuffleUp, CapabilityGroupNonUniformShuffleRelative),
     kRelative},
    {"subgroupShuffleDown",
     kGen,
     {kGen, kUint},
     kAllScalars,
     Group(OpGroupNonUniformShuffleDown, CapabilityGroupNonUniformShuffleRelative),
     kRelative},
    {"subgroupQuadBroadcast",
     kGen,
     {kGen, kUint},
     kAllScalars,
     Group(OpGroupNonUniformQuadBroadcast, CapabilityGroupNonUniformQuad),
     kQuad},
    QuadSwap("subgroupQuadSwapHorizontal", 0),
    QuadSwap("subgroupQuadSwapVertical", 1),
    QuadSwap("subgroupQuadSwapDiagonal", 2),
    {"subgroupQuadAll",
     kBool,
     {kBool},
     kNotGeneric,
     Instruction(OpGroupNonUniformQuadAllKHR, CapabilityQuadControlKHR),
     kQuadControl},
    {"subgroupQuadAny",
     kBool,
     {kBool},
     kNotGeneric,
     Instruction(OpGroupNonUniformQuadAnyKHR, CapabilityQuadControlKHR),
     kQuadControl},
    {"subgroupRotate",
     kGen,
     {kGen, kUint},
     kAllScalars,
     Group(OpGroupNonUniformRotateKHR, CapabilityGroupNonUniformRotateKHR),
     kRotate},
    {"subgroupClusteredRotate",
     kGen,
     {kGen, kUint, Const(kUint)},
     kAllScalars,
     Group(OpGroupNonUniformRotateKHR, CapabilityGroupNonUniformRotateKHR),
     kRotate},
    Combine("subgroupAdd", kAdd, GroupOperationReduce),
    Combine("subgroupMul", kMul, GroupOperationReduce),
    Combine("subgroupMin", kMin, GroupOperationReduce),
    Combine("subgroupMax", kMax, GroupOperationReduce),
    Combine("subgroupAnd", kAnd, GroupOperationReduce),
    Combine("subgroupOr", kOr, GroupOperationReduce),
    Combine("subgroupXor", kXor, GroupOperationReduce),
    Combine("subgroupInclusiveAdd", kAdd, GroupOperationInclusiveScan),
    Combine("subgroupInclusiveMul", kMul, GroupOperationInclusiveScan),
    Combine("subgroupInclusiveMin", kMin, GroupOperationInclusiveScan),
    Combine("subgroupInclusiveMax", kMax, GroupOperationInclusiveScan),
    Combine("subgroupInclusiveAnd", kAnd, GroupOperationInclusiveScan),
    Combine("subgroupInclusiveOr", kOr, GroupOperationInclusiveScan),
    Combine("subgroupInclusiveXor", kXor, GroupOperationInclusiveScan),
    Combine("subgroupExclusiveAdd", kAdd, GroupOperationExclusiveScan),
    Combine("subgroupExclusiveMul", kMul, GroupOperationExclusiveScan),
    Combine("subgroupExclusiveMin", kMin, GroupOperationExclusiveScan),
    Combine("subgroupExclusiveMax", kMax, GroupOperationExclusiveScan),
    Combine("subgroupExclusiveAnd", kAnd, GroupOperationExclusiveScan),
    Combine("subgroupExclusiveOr", kOr, GroupOperationExclusiveScan),
    Combine("subgroupExclusiveXor", kXor, GroupOperationExclusiveScan),
    Clustered("subgroupClusteredAdd", kAdd),
    Clustered("subgroupClusteredMul", kMul),
    Clustered("subgroupClusteredMin", kMin),
    Clustered("subgroupClusteredMax", kMax),
    Clustered("subgroupClusteredAnd", kAnd),
    Clustered("subgroupClusteredOr", kOr),
    Clustered("subgroupClusteredXor", kXor),
    {"subgroupPartitionNV",
     kUvec4,
     {kGen},
     kAllScalars,
     Lower(Form::kPartition, OpGroupNonUniformPartitionNV, CapabilityGroupNonUniformPartitionedNV),
     kPartitions},
    Partitioned("subgroupPartitionedAddNV", kAdd, GroupOperationPartitionedReduceNV),
    Partitioned("subgroupPartitionedMulNV", kMul, GroupOperationPartitionedReduceNV),
    Partitioned("subgroupPartitionedMinNV", kMin, GroupOperationPartitionedReduceNV),
    Partitioned("subgroupPartitionedMaxNV", kMax, GroupOperationPartitionedReduceNV),
    Partitioned("subgroupPartitionedAndNV", kAnd, GroupOperationPartitionedReduceNV),
    Partitioned("subgroupPartitionedOrNV", kOr, GroupOperationPartitionedReduceNV),
    Partitioned("subgroupPartitionedXorNV", kXor, GroupOperationPartitionedReduceNV),
    Partitioned("subgroupPartitionedInclusiveAddNV", kAdd,
                GroupOperationPartitionedInclusiveScanNV),
    Partitioned("subgroupPartitionedInclusiveMulNV", kMul,
                GroupOperationPartitionedInclusiveScanNV),
    Partitioned("subgroupPartitionedInclusiveMinNV", kMin,
                GroupOperationPartitionedInclusiveScanNV),
    Partitioned("subgroupPartitionedInclusiveMaxNV", kMax,
                GroupOperationPartitionedInclusiveScanNV),
    Partitioned("subgroupPartitionedInclusiveAndNV", kAnd,
                GroupOperationPartitionedInclusiveScanNV),
    Partitioned("subgroupPartitionedInclusiveOrNV", kOr, GroupOperationPartitionedInclusiveScanNV),
    Partitioned("subgroupPartitionedInclusiveXorNV", kXor,
                GroupOperationPartitionedInclusiveScanNV),
    Partitioned("subgroupPartitionedExclusiveAddNV", kAdd,
                GroupOperationPartitionedExclusiveScanNV),
    Partitioned("subgroupPartitionedExclusiveMulNV", kMul,
                GroupOperationPartitionedExclusiveScanNV),
    Partitioned("subgroupPartitionedExclusiveMinNV", kMin,
                GroupOperationPartitionedExclusiveScanNV),
    Partitioned("subgroupPartitionedExclusiveMaxNV", kMax,
                GroupOperationPartitionedExclusiveScanNV),
    Partitioned("subgroupPartitionedExclusiveAndNV", kAnd,
                GroupOperationPartitionedExclusiveScanNV),
    Partitioned("subgroupPartitionedExclusiveOrNV", kOr, GroupOperationPartitionedExclusiveScanNV),
    Partitioned("subgroupPartitionedExclusiveXorNV", kXor,
                GroupOperationPartitionedExclusiveScanNV),

    // Their signatures follow from the matrices.
    {"coopMatLoad", kVoid, {}, kNotGeneric, Lower(Form::kCooperativeLoad), kCooperativeMatrices},
    {"coopMatStore", kVoid, {}, kNotGeneric, Lower(Form::kCooperativeStore), kCooperativeMatrices},
    {"coopMatMulAdd",
     kVoid,
     {},
     kNotGeneric,
     Lower(Form::kCooperativeMultiply),
     kCooperativeMatrices},
};

}  // namespace

FunctionTable InvocationFunctions() { return FunctionTable::Of<kFunctions>(); }

}  // namespace glslang_ext::rows
