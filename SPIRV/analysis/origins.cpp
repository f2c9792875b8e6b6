#include "SPIRV/analysis/origins.h"

#include <algorithm>
#include <unordered_set>

namespace glslang_ext::spirv {
namespace {

// Chains and selects in turn can double the number of paths with each few instructions.
constexpr size_t kMaxOriginsPerInstruction = 64;
constexpr uint32_t kMaxPathDepth = 1024;
// Each of n pointers can have n origins.
constexpr int64_t kFreeSteps = 1 << 22;
constexpr int64_t kStepsPerInstruction = 32;

std::vector<const FunctionDefinition*> AllFunctions(const Module& module) {
  std::vector<const FunctionDefinition*> functions;
  for (const FunctionDefinition& function : module.functions()) functions.push_back(&function);
  return functions;
}

bool IsLocal(const Origin& origin) {
  return origin.storage == spv::StorageClassFunction || origin.storage == spv::StorageClassPrivate;
}

// The operands whose origins the result takes over unchanged.
std::span<const spv::Id> ForwardedOperands(const Instruction& instruction) {
  const std::span<const spv::Id> operands = instruction.operands;
  switch (instruction.opcode) {
    case spv::OpSelect: return instruction.operands_from(1);
    case spv::OpCompositeInsert: return operands.first(std::min<size_t>(operands.size(), 2));
    case spv::OpBitcast:
    case spv::OpCompositeConstruct:
    case spv::OpCopyLogical:
    case spv::OpCopyObject:
    case spv::OpImage:
    case spv::OpPhi:  // Its labels have no origins.
    case spv::OpSampledImage: return operands;
    default: return {};
  }
}

}  // namespace

std::vector<const Origin*> Origin::Path() const {
  std::vector<const Origin*> path(depth + 1);
  for (const Origin* at = this; at; at = at->parent) path[at->depth] = at;
  return path;
}

PointerOrigins::PointerOrigins(const Module& module)
    : PointerOrigins(module, AllFunctions(module)) {}

PointerOrigins::PointerOrigins(const Module& module,
                               std::vector<const FunctionDefinition*> functions)
    : module_(module),
      types_(module),
      functions_(std::move(functions)),
      steps_left_(kFreeSteps + kStepsPerInstruction * std::ssize(module.instructions())) {
  for (const Instruction& global : module.globals()) {
    if (IsVariable(global.opcode)) AddVariable(global);
  }
  std::unordered_set<spv::Id> called;
  for (const FunctionDefinition* function : functions_) {
    for (const Instruction& instruction : function->instructions) {
      if (instruction.opcode == spv::OpFunctionCall) called.insert(instruction.operand(0));
      AddInstruction(*function, instruction);
    }
  }
  for (const FunctionDefinition* function : functions_) {
    if (called.contains(function->id)) continue;
    for (const Instruction& parameter : function->parameters) {
      if (IsFollowed(parameter.type)) AddUnknown(parameter);
    }
  }

  for (; !pending_.empty() && !has_given_up(); pending_.pop_front()) {
    const auto [node, origin] = pending_.front();
    for (Node* copy : node->copies) Reach(*copy, origin);
    for (const Instruction* user : node->users) Apply(*user, origin);
  }
  if (most_origins_ > kStepsPerInstruction) ChargeForUses();
  if (has_given_up()) values_.clear();
}

// Our callers go through the origins of a value at each of its uses.
void PointerOrigins::ChargeForUses() {
  for (const FunctionDefinition* function : functions_) {
    for (const Instruction& instruction : function->instructions) {
      for (const spv::Id id : IdOperands(instruction)) steps_left_ -= std::ssize(Of(id));
    }
  }
}

std::span<const Origin* const> PointerOrigins::Of(spv::Id value) const {
  const auto found = values_.find(value);
  if (found == values_.end()) return {};
  return found->second.origins;
}

bool PointerOrigins::IsFollowed(spv::Id type) const {
  constexpr int kFollowed = TypeContents::kDescriptor | TypeContents::kLogicalPointer;
  if (!types_.Has(type, kFollowed)) return false;
  const Instruction& pointer = module_.Def(type);
  const bool is_typed_local =
      pointer.opcode == spv::OpTypePointer && StorageClassOf(pointer) == spv::StorageClassFunction;
  return !is_typed_local || types_.Has(PointeeOf(pointer), kFollowed);
}

void PointerOrigins::AddVariable(const Instruction& variable) {
  Origin& origin = AddRoot(Origin::Step::kVariable, DataTypeOf(module_, variable), variable);
  const std::optional<uint32_t> built_in = module_.Find(variable.result, spv::DecorationBuiltIn);
  if (built_in == spv::BuiltInResourceHeapEXT) origin.heap = HeapKind::kResource;
  if (built_in == spv::BuiltInSamplerHeapEXT) origin.heap = HeapKind::kSampler;
  Reach(values_[variable.result], &origin);

  const spv::Id initializer = variable.operand(variable.opcode == spv::OpVariable ? 1 : 2);
  if (initializer) Connect(values_[initializer], contents_[variable.result]);
}

void PointerOrigins::AddInstruction(const FunctionDefinition& function,
                                    const Instruction& instruction) {
  const spv::Id first = instruction.operand(0);
  switch (instruction.opcode) {
    case spv::OpFunctionCall: {
      const std::span<const Instruction> parameters = module_.FindFunction(first)->parameters;
      for (size_t i = 0; i < parameters.size(); ++i) {
        if (!IsFollowed(parameters[i].type)) continue;
        Connect(values_[instruction.operand(i + 1)], values_[parameters[i].result]);
      }
      if (IsFollowed(instruction.type)) Connect(values_[first], values_[instruction.result]);
      return;
    }
    case spv::OpReturnValue:
      if (IsFollowed(module_.Def(first).type)) Connect(values_[first], values_[function.id]);
      return;
    case spv::OpStore:
      if (IsFollowed(module_.Def(instruction.operand(1)).type)) AddUser(first, instruction);
      return;
    case spv::OpCopyMemory:
      if (IsFollowed(PointeeOf(module_.TypeOf(first)))) {
        AddUser(first, instruction);
        AddUser(instruction.operand(1), instruction);
      }
      return;
    default: break;
  }

  if (!IsFollowed(instruction.type)) return;
  if (IsVariable(instruction.opcode)) return AddVariable(instruction);
  if (IsAccessChain(instruction.opcode)) return AddUser(AccessChain(instruction).base, instruction);
  switch (instruction.opcode) {
    case spv::OpBufferPointerEXT:
    case spv::OpCompositeExtract:
    case spv::OpImageTexelPointer:
    case spv::OpLoad: return AddUser(first, instruction);
    case spv::OpUntypedImageTexelPointerEXT: return AddUser(instruction.operand(1), instruction);
    case spv::OpFunction:
    case spv::OpFunctionParameter:
    case spv::OpUndef: return;
    default: break;
  }
  const std::span<const spv::Id> sources = ForwardedOperands(instruction);
  for (const spv::Id source : sources) Connect(values_[source], values_[instruction.result]);
  if (sources.empty()) AddUnknown(instruction);
}

void PointerOrigins::AddUnknown(const Instruction& instruction) {
  const spv::Id pointee = PointeeOf(module_.Def(instruction.type));
  Reach(values_[instruction.result], &AddRoot(Origin::Step::kUnknown, pointee, instruction));
}

void PointerOrigins::Connect(Node& from, Node& to) {
  if (&from == &to || --steps_left_ < 0) return;
  from.copies.push_back(&to);
  for (const Origin* origin : from.origins) Reach(to, origin);
}

void PointerOrigins::Reach(Node& node, const Origin* origin) {
  if (--steps_left_ < 0) return;
  const auto at =
      std::partition_point(node.origins.begin(), node.origins.end(),
                           [&](const Origin* it) { return it->serial < origin->serial; });
  if (at != node.origins.end() && *at == origin) return;
  constexpr ptrdiff_t kMovedPerStep = 256;
  steps_left_ -= (node.origins.end() - at) / kMovedPerStep;
  const ptrdiff_t place = at - node.origins.begin();
  node.origins.push_back(origin);
  std::move_backward(node.origins.begin() + place, node.origins.end() - 1, node.origins.end());
  node.origins[place] = origin;
  most_origins_ = std::max(most_origins_, node.origins.size());
  pending_.emplace_back(&node, origin);
}

// Called once for each origin of an operand of `user`.
void PointerOrigins::Apply(const Instruction& user, const Origin* origin) {
  steps_left_ -= std::ssize(user.operands);
  if (has_given_up()) return;
  if (user.opcode == spv::OpStore) {
    if (IsLocal(*origin)) Connect(values_[user.operand(1)], contents_[origin->root->result]);
    return;
  }
  if (user.opcode == spv::OpCopyMemory) {
    steps_left_ -= std::ssize(Of(user.operand(0))) * std::ssize(Of(user.operand(1)));
    if (has_given_up()) return;
    for (const Origin* target : Of(user.operand(0))) {
      for (const Origin* source : Of(user.operand(1))) {
        if (!IsLocal(*target) || (target != origin && source != origin)) continue;
        ReadInto(contents_[target->root->result], source, target->type, user);
      }
    }
    return;
  }

  Node& result = values_[user.result];
  switch (user.opcode) {
    case spv::OpLoad: return ReadInto(result, origin, user.type, user);
    case spv::OpImageTexelPointer: return ReadInto(result, origin, origin->type, user);
    case spv::OpUntypedImageTexelPointerEXT: return ReadInto(result, origin, user.operand(0), user);
    case spv::OpCompositeExtract: return Reach(result, FollowExtract(user, origin));
    case spv::OpBufferPointerEXT: return Reach(result, FollowBufferPointer(user, origin));
    default: return Reach(result, FollowChain(user, origin));
  }
}

// A local variable gives back what was stored in it; any other place is where a handle is from.
void PointerOrigins::ReadInto(Node& target, const Origin* place, spv::Id type,
                              const Instruction& reader) {
  if (IsLocal(*place)) {
    Connect(contents_[place->root->result], target);
  } else if (types_.Has(type, TypeContents::kLogicalPointer)) {
    if (MayExtend(place, reader)) Reach(target, &AddRoot(Origin::Step::kUnknown, 0, reader));
  } else {
    Reach(target, MayExtend(place, reader) ? ViewAs(place, type, reader) : place);
  }
}

const Origin* PointerOrigins::FollowChain(const Instruction& chain, const Origin* base) {
  if (!MayExtend(base, chain)) return base;
  const AccessChain operands(chain);
  const spv::Id base_type =
      operands.base_type ? operands.base_type : PointeeOf(module_.TypeOf(operands.base));
  const Origin* origin = ViewAs(base, base_type, chain);
  for (const spv::Id index : operands.indices) {
    origin = StepInto(origin, module_.ConstantValue(index).value_or(kNoMember), index, chain);
  }
  return origin;
}

const Origin* PointerOrigins::FollowExtract(const Instruction& extract, const Origin* composite) {
  // A composite that was put together from handles has their origins, and none of its own.
  const bool was_loaded_whole = composite->type == module_.Def(extract.operand(0)).type;
  if (!was_loaded_whole || !MayExtend(composite, extract)) return composite;
  for (const uint32_t index : extract.operands_from(1)) {
    composite = StepInto(composite, index, 0, extract);
  }
  return composite;
}

const Origin* PointerOrigins::FollowBufferPointer(const Instruction& pointer,
                                                  const Origin* descriptor) {
  const Instruction& type = module_.Def(pointer.type);
  // glslang also uses the instruction to give a type to the address of an image descriptor.
  if (IsDescriptorType(module_.Def(PointeeOf(type)).opcode)) return descriptor;
  if (!MayExtend(descriptor, pointer)) return descriptor;
  Origin& data = Extend(descriptor, Origin::Step::kBufferData, PointeeOf(type), pointer);
  data.buffer_data = &data;
  data.storage = StorageClassOf(type).value_or(spv::StorageClassMax);
  return &data;
}

// An instruction in a loop extends a path once, and not on every turn.
bool PointerOrigins::MayExtend(const Origin* origin, const Instruction& by) {
  if (origins_.size() > kMaxOriginsPerInstruction * module_.instructions().size() ||
      origin->depth > kMaxPathDepth) {
    is_complete_ = false;
    return false;
  }
  while (origin && origin->made_by != &by) origin = origin->parent;
  return !origin;
}

const Origin* PointerOrigins::ViewAs(const Origin* origin, spv::Id type, const Instruction& by) {
  return origin->type == type ? origin : &Extend(origin, Origin::Step::kView, type, by);
}

// Stays at `composite` if it has no such part.
const Origin* PointerOrigins::StepInto(const Origin* composite, uint32_t member, spv::Id element,
                                       const Instruction& by) {
  const Instruction& type = module_.Def(composite->type);
  const bool is_member = type.opcode == spv::OpTypeStruct && member < type.operands.size();
  const bool is_element = IsArrayType(type.opcode) || type.opcode == spv::OpTypeMatrix ||
                          type.opcode == spv::OpTypeVector;
  if (!is_member && !is_element) return composite;
  Origin& part = Extend(composite, is_member ? Origin::Step::kMember : Origin::Step::kElement,
                        type.operand(is_member ? member : 0), by);
  part.index = is_member ? member : element;
  return &part;
}

Origin& PointerOrigins::Extend(const Origin* parent, Origin::Step step, spv::Id type,
                               const Instruction& by) {
  Origin& origin = origins_.emplace_back(*parent);
  origin.step = step;
  origin.parent = parent;
  origin.made_by = &by;
  origin.type = type;
  origin.index = 0;
  origin.depth = parent->depth + 1;
  origin.serial = static_cast<uint32_t>(origins_.size() - 1);
  return origin;
}

Origin& PointerOrigins::AddRoot(Origin::Step step, spv::Id type, const Instruction& root) {
  return origins_.emplace_back(
      Origin{.step = step,
             .made_by = &root,
             .type = type,
             .root = &root,
             .storage = StorageClassOf(module_.Def(root.type)).value_or(spv::StorageClassMax),
             .serial = static_cast<uint32_t>(origins_.size())});
}

}  // namespace glslang_ext::spirv
