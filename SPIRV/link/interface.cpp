#include "SPIRV/link/interface.h"

#include <algorithm>
#include <set>

#include "SPIRV/inspect/bound_resources.h"
#include "SPIRV/inspect/context.h"

namespace glslang_ext::spirv {
namespace {

using Kind = DataType::Kind;

std::string SpellByParts(const DataType& type) {
  if (type.is_array()) {
    std::string brackets;
    for (const DataType* it = &type; it->is_array(); it = it->element.get())
      brackets += '[' + std::to_string(it->length) + ']';
    return SpellByParts(type.innermost()) + brackets;
  }
  if (type.kind != Kind::kStruct) return type.name;
  std::string text = "{";
  for (const DataMember& member : type.members)
    text += (text.size() > 1 ? ", " : "") + SpellByParts(*member.type);
  return text + '}';
}

// Vulkan, "Location and Component Assignment".
uint64_t CountLocations(const DataType& type) {
  uint64_t count = type.kind == Kind::kVector && type.size > 16 ? 2 : 1;
  if (type.is_array() || type.kind == Kind::kMatrix) {
    count = type.length * CountLocations(*type.element);
  } else if (type.kind == Kind::kStruct) {
    count = 0;
    for (const DataMember& member : type.members) count += CountLocations(*member.type);
  }
  return std::min<uint64_t>(count, UINT32_MAX);
}

uint32_t OutermostMemberOf(const Origin& origin) {
  uint32_t member = kNoMember;
  for (const Origin* at = &origin; at != nullptr; at = at->parent) {
    if (at->step == Origin::Step::kMember) member = at->index;
  }
  return member;
}

class VaryingReader {
 public:
  VaryingReader(EntryPointContext& context, Stage stage)
      : context_(context), module_(context.module), stage_(stage) {
    for (const Use& use : context.uses)
      used_.emplace(use.origin->root->result, OutermostMemberOf(*use.origin));
    // `interpolateAtCentroid` and its like read a member without a load.
    for (const Origin& origin : context.origins.all()) {
      if (origin.storage == spv::StorageClassInput && origin.step == Origin::Step::kMember)
        used_.emplace(origin.root->result, OutermostMemberOf(origin));
    }
  }

  void Add(const Instruction& variable, bool is_input, std::vector<Varying>& list) {
    const spv::Id id = variable.result;
    const DataType* type = context_.types.Of(DataTypeOf(module_, variable)).get();
    if (context_.types.has_too_many_members()) return;
    const auto is_marked = [&](spv::Decoration decoration) {
      return module_.Has(id, decoration) || module_.Has(type->innermost().id, decoration, 0);
    };
    Varying varying{.is_patch = is_marked(spv::DecorationPatch),
                    .is_per_primitive = is_marked(spv::DecorationPerPrimitiveEXT),
                    .name = module_.NameOf(id)};
    if (!is_marked(spv::DecorationLocation)) return;
    const bool is_arrayed = (HasArrayedInterface(is_input) && !varying.is_patch) ||
                            is_marked(spv::DecorationPerVertexKHR);
    if (is_arrayed && type->is_array()) type = type->element.get();
    varying.location = module_.Find(id, spv::DecorationLocation).value_or(0);
    if (type->kind == Kind::kStruct) return AddMembers(id, *type, varying, list);
    varying.component = module_.Find(id, spv::DecorationComponent).value_or(0);
    varying.is_used = context_.reach.ids.contains(id);
    list.push_back(WithType(std::move(varying), *type));
  }

 private:
  bool HasArrayedInterface(bool is_input) const {
    if (stage_ == Stage::kTessControl) return true;
    return is_input ? stage_ == Stage::kTessEvaluation || stage_ == Stage::kGeometry
                    : stage_ == Stage::kMesh;
  }

  static Varying WithType(Varying varying, const DataType& type) {
    varying.type = SpellByParts(type);
    varying.location_count = CountLocations(type);
    if (type.kind == Kind::kVector) {
      varying.vector_size = type.length;
      varying.scalar = type.element->name;
    }
    return varying;
  }

  void AddMembers(spv::Id variable, const DataType& type, const Varying& whole,
                  std::vector<Varying>& list) const {
    uint32_t location = whole.location;
    for (uint32_t i = 0; i < type.members.size(); ++i) {
      Varying member = WithType(whole, *type.members[i].type);
      member.location = module_.Find(type.id, spv::DecorationLocation, i).value_or(location);
      member.component = module_.Find(type.id, spv::DecorationComponent, i).value_or(0);
      member.is_per_primitive |= module_.Has(type.id, spv::DecorationPerPrimitiveEXT, i);
      member.is_used = used_.contains({variable, i}) || used_.contains({variable, kNoMember});
      member.member_count = type.members.size();
      member.member = i;
      member.name += (whole.name.empty() ? "" : ".") + module_.NameOf(type.id, i);
      location = member.location + member.location_count;
      list.push_back(std::move(member));
    }
  }

  EntryPointContext& context_;
  const Module& module_;
  const Stage stage_;
  std::set<std::pair<spv::Id, uint32_t>> used_;  // A variable, and its member or kNoMember.
};

uint32_t CountDescriptors(const Resource& resource, const Formulas& formulas) {
  uint64_t count = 1;
  for (const ArrayDimension& dimension : resource.dimensions) {
    count *= dimension.length ? formulas.EvaluateByDefault(*dimension.length).value_or(0) : 0;
    count = std::min<uint64_t>(count, UINT32_MAX);
  }
  return static_cast<uint32_t>(count);
}

PushRange RangeOf(const Resource& block) {
  uint64_t first = block.data->size_no_padding;
  for (const DataMember& member : block.data->members)
    first = std::min<uint64_t>(first, member.offset);
  const uint64_t base = block.member_offset.value_or(0);
  return {block.bank.value_or(0), (base + first) / 4 * 4,
          (base + block.data->size_no_padding + 3) / 4 * 4};
}

}  // namespace

Result<StageInterface> ReadStageInterface(std::span<const uint32_t> words, Stage stage) {
  const Result<Module> module = Module::Read(words);
  if (!module) return module.failure();
  if (module->entry_points().empty()) return Failure{"the module has no entry point"};
  Reflection reflection;
  const Names names(*module);
  ListingBudget budget(reflection.formulas);
  EntryPointContext context(*module, module->entry_points().front(), names, reflection, budget);

  StageInterface interface { .stage = stage };
  VaryingReader reader(context, stage);
  for (const spv::Id id : context.declaration.interface) {
    const Instruction& variable = module->Def(id);
    const std::optional<spv::StorageClass> storage = StorageClassOf(module->Def(variable.type));
    if (storage == spv::StorageClassInput) reader.Add(variable, true, interface.inputs);
    if (storage == spv::StorageClassOutput) reader.Add(variable, false, interface.outputs);
  }
  if (context.types.has_too_many_members()) return Failure{"a struct has too many members to list"};

  EntryPoint entry_point;
  AddBoundResources(context, entry_point);
  for (const Resource& resource : entry_point.resources) {
    if (!resource.binding) continue;
    interface.descriptors.push_back({resource.set.value_or(0), *resource.binding, resource.kind,
                                     resource.name,
                                     CountDescriptors(resource, reflection.formulas)});
  }
  for (const Resource& block : entry_point.push_constants) {
    if (block.data && !block.data->members.empty()) interface.push_ranges.push_back(RangeOf(block));
  }
  return interface;
}

}  // namespace glslang_ext::spirv
