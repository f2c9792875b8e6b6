#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "glslang-ext/ast/program.h"
#include "glslang-ext/preprocessor/token.h"

// From a location or binding of a module back to the source that it was made from.
namespace glslang_ext {

struct DeclaredName {
  std::string name;
  Span span;
};

// The input or output that starts there; of a struct or block, the member.
std::optional<DeclaredName> FindVarying(const Program& program, Storage storage, uint32_t location,
                                        uint32_t component);
// `name` chooses among several at that binding, if one has it.
std::optional<DeclaredName> FindResource(const Program& program, uint32_t set, uint32_t binding,
                                         std::string_view name);

// For a shader that has no tree. `name` is a global's, a type's, or a member's as `block.member`.
// Gives no place if it is not there.
Span FindDeclaration(std::span<const Token> tokens, std::string_view name);

}  // namespace glslang_ext
