#include "SPIRV/opt/unroll.h"

#include "SPIRV/ir/constants.h"
#include "SPIRV/ir/copy.h"
#include "SPIRV/opt/effects.h"
#include "SPIRV/opt/rules.h"
#include "glslang-ext/base/compiler.h"

namespace glslang_ext::spirv {
namespace {

constexpr uint32_t kMaxRounds = 1024;
// In nodes. A larger loop keeps its hint, for the driver knows better what the device can hold.
constexpr size_t kMaxUnrolledSize = 1 << 12;
// Little folds in copies that any round may leave, or that hold a loop which stays.
constexpr size_t kMaxUnrolledSizeWithBranches = 1 << 8;
// The nodes that the count of rounds may look at for each.
constexpr uint32_t kMaxStepsPerRound = 64;

// An `if` that every round gets to, and that leaves the loop.
struct ExitTest {
  Id condition;
  bool leaves_if;
};

// Runs the part of a loop that its test depends on.
class RoundCounter {
 public:
  RoundCounter(IrModule& module, const Region& body, const Node& back_edge)
      : module_(module), body_(body), back_edge_(back_edge) {}

  // The rounds that begin, with the one that leaves.
  std::optional<uint32_t> Count(ExitTest test, Budget& budget) {
    counters_.clear();
    // The first round finds out which phis matter.
    is_first_round_ = true;
    for (uint32_t round = 1; round <= kMaxRounds; ++round) {
      // Each step may leave a new constant in the module.
      if (!budget.Take(1 + std::exchange(steps_, 0))) return std::nullopt;
      const Id truth = Evaluate(test.condition);
      if (truth == 0) return std::nullopt;
      if ((UniformValue(module_, truth)->bits != 0) == test.leaves_if) return round;
      // Each may bring in more counters.
      for (size_t done = 0; done < counters_.size();) {
        const Id next = Evaluate(back_edge_.operands[counters_[done].phi]);
        if (next == 0) return std::nullopt;
        counters_[done++].next = next;
      }
      for (Counter& counter : counters_) counter.value = counter.next;
      is_first_round_ = false;
    }
    return std::nullopt;
  }

 private:
  struct Counter {
    size_t phi;
    Id value;
    Id next = 0;
  };

  // Gives a constant, or 0.
  Id Evaluate(Id id) {
    const Node& node = module_.Def(id);
    if (IsConstant(node)) return node.id;
    if (++steps_ > kMaxStepsPerRound || node.is_global) return 0;
    if (node.opcode == spv::OpPhi) return EvaluatePhi(node);
    if (node.operands.size() > 4 || EffectOf(module_, node) > Effect::kPure) return 0;
    std::array<uint32_t, 4> operands{};
    std::copy(node.operands.begin(), node.operands.end(), operands.begin());
    Node known = node;
    known.operands = {operands.data(), node.operands.size()};
    bool are_known = true;
    known.ForEachId([&](Id& operand) {
      if (operand != module_.glsl_set) operand = Evaluate(operand);
      are_known &= operand != 0;
    });
    return are_known ? FoldConstants(module_, known) : 0;
  }

  Id EvaluatePhi(const Node& phi) {
    const Label& label = *phi.target;
    if (&label == &body_.label) {
      for (const Counter& counter : counters_) {
        if (label.phis[counter.phi] == &phi) return counter.value;
      }
    }
    const size_t index = std::find(label.phis.begin(), label.phis.end(), &phi) - label.phis.begin();
    if (&label == &body_.label) {
      const Node& first = module_.Def(body_.entry->operands[index]);
      if (!is_first_round_ || !IsConstant(first)) return 0;
      return counters_.emplace_back(Counter{index, first.id}).value;
    }
    // Each `continue` may bring the same value.
    if (label.owner != body_.label.owner || label.jumps.empty()) return 0;
    const Node& value = module_.Def(label.jumps[0]->operands[index]);
    for (const Node* jump : label.jumps) {
      if (&module_.Def(jump->operands[index]) != &value) return 0;
    }
    return Evaluate(value.id);
  }

  IrModule& module_;
  const Region& body_;
  const Node& back_edge_;
  std::vector<Counter> counters_;
  uint32_t steps_ = 0;
  bool is_first_round_ = true;
};

class Unroller {
 public:
  Unroller(IrModule& module, Node& loop, uint32_t depth, Budget& budget)
      : module_(module),
        loop_(*loop.construct),
        body_(*loop_.regions[0]),
        continuing_(loop_.regions.size() > 1 ? loop_.regions[1] : nullptr),
        depth_(depth),
        budget_(budget) {}

  bool TryUnroll() {
    const std::optional<uint32_t> rounds = RoundsToUnroll();
    if (!rounds || !budget_.Take(*rounds * size_)) return false;
    if (continuing_ != nullptr) JoinRegions();
    Repeat(*rounds);
    return true;
  }

