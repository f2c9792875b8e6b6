#include <array>

#include "SPIRV/ir/constants.h"
#include "SPIRV/ir/types.h"
#include "SPIRV/opt/rules.h"

namespace glslang_ext::spirv {
namespace {

// Operands are simplified before their users, so only odd code has longer chains.
constexpr int kMaxSteps = 16;

bool ListsItsParts(const Node& node) {
  return node.opcode == spv::OpCompositeConstruct || node.opcode == spv::OpConstantComposite ||
         node.opcode == spv::OpSpecConstantComposite;
}

// 0 for anything but a vector.
uint32_t VectorSize(IrModule& module, Id type) {
  const Type* basic = module.BasicType(type);
  return basic != nullptr && basic->IsVector() ? basic->rows : 0;
}

// Where a component of a vector comes from: a scalar, a component of another vector, or both.
struct Lane {
  Id scalar = 0;
  Id vector = 0;
  uint32_t index = 0;
};

Lane LaneOfScalar(IrModule& module, Id id) {
  const Node& scalar = module.Def(id);
  if (scalar.opcode != spv::OpCompositeExtract || scalar.operands.size() != 2) return {scalar.id};
  const Node& source = module.Def(scalar.operands[0]);
  if (VectorSize(module, source.type) == 0) return {scalar.id};
  return {scalar.id, source.id, scalar.operands[1]};
}

// One step back. The vector stays the same if there is none.
Lane StepBack(IrModule& module, const Node& vector, uint32_t index) {
  if (vector.opcode == spv::OpCompositeInsert) {
    if (vector.operands[2] == index) return {vector.operands[0]};
    return {0, vector.operands[1], index};
  }
  if (vector.opcode == spv::OpVectorShuffle) {
    const uint32_t chosen = vector.operands[2 + index];
    const uint32_t first_size = VectorSize(module, module.Def(vector.operands[0]).type);
    if (chosen < first_size) return {0, vector.operands[0], chosen};
    return {0, vector.operands[1], chosen - first_size};
  }
  if (ListsItsParts(vector)) {
    for (const Id part : vector.operands) {
      const uint32_t size = VectorSize(module, module.Def(part).type);
      if (index < size) return {0, part, index};
      if (index == 0) return {part};
      index -= std::max(size, 1U);
    }
  }
  const Id component_type = module.Def(vector.type).operands[0];
  if (vector.opcode == spv::OpUndef) return {Undefined(module, component_type)};
  if (vector.opcode == spv::OpConstantNull) return {UniformConstant(module, component_type, {})};
  return {0, vector.id, index};
}

Lane Trace(IrModule& module, const Node& start, uint32_t index) {
  const Node* vector = &start;
  for (int step = 0; step < kMaxSteps; ++step) {
    const Lane lane = StepBack(module, *vector, index);
    if (lane.scalar != 0) return LaneOfScalar(module, lane.scalar);
    if (lane.vector == vector->id) break;
    vector = &module.Def(lane.vector);
    index = lane.index;
  }
  return {0, vector->id, index};
}

// Makes a vector from the first sources of its components in one instruction, if one can.
class VectorRebuilder {
 public:
  VectorRebuilder(IrModule& module, Node& node)
      : module_(module), node_(node), lanes_(storage_.data(), VectorSize(module, node.type)) {
    for (uint32_t i = 0; i < lanes_.size(); ++i) lanes_[i] = Trace(module, node, i);
  }

  Id Rebuild() {
    if (IsWholeVectorAt(0) && SizeOf(lanes_[0].vector) == lanes_.size()) return lanes_[0].vector;
    if (AreAll([](const Node& scalar) { return IsConstant(scalar); })) return ConstantLanes();
    if (AreAll([](const Node& scalar) { return scalar.opcode == spv::OpUndef; }))
      return Undefined(module_, node_.type);
    if (!TryConstruct(/*takes_extracts=*/false) && !TryShuffle() && !TryInsert())
      TryConstruct(/*takes_extracts=*/true);
    return 0;
  }

 private:
  uint32_t SizeOf(Id vector) { return VectorSize(module_, module_.Def(vector).type); }
  bool IsConstantLane(const Lane& lane) {
    return lane.scalar != 0 && IsConstant(module_.Def(lane.scalar));
  }

