#include "SPIRV/module/words.h"

#include <cstring>
#include <string>

namespace glslang_ext::spirv {
namespace {

constexpr uint32_t SwapBytes(uint32_t word) {
  return word >> 24 | (word >> 8 & 0xff00) | (word << 8 & 0xff0000) | word << 24;
}

bool IsMagicNumber(uint32_t word) {
  return word == spv::MagicNumber || word == SwapBytes(spv::MagicNumber);
}

Failure NotAModule() { return {"not a SPIR-V module: it does not start with the magic number"}; }

}  // namespace

bool StartsAsModule(std::string_view bytes) {
  uint32_t first = 0;
  if (bytes.size() >= sizeof first) std::memcpy(&first, bytes.data(), sizeof first);
  return IsMagicNumber(first);
}

Result<std::vector<uint32_t>> WordsFromBytes(std::string_view bytes) {
  if (!StartsAsModule(bytes)) return NotAModule();
  if (bytes.size() % sizeof(uint32_t) != 0) {
    return Failure{"the module is truncated: its " + std::to_string(bytes.size()) +
                   " bytes are not a whole number of words"};
  }
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  std::memcpy(words.data(), bytes.data(), bytes.size());
  return words;
}

Result<std::vector<uint32_t>> ToNativeByteOrder(std::span<const uint32_t> words) {
  if (words.empty() || !IsMagicNumber(words[0])) return NotAModule();
  if (words.size() < kHeaderWords) return Failure{"the module is truncated inside its header"};
  std::vector<uint32_t> native(words.begin(), words.end());
  if (words[0] != spv::MagicNumber) {
    for (uint32_t& word : native) word = SwapBytes(word);
  }
  return native;
}

bool DeclaresCapability(std::span<const uint32_t> words, spv::Capability capability) {
  constexpr uint32_t kFirstWord = 2 << spv::WordCountShift | spv::OpCapability;
  for (size_t at = kHeaderWords; at + 1 < words.size() && words[at] == kFirstWord; at += 2) {
    if (words[at + 1] == capability) return true;
  }
  return false;
}

void StripNames(std::vector<uint32_t>& words) {
  const auto is_dropped = [&](size_t at) {
    const uint32_t opcode = words[at] & spv::OpCodeMask;
    return opcode == spv::OpSource || opcode == spv::OpName || opcode == spv::OpMemberName;
  };
  size_t first = kHeaderWords;
  while (first < words.size() && !is_dropped(first)) first += words[first] >> spv::WordCountShift;
  size_t end = first;
  while (end < words.size() && is_dropped(end)) end += words[end] >> spv::WordCountShift;
  words.erase(words.begin() + static_cast<ptrdiff_t>(first),
              words.begin() + static_cast<ptrdiff_t>(end));
}

}  // namespace glslang_ext::spirv
