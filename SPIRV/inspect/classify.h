#pragma once

#include "SPIRV/inspect/context.h"
#include "SPIRV/inspect/reflection.h"

// Fills in the kind, type and access of a resource, wherever it is bound.

namespace glslang_ext::spirv {

// What is declared on a handle's variable, or on the heap members that lead to it.
struct DeclaredAccess {
  DeclaredAccess With(const Module& module, spv::Id id, uint32_t member = kNoMember) const;

  bool may_read = true;
  bool may_write = true;
};

// From its uses; where those do not settle it, from its declaration.
void ClassifyHandle(EntryPointContext& context, spv::Id type, const Usage& usage,
                    DeclaredAccess declared, Resource& resource);

// `data_type` is 0 if nothing gives the memory a type.
void ClassifyMemory(EntryPointContext& context, ResourceKind kind, spv::Id data_type,
                    const Usage& usage, Resource& resource, MatrixLayout matrices = {});

// The type that the path to `origin` first gives its buffer's data, or else `otherwise`.
spv::Id PayloadOf(const Origin& origin, spv::Id otherwise);

}  // namespace glslang_ext::spirv
