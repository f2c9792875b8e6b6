#include "glslang-ext/base/small_vector.h"

#include <gmock/gmock.h>

#include <vector>

namespace glslang_ext {
namespace {

using Numbers = SmallVector<int, 2>;

std::vector<int> ItemsOf(const Numbers& numbers) { return {numbers.begin(), numbers.end()}; }

TEST(SmallVectorTest, KeepsItsItemsAsItOutgrowsItself) {
  Numbers numbers = {0};
  std::vector<int> expected = {0};
  for (int i = 1; i < 100; ++i) {
    numbers.push_back(numbers.back() + 1);
    expected.push_back(i);
    ASSERT_EQ(ItemsOf(numbers), expected);
  }
  const std::vector<int> many(1000, 7);
  numbers.Append(many);
  expected.insert(expected.end(), many.begin(), many.end());
  EXPECT_EQ(ItemsOf(numbers), expected);
}

TEST(SmallVectorTest, ACopyHasItemsOfItsOwn) {
  for (Numbers original : {Numbers{1}, Numbers{1, 2, 3}}) {
    const std::vector<int> expected = ItemsOf(original);
    const Numbers constructed = original;
    Numbers assigned = {7, 8, 9, 10};
    assigned = original;
    original[0] = 5;
    EXPECT_EQ(ItemsOf(constructed), expected);
    EXPECT_EQ(ItemsOf(assigned), expected);
  }
}

}  // namespace
}  // namespace glslang_ext
