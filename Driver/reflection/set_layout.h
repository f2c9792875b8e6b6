#pragma once

#include <string>

#include "Driver/reflection/c_names.h"
#include "SPIRV/inspect/reflection.h"

// The descriptor set and the features that a module with emulated heaps needs.

namespace glslang_ext {

std::string SetLayoutAsText(const spirv::EmulatedHeaps& heaps);

// Two parts of a host header, whose names are declared in `file`: the types, and then a function
// for each set.
std::string_view SetLayoutPrelude(CScope& file);
std::string SetLayoutAsC(const spirv::EmulatedHeaps& heaps, const std::string& prefix,
                         CScope& file);

}  // namespace glslang_ext
