#pragma once

#include <cstdint>
#include <deque>
#include <memory_resource>
#include <span>
#include <unordered_map>
#include <vector>

#include "SPIRV/analysis/type_facts.h"
#include "SPIRV/module/module.h"
#include "glslang-ext/base/small_vector.h"

namespace glslang_ext::spirv {

enum class HeapKind : uint8_t { kNone, kResource, kSampler };

// A place that a pointer may point at, or that a handle was loaded from: the last step of a path
// that starts at a variable.
struct Origin {
  enum class Step : uint8_t {
    kVariable,
    kUnknown,     // A pointer from nowhere, such as the parameter of a function that nothing calls.
    kView,        // The parent's address, read as another type through an untyped pointer.
    kMember,      // Member number `index` of the parent.
    kElement,     // The element of the parent that the id `index` selects, or any if that is 0.
    kBufferData,  // The data behind the parent, a buffer descriptor.
  };

  Step step;
  const Origin* parent;
  const Instruction* made_by;
  spv::Id type;  // Of what lies there; 0 if nothing has said.
  uint32_t index;

  // Facts of the whole path.
  const Instruction* root;    // The variable, or the instruction that made an unknown pointer.
  HeapKind heap;              // The heap that `root` is.
  const Origin* buffer_data;  // The kBufferData step, if the path has one.
  spv::StorageClass storage;
  uint32_t depth;
  uint32_t serial;  // Its place in PointerOrigins::all().

  // Whether this lies in a heap itself, and not in a buffer that a heap describes.
  bool is_in_heap() const { return heap != HeapKind::kNone && !buffer_data; }
  // The steps from the root to here.
  std::vector<const Origin*> Path() const;
};

// Where each logical pointer and each handle may come from. Follows access chains, copies,
// selects, phis, calls, returns and local variables, without regard to the order of execution or
// to which call is running. Pointers to plain data in function variables are left out.
class PointerOrigins {
 public:
  // Sees only what happens in `functions`, which must include all that they call.
  PointerOrigins(const Module& module, std::vector<const FunctionDefinition*> functions);
  explicit PointerOrigins(const Module& module);
  PointerOrigins(const PointerOrigins&) = delete;

  // A sampled image has the origins of both its image and its sampler. Null has none.
  std::span<const Origin* const> Of(spv::Id value) const;

  // Parents come before their children.
  const std::deque<Origin>& all() const { return origins_; }
  // False if there were too many paths, so that some pointers have only the start of theirs.
  bool is_complete() const { return is_complete_ && !has_given_up(); }
  // True if too many pointers had too many origins each, so that none is given any.
  bool has_given_up() const { return steps_left_ < 0; }

  const Module& module() const { return module_; }
  const TypeContents& types() const { return types_; }
  std::span<const FunctionDefinition* const> functions() const { return functions_; }

 private:
  // A value, or the contents of a local variable.
  struct Node {
    SmallVector<const Origin*, 1> origins;     // Sorted by serial.
    SmallVector<Node*, 1> copies;              // Nodes that have all of this one's origins.
    SmallVector<const Instruction*, 1> users;  // Instructions that Apply must see them with.
  };

  bool IsFollowed(spv::Id type) const;
  void AddVariable(const Instruction& variable);
  void AddInstruction(const FunctionDefinition& function, const Instruction& instruction);
  void AddUser(spv::Id operand, const Instruction& user) {
    values_[operand].users.push_back(&user);
  }
  void AddUnknown(const Instruction& instruction);
  void Connect(Node& from, Node& to);
  void Reach(Node& node, const Origin* origin);
  void ChargeForUses();

  void Apply(const Instruction& user, const Origin* origin);
  void ReadInto(Node& target, const Origin* place, spv::Id type, const Instruction& reader);
  const Origin* FollowChain(const Instruction& chain, const Origin* base);
  const Origin* FollowExtract(const Instruction& extract, const Origin* composite);
  const Origin* FollowBufferPointer(const Instruction& pointer, const Origin* descriptor);
  bool MayExtend(const Origin* origin, const Instruction& by);
  const Origin* ViewAs(const Origin* origin, spv::Id type, const Instruction& by);
  const Origin* StepInto(const Origin* composite, uint32_t member, spv::Id element,
                         const Instruction& by);
  Origin& Extend(const Origin* parent, Origin::Step step, spv::Id type, const Instruction& by);
  Origin& AddRoot(Origin::Step step, spv::Id type, const Instruction& root);

  const Module& module_;
  const TypeContents types_;
  const std::vector<const FunctionDefinition*> functions_;
  std::deque<Origin> origins_;
  std::pmr::monotonic_buffer_resource memory_;
  // A function's own id stands for what it returns.
  std::pmr::unordered_map<spv::Id, Node> values_{&memory_};
  std::pmr::unordered_map<spv::Id, Node> contents_{&memory_};
  std::deque<std::pair<Node*, const Origin*>> pending_;
  bool is_complete_ = true;
  int64_t steps_left_;
  size_t most_origins_ = 0;  // Of one node.
};

}  // namespace glslang_ext::spirv
