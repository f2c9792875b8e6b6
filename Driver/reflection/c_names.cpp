#include "Driver/reflection/c_names.h"

#include <algorithm>

#include "SPIRV/analysis/names.h"

namespace glslang_ext {
namespace {

// The keywords of C23 and C++23, and the macros that compilers and common headers define.
constexpr std::string_view kReservedWords =
    " alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char class"
    " co_await co_return co_yield compl complex concept const const_cast consteval constexpr"
    " constinit continue decltype default delete do double dynamic_cast else enum errno explicit"
    " export extern false far float for friend goto i386 if imaginary inline int interface linux"
    " long mutable namespace near new noexcept noreturn not not_eq nullptr offsetof operator or"
    " or_eq private protected public register reinterpret_cast requires restrict return short"
    " signed sizeof static static_assert static_cast stderr stdin stdout struct switch template"
    " this thread_local throw true try typedef typeid typename typeof typeof_unqual union unix"
    " unsigned using virtual void volatile while xor xor_eq EOF I INFINITY NAN NDEBUG NULL ";

bool IsDigit(char c) { return c >= '0' && c <= '9'; }
bool IsLower(char c) { return c >= 'a' && c <= 'z'; }
bool IsLetter(char c) { return IsLower(c) || (c >= 'A' && c <= 'Z'); }

bool IsReserved(const std::string& name) {
  if (name.ends_with("_t") || kReservedWords.find(' ' + name + ' ') != std::string_view::npos) {
    return true;
  }
  // Such as UINT32_MAX.
  return std::none_of(name.begin(), name.end(), IsLower) &&
         (name.ends_with("_MAX") || name.ends_with("_MIN") || name.ends_with("_WIDTH"));
}

}  // namespace

std::string CWordsOf(std::string_view name) {
  std::string words;
  for (const char c : name) {
    if (IsLetter(c) || IsDigit(c)) {
      words += c;
    } else if (!words.empty() && words.back() != '_') {
      words += '_';
    }
  }
  if (words.ends_with('_')) words.pop_back();
  return words;
}

std::string CCommentText(std::string_view text) {
  std::string safe = spirv::Printable(text);
  // `??/` is a backslash in C11.
  std::replace_if(
      safe.begin(), safe.end(), [](char c) { return c == '\\' || c == '?'; }, '_');
  return safe;
}

std::string CScope::Declare(std::string_view name) {
  std::string stem = CWordsOf(name);
  if (stem.empty() || IsDigit(stem[0])) stem.insert(0, "n");
  const auto is_avoided = [&] {
    return !avoided_prefix_.empty() &&
           ((stem + '_').starts_with(avoided_prefix_) || stem.starts_with("GLSLANG_EXT_"));
  };
  while (is_avoided()) stem.insert(0, "n");

  std::string identifier = IsReserved(stem) ? stem + '_' : stem;
  for (int number = 2; !taken_.insert(identifier).second; ++number) {
    identifier = stem + '_' + std::to_string(number);
  }
  return identifier;
}

}  // namespace glslang_ext
