#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "glslang-ext/builtins/availability.h"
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
  kCoopmat,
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
  kStruct,
  kSwitch,
  kTerminateInvocation,
  kTerminateRay,
  kTrue,
  kWhile,
};

// What a spelling means where `availability` is met. Elsewhere it is an identifier.
struct Word {
  WordKind kind = WordKind::kIdentifier;
  Qualifier qualifier = Qualifier::kConst;
  const Type* type = nullptr;
  const Availability* availability = nullptr;  // Null for everywhere.
};

Word Classify(Name name, TypeTable& types);

// Where arithmetic on a scalar is allowed. The storage extensions give small types without it.
const Availability& ArithmeticOn(Scalar scalar);

// A name in `layout(...)`, other than an image format.
struct LayoutName {
  std::string_view spelling;
  Qualifier qualifier;
  Availability availability = kAlways;
};

// Ignores case, as glslang does. Null for an unknown name.
const LayoutName* FindLayoutName(std::string_view spelling);
// The row in kImageFormats, or 0.
uint32_t FindImageFormat(std::string_view spelling);

std::string_view ToString(Qualifier qualifier);

}  // namespace glslang_ext
