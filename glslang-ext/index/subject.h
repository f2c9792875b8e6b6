#pragma once

#include "glslang-ext/index/name_record.h"

namespace glslang_ext::indexing {

// One thing that a written name stands for: a macro, or else what its token or entity is.
struct Subject {
  const Macro* macro = nullptr;
  const MacroUse* use = nullptr;  // If it was expanded there.
  uint32_t token = kAbsent;
  const Entity* entity = nullptr;
};

// A name that the parser never saw is taken for the macro or the global that has it, if any.
std::vector<Subject> SubjectsOf(NameRecord& record, const WrittenName& name);

}  // namespace glslang_ext::indexing
