#include <optional>

#include "SPIRV/ir/constants.h"
#include "SPIRV/ir/debug_nodes.h"
#include "SPIRV/ir/node_writer.h"
#include "glslang-ext/base/compiler.h"

namespace glslang_ext::spirv {
namespace {

// The jump that is all that a region does, or null.
Node* OnlyJump(const Region& region) {
  Node& first = region.nodes.front();
  return first.opcode == kOpJump ? &first : nullptr;
}

// Lays the tree out in as few basic blocks as SPIR-V allows. While a construct is written, each of
// its labels has the id of its block in `scratch`, and each jump that of the block it leaves.
class FunctionWriter {
 public:
  FunctionWriter(IrModule& module, NodeWriter& output) : module_(module), output_(output) {}

  void Write(IrFunction& function, Section& section) {
    output_.Write(section, *function.declaration);
    for (Node* parameter : function.parameters) output_.Write(section, *parameter);
    block_ = output_.NewId();
    output_.Write(section, spv::OpLabel, {block_});
    variables_ = &section;
    if (function.debug_definition != nullptr) {
      MoveTo(function.debug_definition->position);
      output_.Write(body_, *function.debug_definition);
    }
    WriteRegion(function.body);
    Put(spv::OpFunctionEnd, {});
    std::copy(body_.begin(), body_.end(), section.Extend(body_.size()));
  }

 private:
  struct Loop {
    Construct* construct;
    Loop* outer;
    Id continue_block = 0;
    size_t continue_word = 0;  // In the OpLoopMerge; 0 until that is written.
  };

  void Put(spv::Op opcode, Words operands) { output_.Write(body_, opcode, operands); }

  void BeginBlock(Id label) {
    Put(spv::OpLabel, {label});
    block_ = label;
    may_be_continue_target_ = false;
    written_position_ = 0;
  }

  void MoveTo(uint32_t position) {
    if (position != written_position_ && position != 0) WritePosition(position);
  }

  GLSLANG_EXT_NOINLINE void WritePosition(uint32_t position) {
    const DebugPosition before = module_.positions[std::exchange(written_position_, position)];
    const DebugPosition at = module_.positions[position];
    const bool is_new_line =
        at.source != 0 && (at.source != before.source || at.line != before.line);
    if (module_.debug_set == 0) {
      if (is_new_line) Put(spv::OpLine, {output_.IdOf(at.source), at.line, at.column});
      return;
    }
    const auto put = [&](DebugOp op, Words operands) {
      output_.Write(body_, module_.NewNode(spv::OpExtInst, module_.Intern(spv::OpTypeVoid, 0),
                                           DebugOperands(module_, op, operands)));
    };
    if (at.scope != before.scope || at.inlined_at != before.inlined_at) {
      WordList scope = {at.scope};
      if (at.inlined_at != 0) scope.push_back(at.inlined_at);
      put(DebugOp::kScope, scope);
    }
    if (is_new_line) put(DebugOp::kLine, {at.source, at.line, at.line, at.column, at.column});
  }

  // A loop's header holds the start of its body, up to the first branch.
  bool IsInHeader() const { return loop_ != nullptr && loop_->continue_word == 0; }

  void PutBranch(spv::Op opcode, Words operands) {
    if (IsInHeader()) {
      const Construct& loop = *loop_->construct;
      loop_->continue_word = body_.size() + 2;
      WordList merge = {loop.merge.scratch, 0};
      merge.Append(loop.hints.empty() ? Words{spv::LoopControlMaskNone} : Words(loop.hints));
      Put(spv::OpLoopMerge, merge);
    }
    Put(opcode, operands);
  }

  void BranchToNewBlock() {
    const Id next = output_.NewId();
    PutBranch(spv::OpBranch, {next});
    BeginBlock(next);
  }

  // Gives the block that the jump goes to from the current one.
  Id Take(Node& jump) {
    jump.scratch = block_;
    jump.target->jumps.push_back(&jump);
    return jump.target->scratch;
  }

  bool IsBackEdge(const Node& node) const {
    return loop_ != nullptr && node.JumpsTo(loop_->construct->regions[0]->label);
  }

  // Without a continuing region, the last block of the body is the continue target if it can be.
  void PrepareBackEdge() {
    if (loop_->continue_block != 0) return;
    if (!may_be_continue_target_) BranchToNewBlock();
    loop_->continue_block = block_;
  }

  void WriteRegion(const Region& region) {
    for (Node& node : region.nodes) {
      if (node.opcode == spv::OpVariable) {
        output_.Write(*variables_, node);
      } else if (node.opcode == kOpIf) {
        if (WriteIf(node, region)) return;
      } else if (node.opcode == kOpSwitch) {
        WriteSwitch(node);
      } else if (node.opcode == kOpLoop) {
        WriteLoop(node);
      } else if (node.opcode == kOpJump) {
        WriteJump(node, region);
      } else if (node.opcode != spv::OpNop) {
        if (node.next == nullptr && IsInHeader()) BranchToNewBlock();
        MoveTo(node.position);
        output_.Write(body_, node);
      }
    }
  }

