#include "glslang-ext/base/arena.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <vector>

namespace glslang_ext {
namespace {

TEST(Arena, ObjectsStayWhereTheyAreAsItGrows) {
  Arena arena;
  std::vector<const uint64_t*> numbers;
  for (uint64_t i = 0; i < 100'000; ++i) numbers.push_back(arena.New<uint64_t>(i));
  for (uint64_t i = 0; i < numbers.size(); ++i) ASSERT_EQ(*numbers[i], i);
}

TEST(Arena, AnArrayMayBeLargerThanAChunk) {
  Arena arena;
  const std::string_view before = arena.CopyText("abc");
  const std::span<uint32_t> words = arena.NewArray<uint32_t>(1 << 22);
  EXPECT_EQ(words.back(), 0u);
  EXPECT_EQ(before, "abc");
}

}  // namespace
}  // namespace glslang_ext
