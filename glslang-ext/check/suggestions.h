#pragma once

#include <string_view>

#include "glslang-ext/check/checker.h"

namespace glslang_ext {

// Finds, among the names that it is shown, the one that an unknown name most likely meant.
class NearestName {
 public:
  explicit NearestName(std::string_view unknown);

  void Consider(std::string_view candidate);
  // Adds "did you mean" to the error just reported, if any candidate was near enough.
  Reported Suggest(Checker& c, Span span) const;

 private:
  std::string_view unknown_;
  std::string_view best_;
  size_t best_distance_;
};

// For an undeclared name that was used as a variable, a function or a type.
Reported SuggestDeclared(Checker& c, Name unknown, Span span, Symbol::Kind kind);

}  // namespace glslang_ext
