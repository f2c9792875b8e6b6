#ifndef GLSLANG_EXT_API_PACK_H
#define GLSLANG_EXT_API_PACK_H

/* Reads the file that `glslang-ext build --pack` writes, in place. It is C99 and C++, needs no
 * library, allocates nothing, and reads no byte outside the pack however that is damaged. Calls may
 * run side by side. pack.md in the manual has the format.
 *
 * `pack` must be aligned to 4 bytes, and `size` is at least the file's. */

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define GLSLANG_EXT_PACK_CAST(type, value) static_cast<type>(value)
#define GLSLANG_EXT_PACK_ADDRESS(pointer) reinterpret_cast<uintptr_t>(pointer)
#define GLSLANG_EXT_PACK_NULL nullptr
#else
#define GLSLANG_EXT_PACK_CAST(type, value) ((type)(value))
#define GLSLANG_EXT_PACK_ADDRESS(pointer) ((uintptr_t)(pointer))
#define GLSLANG_EXT_PACK_NULL NULL
#endif

#define GLSLANG_EXT_PACK_MAGIC "GLSLPACK"

enum {
  kGlslangExtPackVersion = 1,
  kGlslangExtPackHeaderBytes = 32,
  kGlslangExtPackEntryBytes = 32,
  /* Of each module, and also the size of what stands before its words. */
  kGlslangExtPackAlignment = 16
};

/* The parts of the format. A program needs only the three functions after these. */

static inline uint64_t GlslangExtPackRead32(const unsigned char* bytes) {
  const uint64_t a = bytes[0], b = bytes[1], c = bytes[2], d = bytes[3];
  return a | b << 8 | c << 16 | d << 24;
}

static inline uint64_t GlslangExtPackRead64(const unsigned char* bytes) {
  return GlslangExtPackRead32(bytes) | GlslangExtPackRead32(bytes + 4) << 32;
}

static inline uint64_t GlslangExtPackMix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15);
  return hash ^ hash >> 32;
}

static inline uint64_t GlslangExtPackHash(uint64_t seed, const void* data, size_t size) {
  const unsigned char* bytes = GLSLANG_EXT_PACK_CAST(const unsigned char*, data);
  uint64_t hash = GlslangExtPackMix(seed, size), b = 0, c = 0, d = 0;
  size_t at = 0;
  /* Four chains, which a processor works on side by side. */
  for (; size - at >= 32; at += 32) {
    hash = GlslangExtPackMix(hash, GlslangExtPackRead64(bytes + at));
    b = GlslangExtPackMix(b, GlslangExtPackRead64(bytes + at + 8));
    c = GlslangExtPackMix(c, GlslangExtPackRead64(bytes + at + 16));
    d = GlslangExtPackMix(d, GlslangExtPackRead64(bytes + at + 24));
  }
  hash = GlslangExtPackMix(GlslangExtPackMix(GlslangExtPackMix(hash, b), c), d);
  for (; size - at >= 8; at += 8) hash = GlslangExtPackMix(hash, GlslangExtPackRead64(bytes + at));
  for (; at < size; ++at) hash = GlslangExtPackMix(hash, bytes[at]);
  return hash;
}

static inline uint64_t GlslangExtPackHashText(uint64_t seed, const char* text) {
  for (; *text != 0; ++text)
    seed = GlslangExtPackMix(seed, GLSLANG_EXT_PACK_CAST(unsigned char, *text));
  return seed;
}

static inline uint64_t GlslangExtPackHashKey(const char* source, const char* const* macros,
                                             size_t macro_count) {
  uint64_t hash = GlslangExtPackHashText(1, source);
  for (size_t i = 0; i < macro_count; ++i) hash += GlslangExtPackHashText(2, macros[i]);
  return hash;
}

static inline int GlslangExtPackIsSameText(const char* a, const char* b) {
  for (; *a != 0 && *a == *b; ++a) ++b;
  return *a == *b;
}

/* `key` ends with a null character. */
static inline int GlslangExtPackIsKey(const char* key, size_t key_size, const char* source,
                                      const char* const* macros, size_t macro_count) {
  size_t found = 0;
  if (!GlslangExtPackIsSameText(key, source)) return 0;
  for (size_t at = 1; at < key_size; ++at) {
    size_t i = 0;
    if (key[at - 1] != 0) continue;
    while (i < macro_count && !GlslangExtPackIsSameText(key + at, macros[i])) ++i;
    if (i == macro_count) return 0;
    ++found;
  }
  return found == macro_count;
}

