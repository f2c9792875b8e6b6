#include "SPIRV/rewrite/heap_blocks.h"

#include <algorithm>
#include <set>

#include "SPIRV/analysis/uses.h"
#include "SPIRV/module/words.h"
#include "SPIRV/rewrite/split_structs.h"
#include "SPIRV/rewrite/untyped_uniforms.h"

namespace glslang_ext::spirv {
namespace {

using Words = std::vector<uint32_t>;

// The types that a module lays over memory, by the part that they play.
struct Roles {
  std::set<spv::Id> layouts;   // Over a heap, or over part of a heap's buffer.
  std::set<spv::Id> payloads;  // Over the whole of a heap's buffer.
  std::set<spv::Id> blocks;    // Where a Block, if they have one, has to stay.
  std::set<spv::Id> plain;     // Where they may not be given a Block.
};

// `place` is taken for a `type`, which is not the one it had.
void AddView(const Module& module, const Origin& place, spv::Id type, Roles& roles) {
  const Instruction& definition = module.Def(type);
  if (place.heap == HeapKind::kNone) {
    roles.blocks.insert(type);
  } else if (place.buffer_data != &place) {
    roles.layouts.insert(type);
  } else if (place.storage == spv::StorageClassUniform && EndsInRuntimeArray(module, definition)) {
    // The runtime-array rule exempts only storage buffers.
    roles.blocks.insert(type);
  } else {
    roles.payloads.insert(type);
  }
}

Roles FindRoles(const PointerOrigins& origins) {
  const Module& module = origins.module();
  Roles roles;
  for (const Origin& origin : origins.all()) {
    if (origin.step == Origin::Step::kView) AddView(module, *origin.parent, origin.type, roles);
    if (origin.step == Origin::Step::kBufferData) AddView(module, origin, origin.type, roles);
  }
  for (const Use& use : FindUses(origins)) {
    if (use.data_type != use.origin->type) AddView(module, *use.origin, use.data_type, roles);
  }
  for (const Instruction& it : module.instructions()) {
    if (IsVariable(it.opcode)) {
      const spv::Id type = InnermostElement(module, DataTypeOf(module, it)).result;
      roles.plain.insert(type);
      const uint32_t storage = it.operand(0);
      if (storage != spv::StorageClassFunction && storage != spv::StorageClassPrivate) {
        roles.blocks.insert(type);
      }
    } else if (StorageClassOf(it) == spv::StorageClassPhysicalStorageBuffer) {
      roles.blocks.insert(InnermostElement(module, PointeeOf(it)).result);
    } else if (it.opcode == spv::OpTypeStruct) {
      roles.plain.insert(it.operands.begin(), it.operands.end());
    } else if (IsArrayType(it.opcode)) {
      roles.plain.insert(it.operand(0));
    }
  }
  return roles;
}

// `types`, and the members and elements in them at any depth.
std::set<spv::Id> WithParts(const Module& module, std::set<spv::Id> types) {
  // A type's parts are defined before it.
  for (size_t i = module.globals().size(); i-- > 0;) {
    const Instruction& type = module.globals()[i];
    if (!types.contains(type.result)) continue;
    if (IsArrayType(type.opcode)) types.insert(type.operand(0));
    if (type.opcode == spv::OpTypeStruct) types.insert(type.operands.begin(), type.operands.end());
  }
  return types;
}

// If Block came through a group, the struct leaves its groups and takes the rest from them.
void RemoveBlock(const Module& module, spv::Id type, Editor& editor) {
  bool is_from_group = false;
  for (const AppliedDecoration& decoration : module.DecorationsOf(type)) {
    if (decoration.kind != spv::DecorationBlock) continue;
    if (decoration.source->operand(0) == type) {
      editor.Remove(*decoration.source);
    } else {
      is_from_group = true;
    }
  }
  if (!is_from_group) return;

  for (const Instruction& use : module.globals()) {
    if (use.opcode != spv::OpGroupDecorate) continue;
    std::vector<uint32_t>& operands = editor.Change(use).operands;
    operands.erase(std::remove(operands.begin() + 1, operands.end(), type), operands.end());
  }
  for (const AppliedDecoration& decoration : module.DecorationsOf(type)) {
    if (decoration.member == kNoMember && decoration.kind != spv::DecorationBlock &&
        decoration.source->operand(0) != type) {
      editor.Annotate(Redirect(decoration, type));
    }
  }
}

Result<Module> ReadForEditing(std::span<const uint32_t> words) {
  Result<Module> module = Module::Read(words);
  if (module && module->words()[kIdBoundWord] > INT32_MAX) {
    return Failure{"the module's id bound leaves no room for new ids"};
  }
  return module;
}

Result<Words> Finish(const PointerOrigins& origins, const std::set<spv::Id>& shared,
                     Editor& editor) {
  if (!origins.is_complete()) return Failure{"the module's pointers take too many paths to follow"};
  if (std::optional<Failure> failure = SplitStructs(origins, shared, editor)) return *failure;
  return editor.Write();
}

}  // namespace

Result<Words> RemoveHeapBlocks(std::span<const uint32_t> words) {
  const Result<Module> original = ReadForEditing(words);
  if (!original) return original.failure();
  const Result<Words> untyped = MakeHeapUniformsUntyped(*original);
  if (!untyped) return untyped.failure();
  const Result<Module> module = Module::Read(*untyped);
  if (!module) return module.failure();

  const PointerOrigins origins(*module);
  const Roles roles = FindRoles(origins);
  std::set<spv::Id> outermost = roles.layouts;
  outermost.insert(roles.payloads.begin(), roles.payloads.end());
  Editor editor(*module);
  std::set<spv::Id> shared;
  for (const spv::Id type : WithParts(*module, outermost)) {
    if (module->Def(type).opcode != spv::OpTypeStruct) continue;
    if (!module->Has(type, spv::DecorationBlock)) continue;
    if (!roles.blocks.contains(type)) {
      RemoveBlock(*module, type, editor);
    } else if (outermost.contains(type)) {
      shared.insert(type);
    }
  }
  return Finish(origins, shared, editor);
}

Result<Words> AddHeapBlocks(std::span<const uint32_t> words) {
  const Result<Module> module = ReadForEditing(words);
  if (!module) return module.failure();

  const PointerOrigins origins(*module);
  const Roles roles = FindRoles(origins);
  Editor editor(*module);
  std::set<spv::Id> shared;
  for (const Instruction& type : module->globals()) {
    const spv::Id id = type.result;
    if (type.opcode != spv::OpTypeStruct || IsBlock(*module, id)) continue;
    const bool is_unsized_layout = roles.layouts.contains(id) && EndsInRuntimeArray(*module, type);
    if (!roles.payloads.contains(id) && !is_unsized_layout) continue;
    if (roles.plain.contains(id)) {
      shared.insert(id);
    } else {
      editor.Annotate({spv::OpDecorate, 0, 0, {id, spv::DecorationBlock}});
    }
  }
  return Finish(origins, shared, editor);
}

}  // namespace glslang_ext::spirv
