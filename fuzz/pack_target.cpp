#include <algorithm>
#include <cstring>
#include <memory>
#include <vector>

#include "fuzz/targets.h"
#include "glslang-ext/api/pack.h"

namespace glslang_ext::fuzz {
namespace {

// No more are tried, since each may be as long as the input.
constexpr size_t kMaxEntries = 16;

void Put64(uint64_t number, unsigned char* bytes) {
  for (int i = 0; i < 8; ++i) bytes[i] = static_cast<unsigned char>(number >> 8 * i);
}

// Makes the checksums right, so that the bounds alone must protect the reader.
void Repair(unsigned char* pack, size_t size) {
  if (size < kGlslangExtPackHeaderBytes) return;
  const uint64_t count =
      std::min<uint64_t>(GlslangExtPackRead32(pack + 12),
                         (size - kGlslangExtPackHeaderBytes) / kGlslangExtPackEntryBytes);
  for (size_t i = 0; i < std::min<uint64_t>(count, kMaxEntries); ++i) {
    unsigned char* entry = pack + kGlslangExtPackHeaderBytes + i * kGlslangExtPackEntryBytes;
    const uint64_t module_at = GlslangExtPackRead64(entry + 8);
    if (module_at >= kGlslangExtPackAlignment && module_at <= size) {
      const uint64_t words = GlslangExtPackRead64(pack + module_at - 16);
      if (words <= (size - module_at) / 4)
        Put64(GlslangExtPackHash(0, pack + module_at, words * 4), pack + module_at - 8);
    }
    const uint64_t key_at = GlslangExtPackRead32(entry + 16);
    const uint64_t key_size = GlslangExtPackRead32(entry + 20);
    if (key_at + key_size <= size)
      Put64(GlslangExtPackHash(GlslangExtPackHash(0, entry, 24), pack + key_at, key_size),
            entry + 24);
  }
  Put64(GlslangExtPackHash(0, pack, 24), pack + 24);
}

std::string FaultOf(const unsigned char* pack, size_t size) {
  const auto is_inside = [&](const void* start, size_t bytes) {
    const uintptr_t offset = reinterpret_cast<uintptr_t>(start) - reinterpret_cast<uintptr_t>(pack);
    return offset <= size && bytes <= size - offset;
  };
  size_t word_count = 0;
  const uint32_t* words = GlslangExtPackFind(pack, size, "a.vert", nullptr, 0, &word_count);
  if (words ? !is_inside(words, word_count * 4) : word_count != 0) return "a module lies outside";

  for (size_t i = 0; i < std::min(GlslangExtPackCount(pack, size), kMaxEntries); ++i) {
    const char* key = nullptr;
    size_t key_size = 0;
    words = GlslangExtPackAt(pack, size, i, &key, &key_size, &word_count);
    if (!words) continue;
    if (!is_inside(words, word_count * 4) || !is_inside(key, key_size))
      return "an entry lies outside";
    if (reinterpret_cast<uintptr_t>(words) % 4 != 0) return "a module is not aligned";
    std::vector<const char*> macros;
    for (size_t at = 0; (at += std::strlen(key + at) + 1) < key_size;) macros.push_back(key + at);
    std::reverse(macros.begin(), macros.end());
    words = GlslangExtPackFind(pack, size, key, macros.data(), macros.size(), &word_count);
    if (words && !is_inside(words, word_count * 4)) return "a module lies outside";
  }
  return "";
}

}  // namespace

std::string FuzzPack(std::string_view input) {
  // Of just that size, so that the sanitizer sees a read of one byte too many.
  const auto pack = std::make_unique<unsigned char[]>(input.size());
  std::copy(input.begin(), input.end(), pack.get());
  if (std::string fault = FaultOf(pack.get(), input.size()); !fault.empty()) return fault;
  Repair(pack.get(), input.size());
  return FaultOf(pack.get(), input.size());
}

}  // namespace glslang_ext::fuzz
