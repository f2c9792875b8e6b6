#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glslang-ext/base/availability.h"
#include "glslang-ext/types/type_table.h"

namespace glslang_ext {

enum class WordKind : uint8_t {
  kIdentifier,
  kReserved,
  kType,
  kQualifier,
  kAttribute,
  kVarying,
  kBreak,
  kCase,
  kContinue,
  kDefault,
  kDemote,
  kDiscard,
  kDo,
  kElse,
  kFalse,
  kFor,
  kIf,
  kIgnoreIntersection,
  kLayout,
  kPrecision,
  kReturn,
  kSpirvDecorate,
  kSpirvInstruction,
  kSpirvMode,
  kSpirvType,
  kStruct,
  kSwitch,
  kTerminateInvocation,
  kTerminateRay,
  kTrue,
  kWhile,
  // Types that take parameters.
  kCoopmat,
  kCoopvec,
  kVector,
  kTensorLayout,
  kTensorView,
};

constexpr bool IsTemplate(WordKind kind) { return kind >= WordKind::kCoopmat; }

// What a spelling means where `availability` is met. Elsewhere it is an identifier.
struct Word {
  WordKind kind = WordKind::kIdentifier;
  Qualifier qualifier = Qualifier::kConst;
  const Type* type = nullptr;
  const Availability* availability = nullptr;  // Null for everywhere.
};

// keywords.cpp

Word Classify(Name name, TypeTable& types);
std::string_view ToString(Qualifier qualifier);
// Without the types, and the words that are only reserved.
std::vector<std::string_view> Keywords();

// type_names.cpp

// An identifier, unless it names a built-in type.
Word ClassifyTypeName(Name name, TypeTable& types);
// The name of every built-in type, among others that ClassifyTypeName refuses.
std::vector<std::string> PossibleTypeNames();

// layout_names.cpp

// A name in `layout(...)`, other than an image format.
struct LayoutName {
  std::string_view spelling;
  Qualifier qualifier;
  Availability availability = kAlways;
};

std::span<const LayoutName> LayoutNames();
// Ignores case, as glslang does. Null for an unknown name.
const LayoutName* FindLayoutName(std::string_view spelling);
// The row in kImageFormats, or 0.
uint32_t FindImageFormat(std::string_view spelling);
std::string_view SpellingInLayout(Qualifier qualifier);

}  // namespace glslang_ext
