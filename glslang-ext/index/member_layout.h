#pragma once

#include "glslang-ext/index/name_record.h"

namespace glslang_ext::indexing {

// Where a member of the struct or block `owner` lies; nothing unless that is in memory with a
// layout. `whole` is the expression that it is selected from, or null.
std::optional<MemberLayout> LayoutOfMember(NameRecord& record, const Type* owner, uint32_t member,
                                           const Expr* whole);

}  // namespace glslang_ext::indexing
