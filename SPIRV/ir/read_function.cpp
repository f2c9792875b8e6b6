#include "SPIRV/ir/read_function.h"

#include "SPIRV/ir/constants.h"
#include "SPIRV/ir/debug_nodes.h"
#include "glslang-ext/base/compiler.h"

namespace glslang_ext::spirv {
namespace {

class FunctionReader {
 public:
  FunctionReader(IrModule& module, std::span<const Marks> marks)
      : module_(module), marks_(marks), block_numbers_(marks.size()) {}

  // Gives what follows the function.
  RawInstruction Read(RawInstruction at) {
    IrFunction& function = module_.functions.emplace_back();
    function.index = module_.functions.size() - 1;
    function.declaration = &ReadNode(module_, at, marks_);
    function.declaration->function = &function;
    function.declaration->is_global = true;
    for (at = at.next(); at.opcode() == spv::OpFunctionParameter; at = at.next())
      function.parameters.push_back(&ReadNode(module_, at, marks_));
    const RawInstruction end = FindBlocks(at);
    position_ = 0;
    ReadFrom(at.operands()[0], function.body);
    return end.next();
  }

 private:
  struct Block {
    RawInstruction first;  // After the label.
    RawInstruction loop_merge;
    Label* label = nullptr;  // Set if a branch to it is a jump, and not just the next step.
    uint32_t case_region = 0;
  };

  RawInstruction FindBlocks(RawInstruction at) {
    blocks_.clear();
    for (; at.opcode() != spv::OpFunctionEnd; at = at.next()) {
      if (at.opcode() == spv::OpLoopMerge) blocks_.back().loop_merge = at;
      if (at.opcode() != spv::OpLabel) continue;
      block_numbers_[at.operands()[0]] = blocks_.size();
      blocks_.push_back({at.next()});
    }
    return at;
  }

  Block& BlockOf(Id id) { return blocks_[block_numbers_[id]]; }

  void ReadFrom(Id block, Region& region) {
    while (block != 0)
      block = BlockOf(block).loop_merge.words != nullptr ? ReadLoop(block, region)
                                                         : ReadBlock(block, region);
  }

  // These give the block in which the region goes on, or 0 if it has ended.
  Id ReadBlock(Id block, Region& region) {
    const RawInstruction at = ReadPlainInstructions(BlockOf(block).first, region);
    const std::span operands = at.operands();
    switch (at.opcode()) {
      case spv::OpBranch: return Branch(block, operands[0], region);
      case spv::OpBranchConditional: return ReadLoopTest(block, operands, region);
      case spv::OpSelectionMerge:
        if (at.next().opcode() == spv::OpSwitch) {
          ReadSwitch(block, operands, at.next().operands(), region);
        } else {
          ReadIf(block, operands, at.next().operands(), region);
        }
        return operands[0];
      default: Add(at, region); return 0;
    }
  }

  Id Branch(Id from, Id to, Region& region) {
    const Block& block = BlockOf(to);
    if (block.label == nullptr) return to;
    WordList arguments;
    for (RawInstruction phi = block.first; phi.opcode() == spv::OpPhi; phi = phi.next()) {
      const std::span incoming = phi.operands().subspan(2);
      for (size_t i = 0; i < incoming.size(); i += 2) {
        if (incoming[i + 1] == from) arguments.push_back(incoming[i]);
      }
    }
    CHECK(arguments.size() == block.label->phis.size());
    Node& jump = module_.NewJump(*block.label, arguments, position_);
    block.label->jumps.push_back(&jump);
    region.nodes.PushBack(jump);
    return 0;
  }

  // Gives the first instruction that is about control flow.
  RawInstruction ReadPlainInstructions(RawInstruction at, Region& region) {
    for (;; at = at.next()) {
      const std::span operands = at.operands();
      switch (at.opcode()) {
        case spv::OpLoopMerge:
        case spv::OpPhi: continue;
        case spv::OpSelectionMerge: return at;
        case spv::OpLine: MoveToLine(operands[0], operands[1], operands[2]); continue;
        case spv::OpUndef: ReadUndefined(at); continue;
        case spv::OpExtInst:
          if (operands[2] == module_.debug_set && ReadDebug(at)) continue;
          break;
        default:
          if (at.next().opcode() == spv::OpLabel || at.next().opcode() == spv::OpFunctionEnd)
            return at;
      }
      Add(at, region);
    }
  }

  Node& ReadAtPosition(RawInstruction at) {
    Node& node = ReadNode(module_, at, marks_);
    node.position = position_;
    return node;
  }

  void Add(RawInstruction at, Region& region) { region.nodes.PushBack(ReadAtPosition(at)); }

  void ReadUndefined(RawInstruction at) {
    const Node& node = ReadNode(module_, at, marks_);
    module_.Replace(node, Undefined(module_, node.type));
  }

  DebugPosition& NewPosition() {
    const DebugPosition before = module_.positions[position_];
    position_ = module_.positions.size();
    return module_.positions.emplace_back(before);
  }

  void MoveToLine(Id source, uint32_t line, uint32_t column) {
    DebugPosition& position = NewPosition();
    position = {source, line, column, position.scope};
  }

  // Gives whether it is one of those that are no node of the body.
  bool ReadDebug(RawInstruction at) {
    const std::span words = at.operands().subspan(3);
    switch (static_cast<DebugOp>(words[0])) {
      case DebugOp::kFunctionDefinition:
        module_.functions.back().debug_definition = &ReadAtPosition(at);
        return true;
      case DebugOp::kScope: NewPosition().scope = words[1]; return true;
      case DebugOp::kLine: MoveToLine(words[1], words[2], words[4]); return true;
      default: return false;
    }
  }

