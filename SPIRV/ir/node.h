#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "SPIRV/ir/grammar.h"
#include "SPIRV/ir/marks.h"
#include "SPIRV/module/builder.h"

// A function in SSA form, as a tree of SPIR-V's structured constructs. These rules hold between
// passes, and Verify checks them:
// - A region ends in its one terminator: a jump, a return, or the end of the invocation.
// - A value is seen by the rest of its region, at any depth. It leaves a construct only as the
//   argument of a jump, which a phi of the label receives.
// - A jump goes where SPIR-V allows: to the merge of the innermost loop or switch, to that loop's
//   continuing region or, from the end of a construct's own region, to any label of that construct.
namespace glslang_ext::spirv {

struct Construct;
struct IrFunction;
struct Label;
struct Region;

// The opcodes that have a meaning of their own here.
constexpr spv::Op kOpIf = spv::OpBranchConditional;  // A condition; the regions for true and false.
constexpr spv::Op kOpSwitch = spv::OpSwitch;         // A selector; a region for each run of cases.
constexpr spv::Op kOpLoop = spv::OpLoopMerge;        // The body, and perhaps a continuing region.
constexpr spv::Op kOpJump = spv::OpBranch;           // An argument for each phi of its target.

// An instruction.
struct Node {
  bool IsConstruct() const { return opcode == kOpIf || opcode == kOpSwitch || opcode == kOpLoop; }
  bool JumpsTo(const Label& label) const { return opcode == kOpJump && target == &label; }

  // Calls `visit` with a reference to each operand that is an id.
  template <typename Visit>
  void ForEachId(Visit visit) const {
    for (size_t i = 0; i < operands.size(); ++i) {
      if (ids.Has(i)) visit(operands[i]);
    }
  }

  spv::Op opcode = spv::OpNop;
  Marks marks = 0;
  IdMask ids;
  Id type = 0;
  Id id = 0;
  uint32_t position = 0;  // In IrModule::positions.
  bool is_global = false;
  bool is_live = true;           // Only dead code is not, and only while it is being removed.
  std::span<uint32_t> operands;  // What follows the result. An id may be stale: see IrModule::Def.
  Node* next = nullptr;
  union {
    Construct* construct = nullptr;
    Label* target;         // Of a jump; for a phi, the label that it belongs to.
    IrFunction* function;  // Of an OpFunction.
  };

  // These belong to whichever pass is running, which sets them before it reads them.
  Region* region = nullptr;
  uint32_t scratch = 0;
  Id copy = 0;  // 0 unless the node is being copied or written.
};

class NodeList {
 public:
  struct Iterator {
    Node& operator*() const { return *node; }
    void operator++() { node = node->next; }
    bool operator==(const Iterator&) const = default;

    Node* node;
  };

  Iterator begin() const { return {first_}; }
  Iterator end() const { return {nullptr}; }
  bool empty() const { return first_ == nullptr; }
  Node& front() const { return *first_; }
  Node& back() const { return *last_; }

  void PushBack(Node& node) {
    (empty() ? first_ : last_->next) = &node;
    last_ = &node;
    node.next = nullptr;
  }
  void PushFront(Node& node) {
    if (empty()) last_ = &node;
    node.next = std::exchange(first_, &node);
  }
  // Null if there is none.
  Node* PopFront() { return empty() ? nullptr : std::exchange(first_, first_->next); }
  // The last node turns into an OpNop, as there is no way back to the one before it.
  void EraseBack() { *last_ = {}; }
  void Append(NodeList other) {
    if (other.empty()) return;
    (empty() ? first_ : last_->next) = other.first_;
    last_ = other.last_;
  }
  void Prepend(NodeList other) {
    other.Append(*this);
    *this = other;
  }
  NodeList Take() { return std::exchange(*this, {}); }
  // Removes and gives what follows `node`.
  NodeList TakeAfter(Node& node) {
    NodeList rest;
    rest.first_ = std::exchange(node.next, nullptr);
    rest.last_ = std::exchange(last_, &node);
    return rest;
  }

 private:
  Node* first_ = nullptr;
  Node* last_ = nullptr;
};

// A place where control flow meets.
struct Label {
  // Removes each phi that `is_removed(phi, index)` picks, with its arguments. Needs `jumps`.
  template <typename Predicate>
  void RemovePhis(Predicate is_removed) {
    size_t kept = 0;
    for (size_t i = 0; i < phis.size(); ++i) {
      if (is_removed(*phis[i], i)) continue;
      for (Node* jump : jumps) jump->operands[kept] = jump->operands[i];
      phis[kept++] = phis[i];
    }
    while (phis.size() > kept) phis.pop_back();
    for (Node* jump : jumps) jump->operands = jump->operands.first(kept);
  }

  Node* owner = nullptr;  // The construct; null at the start of a function.
  SmallVector<Node*, 2> phis;

  // These belong to whichever pass is running.
  SmallVector<Node*, 2> jumps;
  uint32_t scratch = 0;
  Label* copy = nullptr;
};

struct Region {
  Node& terminator() const { return nodes.back(); }

  Label label;
  // The jump by which a loop enters its body, or a switch a case. It is in no list.
  Node* entry = nullptr;
  NodeList nodes;
};

struct SwitchCase {
  uint64_t value;
  uint32_t region;
};

// A switch with one region, or a loop whose last region does not jump back, runs once. It is there
// to be left early.
struct Construct {
  // Leaves only the entries in the `jumps` of each label, for a pass that will add the others.
  void ResetJumps() {
    merge.jumps.clear();
    for (Region* region : regions) {
      region->label.jumps.clear();
      if (region->entry != nullptr) region->label.jumps.push_back(region->entry);
    }
  }

  SmallVector<Region*, 2> regions;
  Label merge;
  std::span<const uint32_t> hints;  // The selection or loop control, with its operands.
  std::span<const SwitchCase> cases;
  uint32_t default_region = 0;
};

inline bool HasHint(const Construct& construct, uint32_t mask) {
  return !construct.hints.empty() && (construct.hints[0] & mask) != 0;
}

struct IrFunction {
  uint32_t index = 0;  // In IrModule::functions.
  Node* declaration = nullptr;
  SmallVector<Node*, 4> parameters;
  Node* debug_definition = nullptr;  // Apart from the body, which may be moved or copied.
  Region body;
  // The Private variables that no other function names. Only an entry point has any.
  std::vector<Node*> private_variables;
};

// Calls `visit` with each node in the lists of `region`, at any depth, in the order of the source.
template <typename Visit>
void ForEachNode(const Region& region, const Visit& visit) {
  for (Node& node : region.nodes) {
    visit(node);
    if (!node.IsConstruct()) continue;
    for (const Region* inner : node.construct->regions) ForEachNode(*inner, visit);
  }
}

}  // namespace glslang_ext::spirv
