#pragma once

#include <string_view>
#include <unordered_set>

#include "glslang-ext/check/checker.h"

namespace glslang_ext {

// attributes.cpp

// What `[[...]]` says of a statement or a function.
struct Attributes {
  ControlHints hints;
  bool maximally_reconverges = false;
  bool subgroup_uniform_control_flow = false;
  bool wants_inlining = false;
  bool forbids_inlining = false;
};

// `argument` is null if there is none.
void AddAttribute(Checker& c, Attributes& attributes, std::string_view name, Span span,
                  const Expr* argument);
// Those that the shader has at this point.
std::vector<std::string_view> AttributeNames(const Checker& c);
// `span` is that of the name in this declaration.
void ApplyFunctionAttributes(Checker& c, Function& function, const Attributes& attributes,
                             Span span);
// `words` are its identifiers, with one space between each two.
void ApplyPragma(Checker& c, std::string_view words, Span span);

// statements.cpp

const Expr* AsCondition(Checker& c, const Expr* expr);
// After the step of a `for` or the condition of a `do`; `ending_call` is `c.last_ending_call` as it
// was before that.
void CheckLoopGoesOn(Checker& c, const Expr* ending_call);

// Checks the selector and the labels of one `switch`.
class SwitchLabels {
 public:
  SwitchLabels(Checker& c, Stmt& statement, const Expr* selector);

  // `value` is null for `default`.
  void Add(Stmt& label, const Expr* value);
  // `last_label` is null unless no statement follows it.
  void Finish(const Stmt* last_label);

 private:
  Checker& c_;
  Stmt& statement_;
  std::unordered_set<uint64_t> values_;
  bool has_default_ = false;
};

// `value` is null if there is none.
void CheckReturn(Checker& c, Stmt& statement, const Expr* value);
// Any other statement that is one keyword.
void CheckJump(Checker& c, const Stmt& statement, Name keyword);

// Declares the parameters, in a scope that the caller has opened.
void BeginFunctionBody(Checker& c, Function& function);
// `has_errors` tells whether any were reported within the body.
void EndFunctionBody(Checker& c, const Stmt* body, bool has_errors);

}  // namespace glslang_ext
