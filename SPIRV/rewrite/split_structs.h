#pragma once

#include <optional>
#include <set>

#include "SPIRV/analysis/origins.h"
#include "SPIRV/module/editor.h"

namespace glslang_ext::spirv {

// The annotation that puts `decoration` directly on `target`.
NewInstruction Redirect(const AppliedDecoration& decoration, spv::Id target);

// Gives each of `structs` a twin with the same names and decorations, but for Block, which it has
// exactly if the original does not. Heaps and their buffers then use the twin, and all else the
// original. Fails if one typed pointer may point at either.
std::optional<Failure> SplitStructs(const PointerOrigins& origins, const std::set<spv::Id>& structs,
                                    Editor& editor);

}  // namespace glslang_ext::spirv
