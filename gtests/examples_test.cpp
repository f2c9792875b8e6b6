#include <gmock/gmock.h>

#include "glslang-ext/api/files.h"
#include "gtests/support/gpu_fixture.h"
#include "gtests/support/modules.h"

namespace glslang_ext::test {
namespace {

using ::testing::ElementsAre;
using ::testing::ElementsAreArray;

constexpr const char* kFolder = GLSLANG_EXT_SOURCE_DIR "/examples/";

TEST(ExamplesTest, AllCompileWithNoFlagsToValidModules) {
  for (const std::string& name : ListFiles(kFolder)) {
    if (!StageFromFileName(name)) continue;
    const Compiled plain = CompileFile(name, kFolder, {});
    const Compiled legacy = CompileFile(name, kFolder, {"--legacy-heap-blocks"});
    ASSERT_EQ(plain.process.err, "");
    ASSERT_FALSE(plain.module.empty() || legacy.module.empty()) << name;
    EXPECT_EQ(OurComplaint(plain.module, false), "") << name;
    EXPECT_EQ(StockComplaint(legacy.module, false), "") << name;
  }
}

class ExampleRunTest : public GpuTest {
 protected:
  std::vector<uint32_t> CompileExample(const std::string& name) {
    return Compile(ReadText(kFolder + name));
  }
};

TEST_F(ExampleRunTest, BlurSpreadsAnImpulse) {
  constexpr ImageSpec kRow = {Format::kR32f, 10, 1};
  std::vector<float> impulses(10);
  impulses[0] = impulses[7] = 16;
  const Image target = job().AddImage(kRow, Pack(std::vector<float>(10)));
  job().PutStorageImage(5 * job().sizes().image, job().AddImage(kRow, Pack(impulses)));
  job().PutStorageImage(2 * job().sizes().image, target);
  job().Push(Pack(5, 2, 1, 0));
  job().Run(CompileExample("blur.comp"), 2);
  // At the edge, the taps that are clamped count the first pixel again.
  EXPECT_THAT(job().Read<float>(target), ElementsAre(11, 5, 1, 0, 0, 1, 4, 6, 4, 1));
}

TEST_F(ExampleRunTest, ReduceSumsEachWorkgroupsShare) {
  const Buffer sums = job().AddBuffer(Pack(0.0F, 0.0F));
  job().PutStorageBuffer(ComputeJob::Binding(0), job().AddBuffer(Pack(Ramp(20, 1))));
  job().PutStorageBuffer(ComputeJob::Binding(1), sums);
  job().Specialize(0, Pack(8));
  job().Run(CompileExample("reduce.comp"), 2);
  // 1 to 8 and 17 to 20; 9 to 16.
  EXPECT_THAT(job().Read<float>(sums), ElementsAre(36 + 74, 100));
}

TEST_F(ExampleRunTest, MaterialTableShadesEachPixelByItsOwnRow) {
  constexpr uint32_t kFrame = 1024;
  constexpr uint32_t kTable = 4096;
  const QueriedSizes sizes = job().sizes();
  const auto round_up = [](uint32_t value, uint32_t unit) {
    return (value + unit - 1) / unit * unit;
  };
  const uint32_t surface = round_up(sizes.image, sizes.buffer);
  const uint32_t glow = surface + sizes.buffer;
  const uint32_t stride = round_up(glow + 8, std::max(sizes.image, sizes.buffer));

  job().PutSampler(0, {});
  job().PutSampler(sizes.sampler, {.repeats = true});
  // Material i has the texels 10i + 1 and 10i + 2, the tint i + 2 and a green glow of i.
  for (uint32_t i = 0; i < 3; ++i) {
    const auto n = static_cast<float>(i);
    const uint32_t row = kTable + i * stride;
    job().PutTexture(row, job().AddImage({Format::kR32f, 2, 1}, Pack(Ramp(2, 10 * n + 1))));
    const uint32_t sampler = i == 1 ? 1 : 0;
    job().PutUniformBuffer(row + surface,
                           job().AddBuffer(Pack(n + 2, 1.0F, 1.0F, 1.0F, 2.0F, 1.0F, sampler, 0)));
    job().PutResourceData(row + glow, Pack(job().AddBuffer(Pack(0.0F, n, 0.0F, 0.0F)).address));
  }
  const Image color = job().AddImage({Format::kRgba32f, 4, 1}, Pack(std::vector<float>(16)));
  job().PutStorageImage(kFrame, job().AddImage({Format::kR32ui, 4, 1}, Pack(2, 0, 1, 2)));
  job().PutStorageImage(kFrame + sizes.image, color);
  job().Push(Pack(kFrame, kTable));
  job().Run(CompileExample("material_table.comp"));

  // u is 0.25, 0.75, 1.25 and 1.75; only material 1 repeats.
  const std::vector<float> expected = {21 * 4, 2, 0, 1, 2 * 2,  0, 0, 1,
                                       11 * 3, 1, 0, 1, 22 * 4, 2, 0, 1};
  EXPECT_THAT(job().Read<float>(color), ElementsAreArray(expected));
}

}  // namespace
}  // namespace glslang_ext::test