  GLSLANG_EXT_NOINLINE void WriteJump(Node& jump, const Region& region) {
    if (IsBackEdge(jump)) PrepareBackEdge();
    const auto& regions = jump.target->owner->construct->regions;
    // A continuing region must have a back edge, even one that is never taken.
    if (jump.target->owner->opcode == kOpLoop && &region == regions[regions.size() - 1] &&
        &region != regions[0] && !IsBackEdge(jump)) {
      return PutBranch(spv::OpBranchConditional, {output_.IdOf(BoolConstant(module_, false)),
                                                  regions[0]->label.scratch, Take(jump)});
    }
    PutBranch(spv::OpBranch, {Take(jump)});
  }

  void Open(Construct& construct) {
    construct.merge.jumps.clear();
    construct.merge.scratch = output_.NewId();
    for (Region* region : construct.regions) {
      region->label.jumps.clear();
      region->label.scratch = 0;
    }
  }

  Id BlockOf(Label& label) {
    if (label.scratch == 0) label.scratch = output_.NewId();
    return label.scratch;
  }

  // All the jumps to it must have been written.
  GLSLANG_EXT_NOINLINE void BeginLabel(Label& label) {
    BeginBlock(label.scratch);
    for (size_t i = 0; i < label.phis.size(); ++i) {
      Node& phi = *label.phis[i];
      WordList operands = {output_.IdOf(phi.type), 0};
      bool is_needed = false;
      for (const Node* jump : label.jumps) {
        operands.Append({output_.IdOf(jump->operands[i]), jump->scratch});
        is_needed |= operands[operands.size() - 2] != operands[2];
      }
      if (is_needed) {
        operands[1] = output_.IdOf(phi);
        Put(spv::OpPhi, operands);
        output_.WriteMarks(phi);
      } else {  // A value that every jump brings dominates the label.
        phi.copy = label.jumps.empty() ? output_.IdOf(Undefined(module_, phi.type)) : operands[2];
      }
    }
  }

  void PutSelectionMerge(const Node& node) {
    if (IsInHeader()) BranchToNewBlock();
    MoveTo(node.position);
    const Construct& construct = *node.construct;
    Put(spv::OpSelectionMerge,
        {construct.merge.scratch, construct.hints.empty() ? 0 : construct.hints[0]});
  }

  // The arm of `if (c) break;` or `if (c) continue;` that leaves.
  static std::optional<size_t> BareExitArm(const Construct& construct) {
    const std::array jumps = {OnlyJump(*construct.regions[0]), OnlyJump(*construct.regions[1])};
    if (jumps[0] == nullptr || jumps[1] == nullptr ||
        jumps[0]->JumpsTo(construct.merge) == jumps[1]->JumpsTo(construct.merge)) {
      return std::nullopt;
    }
    return jumps[0]->JumpsTo(construct.merge) ? 1 : 0;
  }

  // A loop's own tests need no merge. Gives whether the back edge after this one went with it.
  GLSLANG_EXT_NOINLINE bool WriteLoopTest(Node& node, size_t exit_arm) {
    Construct& construct = *node.construct;
    const bool is_last = IsBackEdge(*node.next) && construct.merge.phis.empty();
    if (is_last) PrepareBackEdge();
    MoveTo(node.position);
    std::array<Id, 2> targets{};
    targets[exit_arm] = Take(construct.regions[exit_arm]->terminator());
    targets[1 - exit_arm] =
        Take(is_last ? *node.next : construct.regions[1 - exit_arm]->terminator());
    PutBranch(spv::OpBranchConditional, {output_.IdOf(node.operands[0]), targets[0], targets[1]});
    if (is_last) return true;
    BeginLabel(construct.merge);
    may_be_continue_target_ = true;
    return false;
  }

  // Gives whether that ended the region.
  bool WriteIf(Node& node, const Region& region) {
    Construct& construct = *node.construct;
    Open(construct);
    const std::optional<size_t> exit_arm = BareExitArm(construct);
    const Node* owner = region.label.owner;
    if (exit_arm && owner != nullptr && owner->opcode == kOpLoop)
      return WriteLoopTest(node, *exit_arm);
    BeginIf(node, exit_arm.has_value());
    for (Region* arm : construct.regions) {
      if (arm->label.scratch == 0) continue;
      BeginBlock(arm->label.scratch);
      WriteRegion(*arm);
    }
    BeginLabel(construct.merge);
    return false;
  }

