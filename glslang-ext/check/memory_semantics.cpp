#include "glslang-ext/check/memory_semantics.h"

#include <optional>
#include <spirv/unified1/spirv.hpp>

namespace glslang_ext {
namespace {

constexpr uint64_t kAcquire = spv::MemorySemanticsAcquireMask;
constexpr uint64_t kRelease = spv::MemorySemanticsReleaseMask;
constexpr uint64_t kAcquireRelease = spv::MemorySemanticsAcquireReleaseMask;
constexpr uint64_t kOrders = kAcquire | kRelease | kAcquireRelease;
constexpr uint64_t kMakeAvailable = spv::MemorySemanticsMakeAvailableMask;
constexpr uint64_t kMakeVisible = spv::MemorySemanticsMakeVisibleMask;
constexpr uint64_t kVolatile = spv::MemorySemanticsVolatileMask;
constexpr uint64_t kOutput = spv::MemorySemanticsOutputMemoryMask;
constexpr uint64_t kStorages = kOutput | spv::MemorySemanticsUniformMemoryMask |
                               spv::MemorySemanticsWorkgroupMemoryMask |
                               spv::MemorySemanticsImageMemoryMask;

bool IsControlBarrier(uint32_t opcode) {
  return opcode == spv::OpControlBarrier || opcode == spv::OpControlBarrierArriveINTEL ||
         opcode == spv::OpControlBarrierWaitINTEL;
}

// Empty if they are fine. `only_reads` also holds for the unequal case of a compare and swap.
std::string_view FaultIn(uint32_t opcode, bool only_reads, uint64_t storage, uint64_t semantics) {
  const uint64_t order = semantics & kOrders;
  const bool is_barrier = opcode == spv::OpMemoryBarrier || IsControlBarrier(opcode);
  if ((storage & ~kStorages) != 0)
    return "the storage semantics have bits that are not `gl_StorageSemantics*`";
  if ((semantics & ~(kOrders | kMakeAvailable | kMakeVisible | kVolatile)) != 0)
    return "the semantics have bits that are not `gl_Semantics*`";
  if (std::popcount(order) > 1)
    return "at most one of acquire, release and acquire-release may be given";
  if (only_reads && (order & ~kAcquire) != 0) return "a read cannot release";
  if (opcode == spv::OpAtomicStore && (order & ~kRelease) != 0) return "a store cannot acquire";
  if (opcode == spv::OpControlBarrierArriveINTEL && (order & ~kRelease) != 0)
    return "arriving cannot acquire";
  if (opcode == spv::OpControlBarrierWaitINTEL && (order & ~kAcquire) != 0)
    return "waiting cannot release";
  if (opcode == spv::OpMemoryBarrier && order == 0)
    return "a memory barrier must acquire or release";
  if (order != 0 && storage == 0) return "acquire and release need storage semantics";
  if (order == 0 && storage != 0) return "storage semantics need acquire or release";
  if ((semantics & kMakeAvailable) != 0 && (order & ~kAcquire) == 0)
    return "`gl_SemanticsMakeAvailable` needs a release";
  if ((semantics & kMakeVisible) != 0 && (order & ~kRelease) == 0)
    return "`gl_SemanticsMakeVisible` needs an acquire";
  return is_barrier && (semantics & kVolatile) != 0 ? "a barrier cannot be volatile" : "";
}

// Of a compare and swap: Vulkan, StandaloneSpirv-UnequalMemorySemantics-10876 to 10879.
std::string_view FaultInUnequal(uint64_t equal, uint64_t unequal) {
  if ((unequal & kAcquire) != 0 && (equal & (kAcquire | kAcquireRelease)) == 0)
    return "the unequal semantics can acquire only if the equal ones do";
  if ((unequal & ~equal & kStorages) != 0)
    return "the unequal storage semantics name a class that the equal ones lack";
  if ((unequal & ~equal & kMakeVisible) != 0)
    return "the unequal semantics can make visible only if the equal ones do";
  return ((unequal ^ equal) & kVolatile) != 0 ? "both semantics must be volatile, or neither" : "";
}

bool IsScopeAllowed(const Checker& c, uint64_t scope, bool is_execution) {
  if (scope == spv::ScopeWorkgroup) return c.InStage(kWorkgroupStages | kControlStage);
  if (is_execution) return scope == spv::ScopeSubgroup;
  if (scope == spv::ScopeShaderCallKHR) return c.InStage(kRayStages);
  return scope >= spv::ScopeDevice && scope <= spv::ScopeQueueFamily;
}

}  // namespace

bool CheckMemorySemantics(Checker& c, const Signature& signature, Operands operands) {
  const std::string_view name = signature.function->name;
  const uint32_t opcode = signature.function->lowering.OpcodeFor(signature.scalar);
  std::optional<uint64_t> equal;  // The first semantics, once a second may follow.
  uint64_t scope = 0;
  for (size_t i = 0; i < operands.size(); ++i) {
    const Role role = signature.parameters[i].role;
    if (role == Role::kScope) {
      scope = operands[i]->values->bits;
      if (!operands[i]->IsConstant()) {
        return c.Error(operands[i]->span, "bad-scope",
                       "the scope of `{}` cannot be a specialization constant", name);
      }
      if (!IsScopeAllowed(c, scope, IsControlBarrier(opcode) && i == 0)) {
        return c.Error(operands[i]->span, "bad-scope",
                       "`{}` cannot have this scope in the {} stage", name, c.program.stage);
      }
      c.program.uses_vulkan_memory_model |= scope == spv::ScopeQueueFamily;
    } else if (role == Role::kSemantics) {
      const uint64_t storage = operands[i - 1]->values->bits;
      const uint64_t semantics = operands[i]->values->bits;
      std::string_view fault =
          FaultIn(opcode, opcode == spv::OpAtomicLoad || equal, storage, semantics);
      if (equal && fault.empty()) fault = FaultInUnequal(*equal, storage | semantics);
      equal = storage | semantics;
      if (scope == spv::ScopeInvocation && (semantics & kOrders) != 0)
        fault = "the invocation scope can only be relaxed";
      if (!operands[i - 1]->IsConstant() || !operands[i]->IsConstant())
        fault = "the semantics cannot be specialization constants";
      if (!fault.empty())
        return c.Error(operands[i]->span, "bad-memory-semantics", "in `{}`, {}", name, fault);
      c.program.uses_vulkan_memory_model |=
          ((storage | semantics) & (kMakeAvailable | kMakeVisible | kVolatile | kOutput)) != 0;
    }
  }
  return true;
}

}  // namespace glslang_ext