  Node& AddConstruct(spv::Op opcode, Words operands, Id merge, std::span<const uint32_t> hints,
                     Region& region) {
    Node& node = module_.NewConstruct(opcode, operands, position_);
    region.nodes.PushBack(node);
    node.construct->hints = hints;
    if (merge == 0) return node;
    Label& label = node.construct->merge;
    BlockOf(merge).label = &label;
    for (RawInstruction at = BlockOf(merge).first; at.opcode() == spv::OpPhi; at = at.next()) {
      Node& phi = ReadNode(module_, at, marks_);
      phi.operands = {};
      phi.target = &label;
      label.phis.push_back(&phi);
    }
    return node;
  }

  void ReadIf(Id header, std::span<const uint32_t> merge, std::span<const uint32_t> branch,
              Region& region) {
    Node& node = AddConstruct(kOpIf, {branch[0]}, merge[0], merge.subspan(1), region);
    for (const Id first : branch.subspan(1, 2)) {
      Region& arm = module_.AddRegion(node);
      ReadFrom(Branch(header, first, arm), arm);
    }
  }

  // A branch without a merge stays in the loop if its condition holds, and else leaves it.
  Id ReadLoopTest(Id block, std::span<const uint32_t> branch, Region& region) {
    Node& node = AddConstruct(kOpIf, {branch[0]}, 0, {}, region);
    module_.AddRegion(node).nodes.PushBack(module_.NewJump(node.construct->merge, {}, position_));
    const Id rest = Branch(block, branch[2], module_.AddRegion(node));
    CHECK(rest == 0);
    return Branch(block, branch[1], region);
  }

  void ReadSwitch(Id header, std::span<const uint32_t> merge, std::span<const uint32_t> branch,
                  Region& region) {
    Node& node = AddConstruct(kOpSwitch, {branch[0]}, merge[0], merge.subspan(1), region);
    const std::vector<Id> firsts = AddCases(node, branch);
    for (size_t i = 0; i < firsts.size(); ++i) {
      Region& inner = *node.construct->regions[i];
      ReadFrom(firsts[i] == merge[0] ? Branch(header, merge[0], inner) : firsts[i], inner);
    }
  }

  // Gives the first block of each region. They are in the module's order, so that one that falls
  // through goes to the next.
  GLSLANG_EXT_NOINLINE std::vector<Id> AddCases(Node& node, std::span<const uint32_t> branch) {
    const size_t step = module_.TypeOf(branch[0]).operands[0] == 64 ? 3 : 2;
    std::vector<Id> firsts;
    for (size_t i = 1; i < branch.size(); i += step) firsts.push_back(branch[i]);
    std::sort(firsts.begin(), firsts.end(),
              [this](Id a, Id b) { return block_numbers_[a] < block_numbers_[b]; });
    firsts.erase(std::unique(firsts.begin(), firsts.end()), firsts.end());
    for (const Id first : firsts) {
      Block& block = BlockOf(first);
      block.case_region = node.construct->regions.size();
      Label& label = module_.AddRegion(node).label;
      if (block.label == nullptr) block.label = &label;
    }
    const std::span cases = module_.arena.NewArray<SwitchCase>((branch.size() - 2) / step);
    for (size_t i = 0; i < cases.size(); ++i) {
      const std::span words = branch.subspan(2 + i * step, step);
      cases[i] = {step == 3 ? uint64_t{words[1]} << 32 | words[0] : words[0],
                  BlockOf(words.back()).case_region};
    }
    node.construct->cases = cases;
    node.construct->default_region = BlockOf(branch[1]).case_region;
    return firsts;
  }

  Id ReadLoop(Id header, Region& region) {
    const std::span merge = BlockOf(header).loop_merge.operands();
    Node& node = AddConstruct(kOpLoop, {}, merge[0], merge.subspan(2), region);
    Region& body = module_.AddRegion(node);
    Region& continuing = module_.AddRegion(node);
    BlockOf(header).label = &body.label;
    BlockOf(merge[1]).label = &continuing.label;
    ReadFrom(ReadBlock(header, body), body);
    const auto& continues = continuing.label.jumps;
    if (continues.size() == 1 && continues[0] == &body.terminator()) {
      node.construct->regions.pop_back();
      body.nodes.EraseBack();
      ReadFrom(merge[1], body);
    } else if (continues.empty()) {
      node.construct->regions.pop_back();
    } else {
      ReadFrom(merge[1], continuing);
    }
    return merge[0];
  }

  IrModule& module_;
  const std::span<const Marks> marks_;
  std::vector<uint32_t> block_numbers_;  // By id.
  std::vector<Block> blocks_;
  uint32_t position_ = 0;
};

}  // namespace

Node& ReadNode(IrModule& module, RawInstruction raw, std::span<const Marks> marks) {
  Node& node = *module.arena.New<Node>();
  node.opcode = raw.opcode();
  const ResultWords result = ResultWordsOf(node.opcode);
  uint32_t* word = raw.words + 1;
  if (result.has_type) node.type = *word++;
  if (result.has_id) {
    node.id = *word++;
    node.marks = marks[node.id];
    module.Define(node);
  }
  node.operands = {word, raw.next().words};
  node.ids = IdMaskOf(node.opcode, node.operands);
  return node;
}

void ReadFunctions(IrModule& module, std::span<uint32_t> words, std::span<const Marks> marks) {
  FunctionReader reader(module, marks);
  for (RawInstruction at{words.data()}; at.words != words.data() + words.size();)
    at = reader.Read(at);
}

}  // namespace glslang_ext::spirv