  // An arm that only jumps needs no block, but two edges from one block must not meet.
  GLSLANG_EXT_NOINLINE void BeginIf(const Node& node, bool is_bare_exit) {
    PutSelectionMerge(node);
    Construct& construct = *node.construct;
    WordList operands = {output_.IdOf(node.operands[0])};
    for (Region* arm : construct.regions) {
      Node* jump = OnlyJump(*arm);
      const bool is_direct = is_bare_exit || (jump != nullptr && jump->JumpsTo(construct.merge) &&
                                              construct.merge.jumps.empty());
      operands.push_back(is_direct ? Take(*jump) : BlockOf(arm->label));
    }
    Put(spv::OpBranchConditional, operands);
  }

  void WriteSwitch(Node& node) {
    Construct& construct = *node.construct;
    Open(construct);
    BeginSwitch(node);
    for (Region* region : construct.regions) {
      if (region->label.scratch == 0) continue;
      BeginLabel(region->label);
      WriteRegion(*region);
    }
    BeginLabel(construct.merge);
  }

  GLSLANG_EXT_NOINLINE void BeginSwitch(const Node& node) {
    PutSelectionMerge(node);
    Construct& construct = *node.construct;
    std::vector<Id> targets;
    const Region* before = nullptr;
    for (Region* region : construct.regions) {
      Node* jump = OnlyJump(*region);
      const bool is_direct = jump != nullptr && jump->JumpsTo(construct.merge) &&
                             construct.merge.jumps.empty() && region->label.phis.empty() &&
                             targets.size() == construct.default_region &&
                             (before == nullptr || !before->terminator().JumpsTo(region->label));
      if (!is_direct) BlockOf(region->label);
      targets.push_back(Take(is_direct ? *jump : *region->entry));
      before = region;
    }
    WordList operands = {output_.IdOf(node.operands[0]), targets[construct.default_region]};
    const bool is_wide = module_.TypeOf(node.operands[0]).operands[0] == 64;
    for (const SwitchCase& it : construct.cases) {
      operands.push_back(it.value);
      if (is_wide) operands.push_back(it.value >> 32);
      operands.push_back(targets[it.region]);
    }
    Put(spv::OpSwitch, operands);
  }

  void WriteLoop(Node& node) {
    Construct& construct = *node.construct;
    Open(construct);
    Region& body = *construct.regions[0];
    Region* continuing = construct.regions.size() > 1 ? construct.regions[1] : nullptr;
    BlockOf(body.label);
    PutBranch(spv::OpBranch, {Take(*body.entry)});
    Loop loop{&construct, loop_, continuing != nullptr ? BlockOf(continuing->label) : 0};
    loop_ = &loop;
    const size_t first_phi = BeginHeader(body);
    WriteRegion(body);
    if (continuing != nullptr) {
      BeginLabel(continuing->label);
      WriteRegion(*continuing);
    }
    CompleteHeader(body, first_phi);
    loop_ = loop.outer;
    BeginLabel(construct.merge);
  }

  // Leaves room for the back edge in each phi, and gives the place of the first.
  GLSLANG_EXT_NOINLINE size_t BeginHeader(const Region& body) {
    BeginBlock(body.label.scratch);
    may_be_continue_target_ = true;
    const size_t first_phi = body_.size();
    for (size_t i = 0; i < body.label.phis.size(); ++i) {
      Node& phi = *body.label.phis[i];
      Put(spv::OpPhi, {output_.IdOf(phi.type), output_.IdOf(phi),
                       output_.IdOf(body.entry->operands[i]), body.entry->scratch, 0, 0});
      output_.WriteMarks(phi);
    }
    return first_phi;
  }

  GLSLANG_EXT_NOINLINE void CompleteHeader(const Region& body, size_t first_phi) {
    if (loop_->continue_block == 0) {  // Nothing reaches it, but a loop must have one.
      BeginBlock(loop_->continue_block = output_.NewId());
      Put(spv::OpBranch, {body.label.scratch});
    }
    body_[loop_->continue_word] = loop_->continue_block;
    // Without a back edge of its own, the loop brings its first values round again.
    const Node& back_edge = *body.label.jumps[body.label.jumps.size() - 1];
    constexpr size_t kPhiWords = 7;
    for (size_t i = 0; i < body.label.phis.size(); ++i) {
      body_[first_phi + i * kPhiWords + 5] = output_.IdOf(back_edge.operands[i]);
      body_[first_phi + i * kPhiWords + 6] = block_;
    }
  }

  IrModule& module_;
  NodeWriter& output_;
  Section* variables_ = nullptr;
  Section body_;
  Id block_ = 0;
  bool may_be_continue_target_ = false;
  uint32_t written_position_ = 0;
  Loop* loop_ = nullptr;  // The innermost.
};

}  // namespace

void WriteFunction(IrModule& module, IrFunction& function, NodeWriter& output, Section& section) {
  FunctionWriter(module, output).Write(function, section);
}

}  // namespace glslang_ext::spirv
