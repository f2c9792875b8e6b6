#include "SPIRV/validate/type_limits.h"

#include <algorithm>
#include <unordered_map>

#include "SPIRV/module/module.h"
#include "SPIRV/module/words.h"

namespace glslang_ext::spirv {
namespace {

constexpr uint64_t kMaxNestedParts = 1 << 22;

struct Extent {
  uint32_t depth = 0;
  uint64_t parts = 0;  // At any depth.
};

// `operands` follow the result.
std::span<const spv::Id> PartsOf(spv::Op opcode, std::span<const uint32_t> operands) {
  if (opcode == spv::OpTypeStruct) return operands;
  if (IsArrayType(opcode)) return operands.first(1);
  const bool is_logical_pointer =
      opcode == spv::OpTypePointer && operands[0] != spv::StorageClassPhysicalStorageBuffer;
  return is_logical_pointer ? operands.subspan(1) : operands.first(0);
}

}  // namespace

std::optional<std::string> FindOversizedType(std::span<const uint32_t> words) {
  const Result<std::vector<uint32_t>> native = ToNativeByteOrder(words);
  if (!native) return std::nullopt;
  std::unordered_map<spv::Id, Extent> extents;
  std::span<const uint32_t> rest = std::span(*native).subspan(kHeaderWords);
  for (size_t line = 1, size = 0; !rest.empty(); ++line, rest = rest.subspan(size)) {
    size = rest[0] >> spv::WordCountShift;
    if (size == 0 || size > rest.size()) break;
    if (size < 3) continue;
    const auto opcode = static_cast<spv::Op>(rest[0] & spv::OpCodeMask);
    Extent whole;
    for (const spv::Id id : PartsOf(opcode, rest.subspan(2, size - 2))) {
      const auto found = extents.find(id);
      const Extent part = found == extents.end() ? Extent{} : found->second;
      whole = {std::max(whole.depth, part.depth + 1), whole.parts + part.parts + 1};
    }
    if (whole.depth == 0) continue;
    const auto fault = [&](const std::string& problem) {
      return "line " + std::to_string(line) + ": " + Spell(opcode) + problem;
    };
    if (whole.depth > Module::kMaxTypeDepth) {
      return fault(" nests more than " + std::to_string(Module::kMaxTypeDepth) + " deep");
    }
    if (whole.parts > kMaxNestedParts) {
      return fault(" has more than " + std::to_string(kMaxNestedParts) + " members at all depths");
    }
    extents[rest[1]] = whole;
  }
  return std::nullopt;
}

}  // namespace glslang_ext::spirv
