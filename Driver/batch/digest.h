#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "Driver/platform/file.h"

namespace glslang_ext::batch {

// XXH3's 128 bits. All zeros stands for "no such thing".
struct Digest {
  static std::optional<Digest> FromHex(std::string_view text);
  // As `xxhsum -H2` prints it.
  std::string Hex() const;

  explicit operator bool() const { return high != 0 || low != 0; }
  friend auto operator<=>(const Digest&, const Digest&) = default;

  uint64_t high = 0;
  uint64_t low = 0;
};

Digest DigestOf(std::string_view bytes);

// All zeros unless it is an open, regular file that can be read.
Digest DigestOfFile(const platform::File& file);

class Hasher {
 public:
  Hasher();
  ~Hasher();

  void AddBytes(std::string_view bytes);
  // These keep their bounds: "ab", "c" differs from "a", "bc".
  void Add(std::string_view field);
  void Add(uint64_t number);
  void Add(const Digest& digest);

  Digest digest() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace glslang_ext::batch
