#include "SPIRV/opt/optimize.h"

#include <unordered_set>

#include "SPIRV/ir/read.h"
#include "SPIRV/ir/types.h"
#include "SPIRV/ir/verify.h"
#include "SPIRV/ir/write.h"
#include "SPIRV/module/words.h"
#include "SPIRV/opt/inliner.h"
#include "SPIRV/opt/passes.h"

namespace glslang_ext::spirv {
namespace {

// Each may open the way for the next: unrolling makes indices constant, and promotion conditions.
constexpr int kMaxRounds = 4;
// In nodes, for inlining and for unrolling each, beside one for each word of the module.
constexpr size_t kFreeGrowth = 1 << 18;

// What the host or another stage relies on, whether or not the code uses it.
std::vector<Id> GlobalsToKeep(IrModule& module, const PassOptions& options) {
  std::vector<Id> kept;
  std::unordered_set<Id> sampled_blocks;
  for (const Node& node : module.annotations) {
    if (node.opcode == spv::OpMemberDecorate && node.operands[2] == spv::DecorationSample)
      sampled_blocks.insert(node.operands[0]);
  }
  for (const Node& node : module.globals) {
    if (node.opcode != spv::OpVariable) continue;
    const uint32_t storage = node.operands[0];
    if (storage == spv::StorageClassOutput || storage == spv::StorageClassIncomingRayPayloadKHR ||
        storage == spv::StorageClassIncomingCallableDataKHR ||
        storage == spv::StorageClassHitAttributeKHR ||
        (storage == spv::StorageClassInput &&
         sampled_blocks.contains(InnermostType(module, PointeeType(module, node)).id))) {
      kept.push_back(node.id);
    }
  }
  for (const Node& node : module.annotations) {
    if (node.opcode != spv::OpDecorate) continue;
    const uint32_t decoration = node.operands[1];
    const auto is_built_in = [&](spv::BuiltIn which) {
      return decoration == spv::DecorationBuiltIn && node.operands[2] == which;
    };
    // These three turn sample shading on.
    if (decoration == spv::DecorationSample || is_built_in(spv::BuiltInSampleId) ||
        is_built_in(spv::BuiltInSamplePosition) || is_built_in(spv::BuiltInWorkgroupSize) ||
        (decoration == spv::DecorationBinding && options.keeps_bindings)) {
      kept.push_back(node.operands[0]);
    }
  }
  return kept;
}

class Pipeline {
 public:
  Pipeline(IrModule& module, const PassOptions& options, size_t words)
      : module_(module),
        options_(options),
        entry_point_(*module.Def(module.entry_point->operands[1]).function),
        inliner_(module, entry_point_, Budget(kFreeGrowth + words)),
        unrolling_(options.unrolls ? kFreeGrowth + words : 0) {}

  void Run() {
    for (IrFunction* function : inliner_.leaves_first()) {
      Check(*function);
      if (function != &entry_point_) MergeReturns(module_, *function);
      Check(*function);
      inliner_.InlineCallsIn(*function);
      // What will be copied had better be small first.
      if (!inliner_.IsCalledOften(*function)) continue;
      Improve(*function, 1);
      inliner_.Measure(*function);
    }
    std::unordered_set<const Node*> shared;
    for (IrFunction* function : inliner_.leaves_first()) {
      if (!inliner_.IsKept(*function)) continue;
      Finish(*function);
      ForEachNode(function->body, [&](const Node& node) {
        node.ForEachId([&](Id id) {
          if (module_.Def(id).opcode == spv::OpVariable) shared.insert(&module_.Def(id));
        });
      });
    }
    for (Node& node : module_.globals) {
      if (node.opcode == spv::OpVariable && node.operands[0] == spv::StorageClassPrivate &&
          !shared.contains(&node)) {
        entry_point_.private_variables.push_back(&node);
      }
    }
    Finish(entry_point_);
  }

 private:
  void Check(const IrFunction& function) {
    if (options_.verifies) Verify(module_, function);
  }

  void Improve(IrFunction& function, int most_rounds) {
    Check(function);
    bool may_find_more = true;
    for (int round = 0; round < most_rounds; ++round) {
      may_find_more |= PromoteVariables(module_, function);
      Check(function);
      if (!may_find_more) return;
      may_find_more = Simplify(module_, function, unrolling_);
      Check(function);
      // An `if` may be small enough for a select once its dead code is gone.
      may_find_more |= RemoveDeadCode(module_, function);
      Check(function);
    }
  }

  void Finish(IrFunction& function) {
    Improve(function, kMaxRounds);
    Legalize(module_, function);
    Check(function);
  }

  IrModule& module_;
  const PassOptions& options_;
  IrFunction& entry_point_;
  Inliner inliner_;
  Budget unrolling_;
};

}  // namespace

std::vector<uint32_t> OptimizeModule(std::span<const uint32_t> words, const PassOptions& options) {
  const std::unique_ptr<IrModule> module = ReadIr(words);
  Pipeline(*module, options, words.size()).Run();
  std::optional<std::vector<uint32_t>> result = WriteIr(*module, GlobalsToKeep(*module, options));
  if (!result || (*result)[kIdBoundWord] > Builder::kMaxIdBound)
    return {words.begin(), words.end()};
  return std::move(*result);
}

}  // namespace glslang_ext::spirv