  template <typename Predicate>
  bool AreAll(Predicate holds) {
    return std::all_of(lanes_.begin(), lanes_.end(), [&](const Lane& lane) {
      return lane.scalar != 0 && holds(module_.Def(lane.scalar));
    });
  }

  bool IsWholeVectorAt(size_t first) {
    const Id vector = lanes_[first].vector;
    if (vector == 0 || first + SizeOf(vector) > lanes_.size()) return false;
    for (uint32_t i = 0; i < SizeOf(vector); ++i) {
      if (lanes_[first + i].vector != vector || lanes_[first + i].index != i) return false;
    }
    return true;
  }

  // With zero in the other lanes.
  Id ConstantLanes() {
    std::array<Value, 4> values;
    WordList parts;
    for (const Lane& lane : lanes_) {
      parts.push_back(
          IsConstantLane(lane)
              ? lane.scalar
              : ConstantOf(module_, module_.Def(node_.type).operands[0], values.data()));
    }
    return module_.Intern(spv::OpConstantComposite, node_.type, parts);
  }

  bool TryConstruct(bool takes_extracts) {
    WordList parts;
    for (size_t i = 0; i < lanes_.size();) {
      const bool is_whole = IsWholeVectorAt(i);
      if (!is_whole && (lanes_[i].scalar == 0 || (lanes_[i].vector != 0 && !takes_extracts)))
        return false;
      parts.push_back(is_whole ? lanes_[i].vector : lanes_[i].scalar);
      i += is_whole ? SizeOf(parts.back()) : 1;
    }
    module_.Rewrite(node_, spv::OpCompositeConstruct, parts);
    return true;
  }

  // The constants count as one vector.
  bool TryShuffle() {
    constexpr Id kConstants = UINT32_MAX;
    std::array<Id, 2> sources{};
    for (const Lane& lane : lanes_) {
      if (lane.vector == 0 && !IsConstantLane(lane)) return false;
      const Id source = lane.vector != 0 ? lane.vector : kConstants;
      Id& place = sources[0] == 0 || sources[0] == source ? sources[0] : sources[1];
      if (place != 0 && place != source) return false;
      place = source;
    }
    if (sources[1] == 0) sources[1] = sources[0];
    WordList operands;
    for (const Id source : sources)
      operands.push_back(source == kConstants ? ConstantLanes() : source);
    for (uint32_t i = 0; i < lanes_.size(); ++i) {
      const Lane& lane = lanes_[i];
      const bool is_first = sources[0] == (lane.vector != 0 ? lane.vector : kConstants);
      operands.push_back((lane.vector != 0 ? lane.index : i) +
                         (is_first ? 0 : SizeOf(operands[0])));
    }
    module_.Rewrite(node_, spv::OpVectorShuffle, operands);
    return true;
  }

  bool TryInsert() {
    // At least one of the first two lanes stays.
    for (const Lane& candidate : lanes_.first(2)) {
      const Id base = candidate.vector;
      if (base == 0 || SizeOf(base) != lanes_.size()) continue;
      SmallVector<uint32_t, 4> others;
      for (uint32_t i = 0; i < lanes_.size(); ++i) {
        if (lanes_[i].vector != base || lanes_[i].index != i) others.push_back(i);
      }
      if (others.size() != 1 || lanes_[others[0]].scalar == 0) continue;
      module_.Rewrite(node_, spv::OpCompositeInsert, {lanes_[others[0]].scalar, base, others[0]});
      return true;
    }
    return false;
  }

