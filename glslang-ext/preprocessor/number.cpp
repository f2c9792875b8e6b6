#include "glslang-ext/preprocessor/number.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>

#include "glslang-ext/preprocessor/spelling.h"

namespace glslang_ext {
namespace {

struct Suffix {
  std::string_view letters;
  Scalar scalar;
};

constexpr Suffix kIntegerSuffixes[] = {
    {"", Scalar::kInt},      {"u", Scalar::kUint},  {"s", Scalar::kInt16},
    {"us", Scalar::kUint16}, {"l", Scalar::kInt64}, {"ul", Scalar::kUint64},
};

constexpr Suffix kRealSuffixes[] = {
    {"", Scalar::kFloat},
    {"f", Scalar::kFloat},
    {"hf", Scalar::kFloat16},
    {"lf", Scalar::kDouble},
    {"fe2m1", Scalar::kFloatE2m1},
    {"fe2m3", Scalar::kFloatE2m3},
    {"fe3m2", Scalar::kFloatE3m2},
    {"fmxint8", Scalar::kFloatMxint8},
    {"fue8m0", Scalar::kFloatUe8m0},
};

const Suffix* FindSuffix(std::span<const Suffix> suffixes, std::string_view text) {
  const auto is_same_letter = [](char written, char lower) { return (written | 0x20) == lower; };
  for (const Suffix& suffix : suffixes) {
    if (std::equal(text.begin(), text.end(), suffix.letters.begin(), suffix.letters.end(),
                   is_same_letter)) {
      return &suffix;
    }
  }
  return nullptr;
}

std::nullopt_t Malformed(const Token& token, std::string_view why, Diagnostics& diagnostics) {
  diagnostics.Error(token.span, "malformed-number", "`{}` is not a number: {}", token.name, why);
  return std::nullopt;
}

std::optional<Number> ParseReal(const Token& token, Diagnostics& diagnostics) {
  const std::string_view text = token.name.text();
  double value = 0;
  // Beyond the range of double, this gives 0 or infinity.
  const char* end = fast_float::from_chars(text.data(), text.data() + text.size(), value).ptr;
  const std::string_view rest = text.substr(end - text.data());
  const Suffix* suffix = FindSuffix(kRealSuffixes, rest);
  if (suffix == nullptr) {
    const bool in_exponent = rest[0] == 'e' || rest[0] == 'E';
    return Malformed(token, in_exponent ? "its exponent has no digits" : "its suffix is unknown",
                     diagnostics);
  }
  return Number{suffix->scalar, 0, value, !rest.empty()};
}

std::optional<Number> ParseInteger(const Token& token, std::string_view text, int base,
                                   Diagnostics& diagnostics) {
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (end == text.data()) return Malformed(token, "it has no digits", diagnostics);
  const std::string_view rest = text.substr(end - text.data());
  const Suffix* suffix = FindSuffix(kIntegerSuffixes, rest);
  if (suffix == nullptr) {
    std::string_view why = "its suffix is unknown";
    if (rest[0] == '8' || rest[0] == '9') why = "a leading 0 makes it octal";
    if (FindSuffix(kRealSuffixes, rest) != nullptr) why = "its suffix needs a `.` or an exponent";
    return Malformed(token, why, diagnostics);
  }
  if (error == std::errc::result_out_of_range ||
      value > UINT64_MAX >> (64 - WidthOf(suffix->scalar))) {
    diagnostics.Error(token.span, "number-too-large", "`{}` does not fit in {} bits", token.name,
                      WidthOf(suffix->scalar));
    return std::nullopt;
  }
  return Number{suffix->scalar, value, 0};
}

// Most literals are of this kind.
std::optional<uint32_t> AsShortDecimal(std::string_view text) {
  constexpr size_t kMostDigits = 9;
  if (text.size() > kMostDigits || (text[0] == '0' && text.size() > 1)) return std::nullopt;
  uint32_t value = 0;
  for (const char c : text) {
    if (!IsDigit(c)) return std::nullopt;
    value = value * 10 + (c - '0');
  }
  return value;
}

}  // namespace

std::optional<Number> ParseNumber(const Token& token, Diagnostics& diagnostics) {
  const std::string_view text = token.name.text();
  if (const std::optional<uint32_t> value = AsShortDecimal(text)) {
    return Number{Scalar::kInt, *value, 0};
  }
  if (text.starts_with("0x") || text.starts_with("0X")) {
    return ParseInteger(token, text.substr(2), 16, diagnostics);
  }
  const auto after_digits = std::find_if_not(text.begin(), text.end(), IsDigit);
  const char next = after_digits == text.end() ? '\0' : *after_digits;
  if (next == '.' || next == 'e' || next == 'E') return ParseReal(token, diagnostics);
  return ParseInteger(token, text, text[0] == '0' ? 8 : 10, diagnostics);
}

}  // namespace glslang_ext
