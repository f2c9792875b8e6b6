#pragma once

#include <span>
#include <string>

#include "glslang-ext/api/result.h"

namespace glslang_ext {

// One line, which Make and Ninja both read back as these paths. Fails if one of them has something
// that Make would act on, and that has no escape which both know.
Result<std::string> MakeRule(const std::string& target, std::span<const std::string> paths);

// `target` is in Make's syntax already.
Result<std::string> MakeRuleForWrittenTarget(std::string target,
                                             std::span<const std::string> paths);

}  // namespace glslang_ext