/* The number of entries in its table. 0 unless it is a pack of this version, at its full length. */
static inline size_t GlslangExtPackCount(const void* pack, size_t size) {
  const unsigned char* bytes = GLSLANG_EXT_PACK_CAST(const unsigned char*, pack);
  uint64_t count = 0;
  if (!pack || GLSLANG_EXT_PACK_ADDRESS(pack) % 4 != 0 || size < kGlslangExtPackHeaderBytes)
    return 0;
  for (size_t i = 0; i < 8; ++i) {
    if (bytes[i] != GLSLANG_EXT_PACK_CAST(unsigned char, GLSLANG_EXT_PACK_MAGIC[i])) return 0;
  }
  count = GlslangExtPackRead32(bytes + 12);
  if (GlslangExtPackRead32(bytes + 8) != kGlslangExtPackVersion ||
      GlslangExtPackRead64(bytes + 16) > size ||
      GlslangExtPackRead64(bytes + 24) != GlslangExtPackHash(0, bytes, 24) ||
      count > (size - kGlslangExtPackHeaderBytes) / kGlslangExtPackEntryBytes)
    return 0;
  return GLSLANG_EXT_PACK_CAST(size_t, count);
}

/* The module of entry `index`, or null if there is none or either is damaged. `*key` is then its
 * source and each of its macros, in `*key_size` bytes, each with a null character after it. */
static inline const uint32_t* GlslangExtPackAt(const void* pack, size_t size, size_t index,
                                               const char** key, size_t* key_size,
                                               size_t* word_count) {
  const unsigned char* bytes = GLSLANG_EXT_PACK_CAST(const unsigned char*, pack);
  const unsigned char* entry = bytes;
  const void* text = bytes;
  const void* words = bytes;
  uint64_t module_at = 0, key_at = 0, key_bytes = 0, count = 0;
  if (index >= GlslangExtPackCount(pack, size)) return GLSLANG_EXT_PACK_NULL;

  entry += kGlslangExtPackHeaderBytes + index * kGlslangExtPackEntryBytes;
  module_at = GlslangExtPackRead64(entry + 8);
  key_at = GlslangExtPackRead32(entry + 16);
  key_bytes = GlslangExtPackRead32(entry + 20);
  if (key_bytes == 0 || key_at + key_bytes > size || bytes[key_at + key_bytes - 1] != 0 ||
      module_at % kGlslangExtPackAlignment != 0 || module_at < kGlslangExtPackHeaderBytes ||
      module_at > size)
    return GLSLANG_EXT_PACK_NULL;
  text = bytes + key_at;
  if (GlslangExtPackRead64(entry + 24) !=
      GlslangExtPackHash(GlslangExtPackHash(0, entry, 24), text,
                         GLSLANG_EXT_PACK_CAST(size_t, key_bytes)))
    return GLSLANG_EXT_PACK_NULL;

  words = bytes + module_at;
  count = GlslangExtPackRead64(bytes + module_at - 16);
  if (count == 0 || count > (size - module_at) / 4 ||
      GlslangExtPackRead64(bytes + module_at - 8) !=
          GlslangExtPackHash(0, words, GLSLANG_EXT_PACK_CAST(size_t, count) * 4))
    return GLSLANG_EXT_PACK_NULL;
  *key = GLSLANG_EXT_PACK_CAST(const char*, text);
  *key_size = GLSLANG_EXT_PACK_CAST(size_t, key_bytes);
  *word_count = GLSLANG_EXT_PACK_CAST(size_t, count);
  return GLSLANG_EXT_PACK_CAST(const uint32_t*, words);
}

/* The module of `source` under `macros`, which are "NAME=VALUE", in any order, without the
 * undefined ones. It points into `pack`, or is null if the module is absent or what leads to it is
 * damaged; `*word_count` is then 0. It checks the words of that one module. */
static inline const uint32_t* GlslangExtPackFind(const void* pack, size_t size, const char* source,
                                                 const char* const* macros, size_t macro_count,
                                                 size_t* word_count) {
  const size_t count = GlslangExtPackCount(pack, size);
  const unsigned char* table = GLSLANG_EXT_PACK_CAST(const unsigned char*, pack);
  uint64_t hash = 0;
  size_t first = 0;
  if (word_count) *word_count = 0;
  if (count == 0 || !source) return GLSLANG_EXT_PACK_NULL;

  table += kGlslangExtPackHeaderBytes;
  hash = GlslangExtPackHashKey(source, macros, macro_count);
  for (size_t end = count; first < end;) {
    const size_t middle = first + (end - first) / 2;
    if (GlslangExtPackRead64(table + middle * kGlslangExtPackEntryBytes) < hash) {
      first = middle + 1;
    } else {
      end = middle;
    }
  }
  for (; first < count && GlslangExtPackRead64(table + first * kGlslangExtPackEntryBytes) == hash;
       ++first) {
    const char* key = GLSLANG_EXT_PACK_NULL;
    size_t key_size = 0, found_count = 0;
    const uint32_t* words = GlslangExtPackAt(pack, size, first, &key, &key_size, &found_count);
    if (!words) break;
    if (!GlslangExtPackIsKey(key, key_size, source, macros, macro_count)) continue;
    if (word_count) *word_count = found_count;
    return words;
  }
  return GLSLANG_EXT_PACK_NULL;
}

#endif
