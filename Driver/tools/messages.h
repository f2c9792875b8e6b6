#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "Driver/tools/tools.h"

// What IsolatedTools and their worker say to each other. Both are of one build, so plain values
// cross as they lie in memory.
namespace glslang_ext {

enum class MessageKind : uint8_t {
  // A request, with the arguments of the function of Tools that has its name.
  kCompile,
  kDefaultLimits,
  kOptimize,
  kValidate,
  kDisassemble,
  kAssemble,
  kSpirvToolsVersion,
  // The worker's own request, during kCompile.
  kFindHeader,
  kReply,
  kFailure,
};

namespace wire {

// A binding of all fields stops compiling when its struct gains one.
template <typename T>
auto FieldsOf(T& value) {
  using Struct = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Struct, GlslangJob>) {
    auto& [a, b] = value;
    return std::tie(a, b);
  } else if constexpr (std::is_same_v<Struct, HeaderQuery> ||
                       std::is_same_v<Struct, GlslangOutput> ||
                       std::is_same_v<Struct, StageModule>) {
    auto& [a, b, c, d] = value;
    return std::tie(a, b, c, d);
  } else if constexpr (std::is_same_v<Struct, OptimizerSettings>) {
    auto& [a, b, c, d, e] = value;
    return std::tie(a, b, c, d, e);
  } else if constexpr (std::is_same_v<Struct, ValidateOptions>) {
    auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y] = value;
    return std::tie(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y);
  } else {
    auto& [a, b, c] = value;
    return std::tie(a, b, c);
  }
}

template <typename T>
concept Sequence = requires(T value) {
  value.data();
};
template <typename T>
concept Optional = requires(T value) {
  value.has_value();
};

template <typename T>
void Put(const T& value, std::string& bytes) {
  if constexpr (Sequence<T>) {
    Put(value.size(), bytes);
    if constexpr (std::is_arithmetic_v<typename T::value_type>) {
      bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof value[0]);
    } else {
      for (const auto& item : value) Put(item, bytes);
    }
  } else if constexpr (Optional<T>) {
    Put(value.has_value(), bytes);
    if (value) Put(*value, bytes);
  } else if constexpr (std::is_trivially_copyable_v<T>) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else {
    std::apply([&](const auto&... fields) { (Put(fields, bytes), ...); }, FieldsOf(value));
  }
}

inline bool TakeBytes(void* to, size_t size, std::string_view& bytes) {
  if (size > bytes.size()) return false;
  if (size != 0) std::memcpy(to, bytes.data(), size);
  bytes.remove_prefix(size);
  return true;
}

template <typename T>
bool Take(T& value, std::string_view& bytes) {
  if constexpr (Sequence<T>) {
    size_t count = 0;
    if (!Take(count, bytes) || count > bytes.size()) return false;
    value.resize(count);
    if constexpr (std::is_arithmetic_v<typename T::value_type>) {
      return TakeBytes(value.data(), count * sizeof value[0], bytes);
    } else {
      for (auto& item : value) {
        if (!Take(item, bytes)) return false;
      }
      return true;
    }
  } else if constexpr (Optional<T>) {
    bool has_value = false;
    return Take(has_value, bytes) && (!has_value || Take(value.emplace(), bytes));
  } else if constexpr (std::is_trivially_copyable_v<T>) {
    return TakeBytes(&value, sizeof value, bytes);
  } else {
    return std::apply([&](auto&... fields) { return (Take(fields, bytes) && ...); },
                      FieldsOf(value));
  }
}

}  // namespace wire

template <typename... Values>
std::string Encode(MessageKind kind, const Values&... values) {
  std::string message;
  wire::Put(kind, message);
  (wire::Put(values, message), ...);
  return message;
}

// False unless `message` is of that kind, and has just those values.
template <typename... Values>
bool Decode(std::string_view message, MessageKind kind, Values&... values) {
  MessageKind actual{};
  return wire::Take(actual, message) && actual == kind && (wire::Take(values, message) && ...) &&
         message.empty();
}

}  // namespace glslang_ext
