#include "glslang-ext/preprocessor/condition.h"
#include "glslang-ext/preprocessor/directives.h"

namespace glslang_ext {

// False if `name` is not of the `#if` family.
bool Preprocessor::HandleConditional(std::string_view name, Span span) {
  if (name == "if" || name == "ifdef" || name == "ifndef") {
    If(name, span);
  } else if (name == "else" || name == "elif") {
    Else(name, span);
  } else if (name == "endif") {
    Endif(span);
  } else {
    return false;
  }
  return true;
}

void Preprocessor::If(std::string_view name, Span span) {
  if (skipping_depth_ != 0) {
    conditionals_.push_back({span, true});
    return;
  }
  const bool is_taken = Branch(span, span, ReadCondition(name));
  conditionals_.push_back({span, is_taken});
  if (!is_taken) skipping_depth_ = conditionals_.size();
}

void Preprocessor::Else(std::string_view name, Span span) {
  if (!CheckInConditional(name, span)) return;
  Conditional& conditional = conditionals_.back();
  if (conditional.has_else) {
    diagnostics_.Error(span, "branch-after-else", "`#{}` cannot follow `#else`", name);
  }
  const bool is_else = name == "else";
  conditional.has_else |= is_else;
  if (skipping_depth_ != 0 && skipping_depth_ < conditionals_.size()) return;
  if (is_else) ExpectEnd(lexer().Next());
  const bool is_taken = Branch(conditional.opened_at, span,
                               !conditional.is_decided && (is_else || ReadCondition(name)));
  conditional.is_decided |= is_taken;
  skipping_depth_ = is_taken ? 0 : conditionals_.size();
}

void Preprocessor::Endif(Span span) {
  if (!CheckInConditional("endif", span)) return;
  if (skipping_depth_ == conditionals_.size()) skipping_depth_ = 0;
  if (skipping_depth_ == 0) Branch(conditionals_.back().opened_at, span, true);
  conditionals_.pop_back();
  if (skipping_depth_ == 0) ExpectEnd(lexer().Next());
}

bool Preprocessor::CheckInConditional(std::string_view name, Span span) {
  if (conditionals_.size() > file().outer_conditionals) return true;
  diagnostics_.Error(span, "unmatched-conditional", "`#{}` has no `#if` in this file", name);
  return false;
}

// A condition with an error is false.
bool Preprocessor::ReadCondition(std::string_view name) {
  if (name.ends_with("def")) {
    const std::optional<Token> macro = Expect(TokenKind::kIdentifier, "a macro's name");
    return macro && ExpectEnd(lexer().Next()) &&
           (macros_.Find(macro->name) != nullptr) == (name == "ifdef");
  }
  ConditionReader reader(expander_, macros_, version_.version.is_es, diagnostics_);
  const std::optional<int32_t> value = reader.ReadExpression();
  return value && ExpectEnd(reader.next()) && *value != 0;
}

// At the end of a file.
void Preprocessor::CloseConditionals() {
  if (conditionals_.size() == file().outer_conditionals) return;
  diagnostics_.Error(conditionals_.back().opened_at, "unterminated-conditional",
                     "this conditional has no `#endif`");
  conditionals_.resize(file().outer_conditionals);
  skipping_depth_ = 0;
}

}  // namespace glslang_ext
