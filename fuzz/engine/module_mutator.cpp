#include <algorithm>
#include <cstring>

#include "SPIRV/module/instruction.h"
#include "SPIRV/module/words.h"
#include "fuzz/engine/mutators.h"

namespace glslang_ext::fuzz {
namespace {

using test::Dice;
// An instruction. The word count in its first word is put right when the module is written.
using Words = std::vector<uint32_t>;

struct Listing {
  Words header;
  std::vector<Words> instructions;
};

// Ends at the first instruction that is not whole.
Listing Read(std::string_view bytes) {
  Words words(bytes.size() / sizeof(uint32_t));
  if (words.size() < spirv::kHeaderWords) return {};
  std::memcpy(words.data(), bytes.data(), words.size() * sizeof(uint32_t));
  auto next = words.begin() + spirv::kHeaderWords;
  Listing listing{{words.begin(), next}};
  while (next != words.end()) {
    const ptrdiff_t size = *next >> spv::WordCountShift;
    if (size == 0 || size > words.end() - next) break;
    listing.instructions.emplace_back(next, next + size);
    next += size;
  }
  return listing;
}

std::string Write(Listing listing) {
  Words& words = listing.header;
  for (Words& instruction : listing.instructions) {
    instruction[0] = (instruction[0] & spv::OpCodeMask) | instruction.size() << spv::WordCountShift;
    words.insert(words.end(), instruction.begin(), instruction.end());
  }
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint32_t)};
}

spv::Op OpcodeOf(const Words& instruction) { return spv::Op(instruction[0] & spv::OpCodeMask); }

// 0 if it has no result.
size_t PlaceOfResult(const Words& instruction) {
  const spirv::ResultShape shape = spirv::ResultShapeOf(OpcodeOf(instruction));
  const size_t place = shape.has_type ? 2 : 1;
  return shape.has_result && place < instruction.size() ? place : 0;
}

uint32_t ResultOf(const Words& instruction) {
  return PlaceOfResult(instruction) == 0 ? 0 : instruction[PlaceOfResult(instruction)];
}

class ModuleMutator {
 public:
  ModuleMutator(Listing& module, const Listing& donor, Dice& dice)
      : module_(module), all_(module.instructions), donor_(donor), dice_(dice) {}

  void Mutate() {
    const size_t at = dice_.Below(all_.size());
    Words& instruction = all_[at];
    uint32_t& word =
        instruction[std::min<size_t>(dice_.Between(1, instruction.size()), instruction.size() - 1)];
    switch (dice_.Below(12)) {
      case 0: all_.erase(all_.begin() + at); break;
      case 1: Insert(instruction, at + 1); break;
      case 2: Borrow(); break;
      case 3: std::swap(instruction, all_[dice_.Below(all_.size())]); break;
      case 4: instruction.push_back(ResultOf(dice_.Pick(all_))); break;
      case 5: instruction.resize(dice_.Between(1, instruction.size())); break;
      case 6: instruction[0] = dice_.Pick(donor_.instructions)[0]; break;
      case 7: word = dice_.Pick({0U, 1U, word + 1, word - 1, 1U << 31, UINT32_MAX}); break;
      case 8: word = dice_.Percent(50) ? dice_.Below(50) : ResultOf(dice_.Pick(all_)); break;
      case 9: module_.header[kGeneratorWord] = dice_.Bits(); break;
      default: word = IdLike(word);
    }
  }

 private:
  static constexpr size_t kGeneratorWord = 2;

  // The result of another instruction of the kind that defines `id`.
  uint32_t IdLike(uint32_t id) {
    const auto definition =
        std::find_if(all_.begin(), all_.end(), [&](const Words& it) { return ResultOf(it) == id; });
    if (definition == all_.end()) return id;
    return ResultOf(all_[PickOfKind(OpcodeOf(*definition))]);
  }

  // Any instruction, if there is none of the kind.
  size_t PickOfKind(spv::Op opcode) {
    std::vector<size_t> places;
    for (size_t at = 0; at < all_.size(); ++at) {
      if (OpcodeOf(all_[at]) == opcode) places.push_back(at);
    }
    return places.empty() ? dice_.Below(all_.size()) : dice_.Pick(places);
  }

  // With a new result, which takes over some of the uses of the old one.
  void Insert(Words instruction, size_t at) {
    if (const size_t place = PlaceOfResult(instruction)) {
      const uint32_t fresh = module_.header[spirv::kIdBoundWord]++;
      for (size_t later = at; later < all_.size(); ++later) {
        Words& user = all_[later];
        if (dice_.Percent(50))
          std::replace(user.begin() + 1, user.end(), instruction[place], fresh);
      }
      instruction[place] = fresh;
    }
    all_.insert(all_.begin() + at, std::move(instruction));
  }

  // Beside one of its kind, and with some of that one's operands.
  void Borrow() {
    Words borrowed = dice_.Pick(donor_.instructions);
    const size_t at = PickOfKind(OpcodeOf(borrowed));
    const size_t kept = dice_.Below(std::min(borrowed.size(), all_[at].size()));
    std::copy_n(all_[at].begin() + 1, kept, borrowed.begin() + 1);
    Insert(std::move(borrowed), at + 1);
  }

  Listing& module_;
  std::vector<Words>& all_;
  const Listing& donor_;
  Dice& dice_;
};

}  // namespace

std::string MutateModule(std::string_view input, std::string_view donor, Dice& dice) {
  Listing module = Read(input);
  const Listing other = Read(donor);
  if (module.instructions.empty() || other.instructions.empty()) return std::string(input);
  ModuleMutator(module, other, dice).Mutate();
  return Write(std::move(module));
}

}  // namespace glslang_ext::fuzz
