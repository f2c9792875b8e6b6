#pragma once

#include <array>
#include <deque>
#include <vector>

#include "SPIRV/ir/node.h"
#include "SPIRV/ir/value_table.h"
#include "glslang-ext/base/arena.h"
#include "glslang-ext/types/type_table.h"

namespace glslang_ext::spirv {

// Where a node comes from. With NonSemantic debug information, `line` and `column` are ids.
struct DebugPosition {
  Id source = 0;
  uint32_t line = 0;
  uint32_t column = 0;
  Id scope = 0;
  Id inlined_at = 0;
};

// A module that passes can change. It owns every node, and none is freed before it is.
class IrModule {
 public:
  explicit IrModule(Id id_bound) : definitions_(id_bound) {}

  // The node that stands for `id` now, after any replacements.
  Node& Def(Id id) {
    Node& node = *definitions_[id];
    return definitions_[node.id] == &node ? node : FollowReplacements(id);
  }
  // Null if it was replaced, or was in a block that nothing reaches.
  const Node* Original(Id id) const {
    const Node* node = definitions_[id];
    return node != nullptr && node->id == id ? node : nullptr;
  }
  Node& TypeOf(Id value) { return Def(Def(value).type); }
  // All uses of `node` become uses of `by`. The caller takes `node` out of its list.
  void Replace(const Node& node, Id by) { definitions_[node.id] = &Def(by); }
  // Brings the operands up to date, so that they can be compared.
  void Refresh(const Node& node) {
    node.ForEachId([this](Id& id) { id = Def(id).id; });
  }

  // A node with an id exactly if it has a `type`. It is in no list yet.
  Node& NewNode(spv::Op opcode, Id type, Words operands, uint32_t position = 0);
  // One that is like `original`, with a new id if that has one.
  Node& NewCopy(const Node& original);
  Node& NewJump(Label& target, Words arguments = {}, uint32_t position = 0);
  Node& NewPhi(Label& label, Id type, Marks marks);
  // Without regions.
  Node& NewConstruct(spv::Op opcode, Words operands, uint32_t position);
  // Adds an empty region, with an entry if its construct goes there by one.
  Region& AddRegion(Node& construct);
  // Makes `node` another instruction, with the same result.
  void Rewrite(Node& node, spv::Op opcode, Words operands);

  // A type, constant or other global, which is shared with every equal request.
  Id Intern(spv::Op opcode, Id type, Words operands = {});

  // The front end's name for a scalar, vector or matrix type that has arithmetic and at most four
  // components; null for any other.
  const Type* BasicType(Id type) const {
    return type < basic_types_.size() ? basic_types_[type] : nullptr;
  }
  TypeTable& front_end_types() { return front_end_types_; }
  // False for an 8- or 16-bit type that the module may only load, store and convert.
  bool CanCompute(const Type* type) const { return !type->Contains(storage_only); }

  // For the reader: these take a node as it is, with the id that it has.
  void Define(Node& node) { definitions_[node.id] = &node; }
  void AddGlobal(Node& node);

  Arena arena;
  uint32_t version = 0;
  uint32_t generator = 0;
  NodeList preamble;            // From the capabilities to the memory model.
  Node* entry_point = nullptr;  // Its operands end with its name.
  std::span<const Id> interface;
  NodeList modes_and_sources;
  NodeList names;
  NodeList processes;
  NodeList annotations;  // Those that are not marks.
  NodeList globals;
  std::deque<IrFunction> functions;
  std::vector<DebugPosition> positions = {{}};

  Id glsl_set = 0;           // The import of GLSL.std.450, if any.
  Id trinary_set = 0;        // That of SPV_AMD_shader_trinary_minmax.
  Id debug_set = 0;          // That of NonSemantic.Shader.DebugInfo.100.
  Id helper_invocation = 0;  // The built-in variable, which demotion changes.
  ScalarSet storage_only = kSmallScalars;
  bool has_coherent_memory = false;  // By a decoration, on whatever.
  bool gathers_at_implicit_level = false;

 private:
  Node& FollowReplacements(Id id);
  void GiveId(Node& node);
  void NoteBasicType(const Node& type);

  std::vector<Node*> definitions_;
  std::deque<Construct> constructs_;
  std::deque<Region> regions_;
  ValueTable interned_;
  TypeTable front_end_types_{arena};
  std::vector<const Type*> basic_types_;
};

}  // namespace glslang_ext::spirv
