#include "SPIRV/emit/emitter.h"

namespace glslang_ext::spirv {
namespace {

// What the functions without a scope argument mean by "the device": GL_KHR_memory_scope_semantics.
Id DefaultScope(Emitter& e, uint32_t scope) {
  return UintId(e, scope == spv::ScopeDevice && e.program.uses_vulkan_memory_model
                       ? uint32_t{spv::ScopeQueueFamily}
                       : scope);
}

// Appends the operand for each scope, and for each pair of storage semantics and semantics.
void AddScopesAndSemantics(Emitter& e, std::span<const Argument> arguments, uint32_t more_semantics,
                           WordList& operands) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Argument& argument = arguments[i];
    if (argument.role == Role::kScope)
      operands.push_back(argument.value != 0 ? argument.value
                                             : ScopeId(e, argument.expr->values->bits));
    if (argument.role == Role::kSemantics)
      operands.push_back(UintId(
          e, argument.expr->values->bits | arguments[i - 1].expr->values->bits | more_semantics));
  }
}

uint32_t BarrierSemantics(uint32_t storage) {
  return storage == 0 ? 0 : storage | spv::MemorySemanticsAcquireReleaseMask;
}

void RequireFloatAtomic(Emitter& e, spv::Op opcode, const Signature& signature) {
  const bool adds = opcode == spv::OpAtomicFAddEXT;
  const bool compares = opcode == spv::OpAtomicFMinEXT || opcode == spv::OpAtomicFMaxEXT;
  if (signature.result->IsVector()) return e.builder.Require(spv::CapabilityAtomicFloat16VectorNV);
  const auto require = [&](uint32_t width, spv::Capability to_add, spv::Capability to_compare) {
    if (WidthOf(signature.scalar) == width && (adds || compares))
      e.builder.Require(adds ? to_add : to_compare);
  };
  require(16, spv::CapabilityAtomicFloat16AddEXT, spv::CapabilityAtomicFloat16MinMaxEXT);
  require(32, spv::CapabilityAtomicFloat32AddEXT, spv::CapabilityAtomicFloat32MinMaxEXT);
  require(64, spv::CapabilityAtomicFloat64AddEXT, spv::CapabilityAtomicFloat64MinMaxEXT);
}

}  // namespace

Id EmitAtomic(Emitter& e, const Signature& signature, Id pointer, QualifierSet memory,
              std::span<const Argument> arguments) {
  const Scalar scalar = signature.scalar;
  const auto opcode = static_cast<spv::Op>(signature.function->lowering.OpcodeFor(scalar));
  if ((Bit(scalar) & kLongs) != 0) e.builder.Require(spv::CapabilityInt64Atomics);
  if (IsFloating(scalar)) RequireFloatAtomic(e, opcode, signature);

  const uint32_t volatility = e.program.uses_vulkan_memory_model && memory.Has(Qualifier::kVolatile)
                                  ? spv::MemorySemanticsVolatileMask
                                  : 0;
  WordList operands = {pointer};
  AddScopesAndSemantics(e, arguments, volatility, operands);
  if (operands.size() == 1) {
    operands.push_back(DefaultScope(e, spv::ScopeDevice));
    operands.push_back(UintId(e, volatility));
    if (opcode == spv::OpAtomicCompareExchange) operands.push_back(operands.back());
  }
  // SPIR-V has the new value before the one to compare with.
  for (auto argument = arguments.rbegin(); argument != arguments.rend(); ++argument) {
    if (argument->role == Role::kOperand) operands.push_back(argument->value);
  }
  if (opcode != spv::OpAtomicStore) return e.Op(opcode, TypeId(e, signature.result), operands);
  e.builder.Do(opcode, operands);
  return 0;
}

void EmitBarrier(Emitter& e, const Lowering& lowering, std::span<const Argument> arguments) {
  if (lowering.form == Form::kScopedBarrier) {
    WordList operands;
    AddScopesAndSemantics(e, arguments, 0, operands);
    return e.builder.Do(static_cast<spv::Op>(lowering.opcodes[0]), operands);
  }
  if (lowering.form == Form::kMemoryBarrier) {
    return e.builder.Do(spv::OpMemoryBarrier, {DefaultScope(e, lowering.opcodes[0]),
                                               UintId(e, BarrierSemantics(lowering.detail))});
  }
  // GL_KHR_vulkan_glsl and GL_KHR_shader_subgroup say which memory each control barrier orders.
  uint32_t memory_scope = lowering.detail;
  uint32_t storage = spv::MemorySemanticsWorkgroupMemoryMask;
  if (lowering.detail == spv::ScopeSubgroup) {
    storage |= spv::MemorySemanticsUniformMemoryMask | spv::MemorySemanticsImageMemoryMask;
  } else if (e.InStage(kControlStage)) {
    storage = e.program.uses_vulkan_memory_model ? spv::MemorySemanticsOutputMemoryMask : 0;
    if (storage == 0) memory_scope = spv::ScopeInvocation;
  }
  const auto opcode = static_cast<spv::Op>(lowering.opcodes[0]);
  uint32_t semantics = BarrierSemantics(storage);
  if (opcode == spv::OpControlBarrierArriveINTEL)
    semantics = storage | spv::MemorySemanticsReleaseMask;
  if (opcode == spv::OpControlBarrierWaitINTEL)
    semantics = storage | spv::MemorySemanticsAcquireMask;
  e.builder.Do(opcode, {UintId(e, lowering.detail), UintId(e, memory_scope), UintId(e, semantics)});
}

}  // namespace glslang_ext::spirv