 private:
  // Nothing if the loop is to stay.
  std::optional<uint32_t> RoundsToUnroll() {
    loop_.ResetJumps();
    for (const Region* region : loop_.regions) Survey(*region, false);
    const Node& back_edge = loop_.regions.back()->terminator();
    if (!HasHint(loop_, spv::LoopControlUnrollMask) || !back_edge.JumpsTo(body_.label))
      return std::nullopt;
    // A `continue` becomes the `break` of a switch, which one in another switch cannot be.
    if (continuing_ != nullptr && (continues_from_switch_ || depth_ >= kMaxAddedDepth))
      return std::nullopt;
    RoundCounter counter(module_, body_, back_edge);
    for (const ExitTest& test : tests_) {
      const std::optional<uint32_t> rounds = counter.Count(test, budget_);
      if (!rounds) continue;
      const bool is_straight = exits_ <= 1 && !holds_lasting_loop_;
      const size_t most = is_straight ? kMaxUnrolledSize : kMaxUnrolledSizeWithBranches;
      return *rounds * size_ <= most ? rounds : std::nullopt;
    }
    return std::nullopt;
  }

  // It counts with the size that it will have.
  GLSLANG_EXT_NOINLINE void SurveyInnerLoop(Node& loop) {
    Unroller inner(module_, loop, depth_ + 1, budget_);
    const std::optional<uint32_t> rounds = inner.RoundsToUnroll();
    holds_lasting_loop_ |= !rounds || inner.holds_lasting_loop_;
    size_ += rounds.value_or(1) * inner.size_;
  }

  void Survey(const Region& region, bool is_in_switch) {
    for (Node& node : region.nodes) {
      size_ += 1 + node.operands.size() / 16;
      if (node.next == nullptr && (node.opcode != kOpJump || node.JumpsTo(loop_.merge))) ++exits_;
      if (continuing_ != nullptr && node.JumpsTo(continuing_->label)) {
        continuing_->label.jumps.push_back(&node);
        continues_from_switch_ |= is_in_switch;
      }
      if (node.opcode == kOpLoop) SurveyInnerLoop(node);
      if (node.opcode != kOpIf && node.opcode != kOpSwitch) continue;
      const bool is_always_reached =
          &region == continuing_ ||
          (&region == &body_ && (continuing_ == nullptr || continuing_->label.jumps.empty()));
      if (node.opcode == kOpIf && is_always_reached) NoteTest(node);
      for (const Region* inner : node.construct->regions)
        Survey(*inner, is_in_switch || node.opcode == kOpSwitch);
    }
  }

  void NoteTest(const Node& branch) {
    for (const bool truth : {true, false}) {
      // An arm with more in it could `continue` on the way.
      const NodeList& arm = branch.construct->regions[truth ? 0 : 1]->nodes;
      if (arm.front().JumpsTo(loop_.merge)) tests_.push_back({branch.operands[0], truth});
    }
  }

  // Puts the body in a switch of one case, and the continuing region after it.
  void JoinRegions() {
    Node& scope =
        module_.NewConstruct(kOpSwitch, {UintConstant(module_, 0)}, loop_.merge.owner->position);
    Label& merge = scope.construct->merge;
    module_.AddRegion(scope).nodes = body_.nodes.Take();
    merge.phis = continuing_->label.phis;
    for (Node* phi : merge.phis) phi->target = &merge;
    for (Node* jump : continuing_->label.jumps) jump->target = &merge;
    body_.nodes.PushBack(scope);
    body_.nodes.Append(continuing_->nodes);
    loop_.regions.pop_back();
  }

  void Repeat(uint32_t rounds) {
    const NodeList original = body_.nodes.Take();
    std::span<const Id> values = body_.entry->operands;
    for (uint32_t round = 0; round < rounds; ++round) {
      Copier copier(module_);
      for (size_t i = 0; i < values.size(); ++i) copier.Substitute(*body_.label.phis[i], values[i]);
      body_.nodes.Append(copier.Copy(original));
      values = body_.nodes.back().operands;
      body_.nodes.EraseBack();
    }
    body_.nodes.PushBack(module_.NewNode(spv::OpUnreachable, 0, {}));
    body_.label.phis.clear();
    body_.entry->operands = {};
    loop_.hints = {};
  }

  IrModule& module_;
  Construct& loop_;
  Region& body_;
  Region* const continuing_;
  const uint32_t depth_;
  Budget& budget_;
  size_t size_ = 0;
  size_t exits_ = 0;
  bool holds_lasting_loop_ = false;
  bool continues_from_switch_ = false;
  SmallVector<ExitTest, 2> tests_;
};

}  // namespace

bool TryUnroll(IrModule& module, Node& loop, uint32_t depth, Budget& budget) {
  return Unroller(module, loop, depth, budget).TryUnroll();
}

}  // namespace glslang_ext::spirv
