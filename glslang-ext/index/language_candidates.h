#pragma once

#include "glslang-ext/check/checker.h"
#include "glslang-ext/index/shader_index.h"

// The words of the language that the stage, the version and the extensions allow.
namespace glslang_ext::indexing {

// Variables, functions, types and keywords. A name may come several times.
std::vector<NameCandidate> BuiltinCandidates(Checker& c);
std::vector<NameCandidate> LayoutCandidates(const Checker& c);
std::vector<NameCandidate> NamedCandidates(const std::vector<std::string_view>& names,
                                           NameKind kind);

}  // namespace glslang_ext::indexing