  IrModule& module_;
  Node& node_;
  std::array<Lane, 4> storage_;
  const std::span<Lane> lanes_;
};

// Of a null or undefined composite.
Id PartOfUniform(IrModule& module, const Node& composite, Id type) {
  if (composite.opcode == spv::OpUndef) return Undefined(module, type);
  if (module.BasicType(type) != nullptr) return UniformConstant(module, type, {});
  return PartCount(module, type) != 0 ? module.Intern(spv::OpConstantNull, type) : 0;
}

Id SimplifyExtract(IrModule& module, Node& node) {
  const Node* source = &module.Def(node.operands[0]);
  WordList path;
  path.Append(node.operands.subspan(1));
  size_t done = 0;
  for (int step = 0; step < kMaxSteps; ++step) {
    if (done == path.size()) return source->id;
    if (source->opcode == spv::OpUndef || source->opcode == spv::OpConstantNull)
      return PartOfUniform(module, *source, node.type);
    if (VectorSize(module, source->type) != 0) {
      const Lane lane = Trace(module, *source, path[done]);
      if (lane.scalar != 0) return lane.scalar;
      module.Rewrite(node, spv::OpCompositeExtract, {lane.vector, lane.index});
      return 0;
    }
    if (ListsItsParts(*source) && PartCount(module, source->type) != 0) {
      source = &module.Def(source->operands[path[done++]]);
    } else if (source->opcode == spv::OpCopyLogical && module.BasicType(node.type) != nullptr) {
      source = &module.Def(source->operands[0]);  // Only aggregates differ by their layout.
    } else if (source->opcode == spv::OpCompositeExtract) {
      WordList joined;
      joined.Append(source->operands.subspan(1));
      joined.Append(std::span(path).subspan(std::exchange(done, 0)));
      path = joined;
      source = &module.Def(source->operands[0]);
    } else {
      break;
    }
  }
  if (done == path.size()) return source->id;
  WordList operands = {source->id};
  operands.Append(std::span(path).subspan(done));
  module.Rewrite(node, spv::OpCompositeExtract, operands);
  return 0;
}

// Of a matrix, array or struct.
Id SimplifyAggregate(IrModule& module, const Node& node) {
  if (PartCount(module, node.type) == 0) return 0;
  const auto are_all = [&](auto holds) {
    for (uint32_t i = 0; i < node.operands.size(); ++i) {
      if (!holds(module.Def(node.operands[i]), i)) return false;
    }
    return true;
  };
  if (are_all([](const Node& part, uint32_t) { return IsConstant(part); }))
    return module.Intern(spv::OpConstantComposite, node.type, node.operands);
  const Node& first = module.Def(node.operands[0]);
  if (first.opcode != spv::OpCompositeExtract) return 0;
  const Node& whole = module.Def(first.operands[0]);
  const bool is_put_back =
      whole.type == node.type && are_all([&](const Node& part, uint32_t i) {
        return part.opcode == spv::OpCompositeExtract && part.operands.size() == 2 &&
               &module.Def(part.operands[0]) == &whole && part.operands[1] == i;
      });
  return is_put_back ? whole.id : 0;
}

// An index out of range stays as it is: it is undefined only if it runs.
Id SimplifyDynamic(IrModule& module, Node& node) {
  const Id vector = node.operands[0];
  const std::optional<uint64_t> index = IndexValue(module, node.operands.back());
  if (!index || *index >= VectorSize(module, module.Def(vector).type)) return 0;
  const auto literal = static_cast<uint32_t>(*index);
  if (node.opcode == spv::OpVectorExtractDynamic) {
    module.Rewrite(node, spv::OpCompositeExtract, {vector, literal});
  } else {
    module.Rewrite(node, spv::OpCompositeInsert, {node.operands[1], vector, literal});
  }
  return SimplifyComposite(module, node);
}

}  // namespace

Id SimplifyComposite(IrModule& module, Node& node) {
  switch (node.opcode) {
    case spv::OpCompositeExtract: return SimplifyExtract(module, node);
    case spv::OpCompositeConstruct:
      if (VectorSize(module, node.type) == 0) return SimplifyAggregate(module, node);
      [[fallthrough]];
    case spv::OpCompositeInsert:
    case spv::OpVectorShuffle:
      return VectorSize(module, node.type) != 0 ? VectorRebuilder(module, node).Rebuild() : 0;
    case spv::OpVectorExtractDynamic:
    case spv::OpVectorInsertDynamic: return SimplifyDynamic(module, node);
    case spv::OpCopyLogical: {
      const Node& inner = module.Def(node.operands[0]);
      if (inner.opcode != spv::OpCopyLogical) return 0;
      const Node& original = module.Def(inner.operands[0]);
      return original.type == node.type ? original.id : 0;
    }
    case spv::OpCopyObject:  // It is there to carry a mark, which a constant does not need.
      return node.marks == 0 || IsConstant(module.Def(node.operands[0])) ? node.operands[0] : 0;
    default: return 0;
  }
}

}  // namespace glslang_ext::spirv
