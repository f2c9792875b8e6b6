#include "SPIRV/inspect/stage_interface.h"

#include <algorithm>
#include <set>

namespace glslang_ext::spirv {
namespace {

// A variable and a member of its block, or kNoMember for all of them.
using MemberSet = std::set<std::pair<spv::Id, uint32_t>>;

uint32_t OutermostMember(const Origin& origin) {
  uint32_t member = kNoMember;
  for (const Origin* at = &origin; at; at = at->parent) {
    if (at->step == Origin::Step::kMember) member = at->index;
  }
  return member;
}

MemberSet FindReachedMembers(const EntryPointContext& context) {
  MemberSet members;
  for (const Use& use : context.uses) {
    members.emplace(use.origin->root->result, OutermostMember(*use.origin));
  }
  for (const Origin& origin : context.origins.all()) {
    if (origin.step == Origin::Step::kMember) {
      members.emplace(origin.root->result, OutermostMember(origin));
    }
  }
  return members;
}

StageVariable Describe(const Module& module, std::string name, std::string type, spv::Id id,
                       uint32_t member) {
  const std::optional<uint32_t> built_in = module.Find(id, spv::DecorationBuiltIn, member);
  return {.name = std::move(name),
          .type = std::move(type),
          .location = module.Find(id, spv::DecorationLocation, member),
          .component = module.Find(id, spv::DecorationComponent, member),
          .index = module.Find(id, spv::DecorationIndex, member),
          .built_in = built_in ? Spell(ToEnum<spv::BuiltIn>(*built_in)) : "",
          .is_flat = module.Has(id, spv::DecorationFlat, member),
          .is_patch = module.Has(id, spv::DecorationPatch, member)};
}

// A block whose members are built-ins, or have their own locations, is listed member by member.
void AddVariable(EntryPointContext& context, const Instruction& variable, const MemberSet& reached,
                 std::vector<StageVariable>& list) {
  const Module& module = context.module;
  const spv::Id id = variable.result;
  const spv::Id type = DataTypeOf(module, variable);
  StageVariable whole =
      Describe(module, context.names.Of(id), context.types.Of(type)->name, id, kNoMember);
  const Instruction& block = InnermostElement(module, type);
  if (whole.location || !whole.built_in.empty() || block.opcode != spv::OpTypeStruct) {
    list.push_back(std::move(whole));
    return;
  }
  for (uint32_t i = 0; i < block.operands.size(); ++i) {
    if (!reached.contains({id, i}) && !reached.contains({id, kNoMember})) continue;
    list.push_back(Describe(module, whole.name + "." + context.names.OfMember(block.result, i),
                            context.types.Of(block.operands[i])->name, block.result, i));
    list.back().is_patch |= whole.is_patch;
    list.back().is_flat |= whole.is_flat;
  }
}

void SortByLocation(std::vector<StageVariable>& list) {
  std::stable_sort(list.begin(), list.end(), [](const StageVariable& a, const StageVariable& b) {
    return a.location.value_or(UINT32_MAX) < b.location.value_or(UINT32_MAX);
  });
}

}  // namespace

void AddStageInterface(EntryPointContext& context, EntryPoint& entry_point) {
  const Module& module = context.module;
  const MemberSet reached_members = FindReachedMembers(context);
  std::set<spv::Id> seen;
  for (const spv::Id id : context.declaration.interface) {
    const Instruction& variable = module.Def(id);
    const std::optional<spv::StorageClass> storage = StorageClassOf(module.Def(variable.type));
    if (!IsVariable(variable.opcode) || !storage || !seen.insert(id).second) continue;
    if (!context.reach.ids.contains(id)) {
      UnreachedVariable unreached{
          context.names.Of(id), Spell(*storage), module.Find(id, spv::DecorationDescriptorSet),
          module.Find(id, spv::DecorationBinding), module.Find(id, spv::DecorationLocation)};
      if (unreached.binding || unreached.location || storage == spv::StorageClassPushConstant) {
        entry_point.unreached.push_back(std::move(unreached));
      }
    } else if (storage == spv::StorageClassInput) {
      AddVariable(context, variable, reached_members, entry_point.inputs);
    } else if (storage == spv::StorageClassOutput) {
      AddVariable(context, variable, reached_members, entry_point.outputs);
    }
  }
  SortByLocation(entry_point.inputs);
  SortByLocation(entry_point.outputs);
}

}  // namespace glslang_ext::spirv
