#include "SPIRV/analysis/formula.h"

#include <gtest/gtest.h>

#include <random>

#include "SPIRV/analysis/formula_text.h"
#include "SPIRV/analysis/operations.h"

namespace glslang_ext::spirv {
namespace {

class FormulaTest : public ::testing::Test {
 protected:
  Formula Op(spv::Op opcode, const std::vector<Formula>& operands) {
    return formulas_.Apply(opcode, operands).value();
  }
  Formula Number(uint32_t value) { return formulas_.Constant(value); }
  std::string Text(Formula formula) const { return ToString(formulas_, formula); }

  std::optional<uint32_t> ValueOf(Formula formula, uint32_t buffer, uint32_t image) const {
    return formulas_.Evaluate(formula, [&](const FormulaSymbol& symbol) {
      return symbol.name == "buffer" ? buffer : image;
    });
  }

  Formulas formulas_;
  const Formula buffer_ = formulas_.Of({FormulaSymbol::Kind::kDescriptorSize, "buffer"});
  const Formula image_ = formulas_.Of({FormulaSymbol::Kind::kDescriptorSize, "image"});
};

TEST_F(FormulaTest, CollectsTerms) {
  const Formula sum = Op(spv::OpIAdd, {Op(spv::OpIAdd, {image_, Number(8)}), image_});
  EXPECT_EQ(Text(Op(spv::OpISub, {sum, buffer_})), "2 * image + 8 - buffer");
  EXPECT_EQ(Text(Op(spv::OpIMul, {sum, Number(3)})), "6 * image + 24");
  EXPECT_EQ(Text(Op(spv::OpIMul, {sum, buffer_})), "buffer * (2 * image + 8)");
  EXPECT_EQ(Op(spv::OpISub, {sum, sum}), Formula{});
}

TEST_F(FormulaTest, KnowsTheWaysToRoundUp) {
  const Formula last = Op(spv::OpISub, {Op(spv::OpIAdd, {buffer_, image_}), Number(1)});
  const Formula rest = Op(spv::OpISub, {image_, Op(spv::OpUMod, {buffer_, image_})});
  for (const Formula rounded : {Op(spv::OpIMul, {Op(spv::OpUDiv, {last, image_}), image_}),
                                Op(spv::OpISub, {last, Op(spv::OpUMod, {last, image_})}),
                                Op(spv::OpIAdd, {buffer_, Op(spv::OpUMod, {rest, image_})})}) {
    EXPECT_EQ(Text(rounded), "align(buffer, image)");
  }
}

TEST_F(FormulaTest, DoesNotRoundWhatIsRoundAlready) {
  const Formula first = formulas_.Align(Number(4), image_);
  EXPECT_EQ(Text(formulas_.Align(formulas_.Add(first, image_), image_)), "image + align(4, image)");
  EXPECT_EQ(Text(formulas_.Align(formulas_.Add(buffer_, Number(16)), Number(8))),
            "align(buffer, 8) + 16");
}

TEST_F(FormulaTest, FlattensMaxima) {
  const Formula inner =
      Op(spv::OpSelect, {Op(spv::OpULessThan, {image_, buffer_}), buffer_, image_});
  EXPECT_EQ(formulas_.Max(formulas_.Max(Number(4), image_), formulas_.Max(inner, Number(8))),
            formulas_.Max(inner, Number(8)));
  EXPECT_EQ(Text(inner), "max(image, buffer)");
}

TEST_F(FormulaTest, HasNoValueWhereSpirvDefinesNone) {
  EXPECT_EQ(ValueOf(Op(spv::OpUDiv, {image_, buffer_}), 0, 8), std::nullopt);
  EXPECT_EQ(ValueOf(Op(spv::OpShiftLeftLogical, {image_, buffer_}), 32, 8), std::nullopt);
  EXPECT_EQ(Text(Op(spv::OpSDiv, {Number(0x80000000), Number(UINT32_MAX)})), "2147483648");
  EXPECT_EQ(Text(Op(spv::OpSMod, {Number(-7), Number(3)})), "2");
}

TEST_F(FormulaTest, SharedPartsKeepTheTextShort) {
  Formula formula = image_;
  for (int i = 0; i < 200; ++i) formula = Op(spv::OpIMul, {formula, formula});
  EXPECT_LT(Text(formula).size(), 20'000u);
  EXPECT_EQ(ValueOf(formula, 0, 1), 1u);
}

TEST_F(FormulaTest, LongSumsAndMaximaKeepTheirValue) {
  Formula sum;
  Formula greatest;
  for (uint32_t i = 1; i <= 5000; ++i) {
    const Formula term = formulas_.Of({FormulaSymbol::Kind::kSpecConstant, "k", i, i});
    sum = formulas_.Add(sum, term);
    greatest = formulas_.Max(greatest, term);
  }
  EXPECT_EQ(formulas_.EvaluateByDefault(sum), 5000u * 5001 / 2);
  EXPECT_EQ(formulas_.EvaluateByDefault(greatest), 5000u);
  EXPECT_LT(formulas_[sum].operands.size(), 100u);
}

TEST_F(FormulaTest, SimplifyingKeepsTheValue) {
  constexpr spv::Op kOpcodes[] = {spv::OpIAdd, spv::OpIAdd, spv::OpISub,
                                  spv::OpIMul, spv::OpUDiv, spv::OpUMod};
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    const uint32_t buffer = 1 + random() % 40;
    const uint32_t image = 1 + random() % 70;
    std::vector<std::pair<Formula, uint32_t>> known{
        {buffer_, buffer}, {image_, image}, {Number(1), 1}, {Number(4), 4}};
    for (int step = 0; step < 30; ++step) {
      const auto [a, a_value] = known[known.size() - 1 - random() % 3];
      const auto [b, b_value] = known[random() % 2 ? random() % 4 : random() % known.size()];
      const spv::Op opcode = kOpcodes[random() % std::size(kOpcodes)];
      const std::optional<uint32_t> value = FindIntegerOperation(opcode)->fold(a_value, b_value, 0);
      if (!value || *value > UINT16_MAX) continue;
      known.emplace_back(Op(opcode, {a, b}), *value);
      ASSERT_EQ(ValueOf(known.back().first, buffer, image), value)
          << Text(known.back().first) << " with " << buffer << ", " << image;
    }
  }
}

}  // namespace
}  // namespace glslang_ext::spirv
