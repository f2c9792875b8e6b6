#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <random>

namespace glslang_ext::test {

// Random choices that are the same with every standard library, which its distributions are not.
class Dice {
 public:
  // Each case of a run has dice of its own, so that it can be made again without the others.
  Dice(uint32_t seed, size_t case_number) : engine_((uint64_t{seed} << 32) + case_number) {}

  uint64_t Bits() { return engine_(); }
  int Below(size_t limit) { return static_cast<int>(engine_() % limit); }
  // Both ends are included.
  int Between(int low, int high) { return low + Below(high - low + 1); }
  bool Percent(int chance) { return Below(100) < chance; }

  template <typename Range>
  auto Pick(const Range& choices) {
    return *std::next(std::begin(choices), Below(std::size(choices)));
  }
  template <typename T>
  T Pick(std::initializer_list<T> choices) {
    return choices.begin()[Below(choices.size())];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace glslang_ext::test
