#include "Driver/batch/digest.h"

#include <charconv>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace glslang_ext::batch {
namespace {

constexpr size_t kDigitsPerHalf = 16;

bool ReadHalf(std::string_view digits, uint64_t& half) {
  const char* end = digits.data() + digits.size();
  return std::from_chars(digits.data(), end, half, 16).ptr == end;
}

Digest FromXxh(XXH128_hash_t hash) { return {hash.high64, hash.low64}; }

}  // namespace

std::optional<Digest> Digest::FromHex(std::string_view text) {
  Digest digest;
  const bool is_read = text.size() == 2 * kDigitsPerHalf &&
                       ReadHalf(text.substr(0, kDigitsPerHalf), digest.high) &&
                       ReadHalf(text.substr(kDigitsPerHalf), digest.low);
  return is_read ? std::optional(digest) : std::nullopt;
}

std::string Digest::Hex() const {
  std::string text(2 * kDigitsPerHalf, '0');
  char* next = text.data();
  for (const uint64_t half : {high, low}) {
    for (int shift = 60; shift >= 0; shift -= 4) *next++ = "0123456789abcdef"[half >> shift & 15];
  }
  return text;
}

Digest DigestOf(std::string_view bytes) {
  return FromXxh(XXH3_128bits(bytes.data(), bytes.size()));
}

Digest DigestOfFile(const platform::File& file) {
  if (!file.is_open()) return {};
  const platform::FileStatus status = file.Status();
  if (status.kind != platform::FileKind::kRegular) return {};
  Hasher hasher;
  uint64_t size = 0;
  while (size < status.size) {
    char buffer[size_t{64} << 10];
    const size_t count = file.Read(buffer).value_or(0);
    if (count == 0) break;
    hasher.AddBytes({buffer, count});
    size += count;
  }
  return size == status.size ? hasher.digest() : Digest{};
}

struct Hasher::State : XXH3_state_t {};

Hasher::Hasher() : state_(std::make_unique<State>()) { XXH3_128bits_reset(state_.get()); }

Hasher::~Hasher() = default;

void Hasher::AddBytes(std::string_view bytes) {
  XXH3_128bits_update(state_.get(), bytes.data(), bytes.size());
}

void Hasher::Add(std::string_view field) {
  Add(field.size());
  AddBytes(field);
}

void Hasher::Add(uint64_t number) {
  AddBytes({reinterpret_cast<const char*>(&number), sizeof number});
}

void Hasher::Add(const Digest& digest) {
  Add(digest.high);
  Add(digest.low);
}

Digest Hasher::digest() const { return FromXxh(XXH3_128bits_digest(state_.get())); }

}  // namespace glslang_ext::batch
