#pragma once

#include <string>

#include "glslang-ext/index/name_record.h"

// Declarations, values and comments as text.
namespace glslang_ext::indexing {

// The tokens from `begin` to just before `end`, cut short if they are very many.
std::string SpellTokens(const NameRecord& record, size_t begin, size_t end);
// "vec3 name[4]"
std::string SpellTyped(const Type* type, std::string_view name);
// Without a body or an initializer.
std::string SpellDeclaration(const NameRecord& record, const Entity& entity);
// Of a variable, member or function; empty for others.
std::string SpellType(const NameRecord& record, const Entity& entity);
std::string SpellValue(Constant constant);
// "#define NAME(a, b) body"
std::string SpellMacro(Name name, const Macro& macro);

// The comment above the declaration that starts at `offset`, or else after it on its line.
std::string CommentAt(const SourceManager& sources, uint32_t offset);
std::string CommentOf(NameRecord& record, const Entity& entity);
std::string CommentOf(const SourceManager& sources, const Macro& macro);

}  // namespace glslang_ext::indexing
