#pragma once

#include <vector>

#include "SPIRV/opt/passes.h"

namespace glslang_ext::spirv {

// Replaces calls by the bodies of their functions, from the leaves of the call graph up. A call
// stays if its function is `DontInline`, or its body would pass the budget or the depth, or could
// end the invocation in a loop's continuing region, where SPIR-V forbids that.
class Inliner {
 public:
  Inliner(IrModule& module, IrFunction& entry_point, Budget budget);

  // What the entry point reaches, each function after those that it calls.
  const std::vector<IrFunction*>& leaves_first() const { return leaves_first_; }
  bool IsCalledOften(const IrFunction& function) { return FactsOf(function).calls > 1; }
  // Whether a call of it has stayed, or another instruction names it.
  bool IsKept(const IrFunction& function) { return FactsOf(function).is_kept; }

  // Needs: the same done for each function that it calls.
  void InlineCallsIn(IrFunction& function);
  // For a function that has changed since.
  void Measure(const IrFunction& function);

 private:
  struct Facts {
    uint32_t calls = 0;  // That have not been dealt with.
    uint32_t depth = 0;
    size_t size = 0;
    bool may_terminate = false;
    bool is_kept = false;
  };
  struct Site {
    uint32_t depth = 0;
    bool is_in_continuing = false;
  };

  Facts& FactsOf(const IrFunction& function) { return facts_[function.index]; }
  IrFunction& CalleeOf(const Node& call) { return *module_.Def(call.operands[0]).function; }
  void OrderFunctions(IrFunction& entry_point);
  void Measure(const Region& region, uint32_t depth, Facts& facts);
  void InlineCallsIn(Region& region, Site site, Facts& caller);
  // Gives whether the caller goes on after it.
  bool InlineOrKeep(Node& call, Site site, Facts& caller, NodeList& nodes);
  NodeList MoveBody(const Node& call);
  NodeList CopyBody(const Node& call);

  IrModule& module_;
  Budget budget_;
  std::vector<Facts> facts_;
  std::vector<IrFunction*> leaves_first_;
};

}  // namespace glslang_ext::spirv
