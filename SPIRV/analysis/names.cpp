#include "SPIRV/analysis/names.h"

#include <algorithm>

namespace glslang_ext::spirv {
namespace {

const char* KindOf(const Instruction& definition) {
  const spv::Op opcode = definition.opcode;
  if (opcode == spv::OpTypeStruct) return "struct";
  if (IsArrayType(opcode)) return "array";
  if (IsVariable(opcode)) return "variable";
  if (IsDescriptorType(opcode)) return "descriptor";
  if (opcode >= spv::OpSpecConstantTrue && opcode <= spv::OpSpecConstantOp) return "constant";
  return DeclaresType(definition) ? "data" : "value";
}

}  // namespace

std::string Names::Of(spv::Id id) const {
  std::string name = module_.NameOf(id);
  const Instruction& definition = module_.Def(id);
  if (name.empty() && IsVariable(definition.opcode)) {
    const spv::Id block = InnermostElement(module_, DataTypeOf(module_, definition)).result;
    if (IsBlock(module_, block)) name = module_.NameOf(block);
  }
  if (name.empty() && definition.opcode == spv::OpTypeStruct) name = OfReferrer(id);
  if (!name.empty()) return name;
  return Unused(KindOf(definition) + ("_" + std::to_string(id)));
}

std::string Names::OfMember(spv::Id type, uint32_t member) const {
  std::string name = module_.NameOf(type, member);
  return name.empty() ? Unused("member_" + std::to_string(member)) : name;
}

std::string Names::OfHeapView(spv::Id type, spv::Id payload) const {
  if (IsArrayWrapper(type)) return module_.NameOf(type, 0);
  const bool borrows_name = module_.NameOf(type).empty() && !module_.NameOf(payload).empty() &&
                            InnermostElement(module_, type).opcode != spv::OpTypeStruct;
  return Of(borrows_name ? payload : type);
}

std::string Names::OfHeapMember(const std::string& path, spv::Id type, uint32_t member,
                                bool is_outermost) const {
  const Instruction& holder = module_.Def(type);
  const bool wraps_image = !is_outermost && holder.operands.size() == 1 &&
                           module_.Def(holder.operand(0)).opcode == spv::OpTypeImage &&
                           (module_.NameOf(type).empty() || module_.NameOf(type, 0).empty());
  if (wraps_image || (is_outermost && IsArrayWrapper(type))) return path;
  return path + "." + OfMember(type, member);
}

std::string Names::OfPlace(const Origin& origin) const {
  const std::vector<const Origin*> path = origin.Path();
  const auto data = std::find(path.begin(), path.end(), origin.buffer_data);
  spv::Id payload = 0;
  for (auto at = data; at != path.end() && !payload; ++at) payload = (*at)->type;

  std::string name = Of(origin.root->result);
  for (const Origin* step : path) {
    if (step->step == Origin::Step::kView && step->is_in_heap()) {
      name = OfHeapView(step->type, payload);
    } else if (step->step == Origin::Step::kElement) {
      const std::optional<uint32_t> index = module_.ConstantValue(step->index);
      name += "[" + (index ? std::to_string(*index) : "") + "]";
    } else if (step->step == Origin::Step::kMember) {
      const Origin& holder = *step->parent;
      name = step->is_in_heap()
                 ? OfHeapMember(name, holder.type, step->index, holder.step == Origin::Step::kView)
                 : name + "." + OfMember(holder.type, step->index);
    }
  }
  return name;
}

// A heap array `images` that has memory qualifiers is the one member of a struct, which we leave
// unnamed and glslang calls `images_heap`.
bool Names::IsArrayWrapper(spv::Id type) const {
  const Instruction& holder = module_.Def(type);
  if (holder.opcode != spv::OpTypeStruct || holder.operands.size() != 1) return false;
  const std::string name = module_.NameOf(type);
  const std::string member = module_.NameOf(type, 0);
  return IsArrayType(module_.Def(holder.operand(0)).opcode) && !member.empty() &&
         (name.empty() || name == member + "_heap");
}

std::string Names::OfReferrer(spv::Id type) const {
  if (!referrers_) {
    referrers_.emplace();
    for (const Instruction& holder : module_.globals()) {
      if (holder.opcode != spv::OpTypeStruct) continue;
      for (uint32_t i = 0; i < holder.operands.size(); ++i) {
        const Instruction& member = InnermostElement(module_, holder.operand(i));
        if (StorageClassOf(member) == spv::StorageClassPhysicalStorageBuffer)
          referrers_->try_emplace(PointeeOf(member), holder.result, i);
      }
    }
  }
  const auto found = referrers_->find(type);
  if (found == referrers_->end()) return "";
  const auto [holder, index] = found->second;
  const std::string outer = module_.NameOf(holder);
  const std::string member = module_.NameOf(holder, index);
  return outer.empty() || member.empty() ? "" : outer + '_' + member;
}

std::string Names::Unused(std::string name) const {
  if (taken_.empty()) {
    taken_.emplace();
    for (const Instruction& it : module_.globals()) {
      if (it.opcode == spv::OpName) taken_.insert(DecodeString(it.operands_from(1)));
      if (it.opcode == spv::OpMemberName) taken_.insert(DecodeString(it.operands_from(2)));
    }
  }
  while (taken_.contains(name)) name += '_';
  return name;
}

std::string Printable(std::string_view name) {
  constexpr char kDigits[] = "0123456789abcdef";
  std::string text;
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= ' ' && byte <= '~') {
      text += c;
    } else {
      text += {'\\', 'x', kDigits[byte >> 4], kDigits[byte & 15]};
    }
  }
  return text;
}

}  // namespace glslang_ext::spirv
