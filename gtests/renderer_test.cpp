// Runs examples/renderer. Under the validation layer, whatever the layer says is in its output.

#include <gmock/gmock.h>

#include <array>
#include <cstdlib>

#include "gtests/support/gpu_fixture.h"
#include "gtests/support/process.h"
#include "gtests/support/validation_layer.h"

namespace glslang_ext::test {
namespace {

constexpr std::string_view kPpmHeader = "P6\n480 320\n255\n";
constexpr size_t kWidth = 480;
constexpr size_t kCell = 160;  // Each ball has a square of this size.

class RendererTest : public GpuTest {
 protected:
  Finished Launch(const std::string& driver, const std::vector<std::string>& flags) {
    // The drivers' compilers leak.
    std::vector<std::string> command = {"env", "VK_DRIVER_FILES=" + driver,
                                        "LSAN_OPTIONS=detect_leaks=0"};
    if (IsUnderLayer()) command.emplace_back("VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation");
    command.emplace_back(GLSLANG_EXT_BINARY_DIR "/bin/heap-renderer");
    command.insert(command.end(), flags.begin(), flags.end());
    command.emplace_back("picture.ppm");
    return RunProgram(command, folder_.path());
  }

  // The red, green and blue bytes of a picture that must have been drawn with `form`.
  std::string Draw(const std::string& driver, const std::vector<std::string>& flags,
                   const std::string& form) {
    const Finished finished = Launch(driver, flags);
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.out, ::testing::MatchesRegex("drew with " + form + " heaps on [^\n]*\n"));
    const std::string file = ReadText(folder_ / "picture.ppm");
    EXPECT_TRUE(file.starts_with(kPpmHeader));
    EXPECT_EQ(file.size(), kPpmHeader.size() + kCell * kCell * 6 * 3);
    return file.substr(kPpmHeader.size());
  }

  TemporaryFolder folder_;
};

// The channels in falling order of their sums over the middle of a ball, such as "rgb" for orange.
std::string HueOfBall(const std::string& picture, size_t ball) {
  std::array<std::pair<size_t, char>, 3> sums = {{{0, 'r'}, {0, 'g'}, {0, 'b'}}};
  for (size_t y = kCell / 4; y < 3 * kCell / 4; ++y) {
    for (size_t x = kCell / 4; x < 3 * kCell / 4; ++x) {
      const size_t pixel = (ball / 3 * kCell + y) * kWidth + ball % 3 * kCell + x;
      for (size_t i = 0; i < 3; ++i) sums[i].first += static_cast<uint8_t>(picture[3 * pixel + i]);
    }
  }
  std::sort(sums.rbegin(), sums.rend());
  return {sums[0].second, sums[1].second, sums[2].second};
}

TEST_F(RendererTest, AllThreeFormsDrawTheSamePictureOnLavapipe) {
  const std::string picture = Draw(GLSLANG_EXT_LAVAPIPE_ICD, {}, "real");
  std::vector<std::string> hues;
  for (size_t ball = 0; ball < 6; ++ball) hues.push_back(HueOfBall(picture, ball));
  EXPECT_THAT(hues, ::testing::ElementsAre("rgb", "gbr", "bgr", "rgb", "rgb", "brg"));
  for (const std::string form : {"real", "mutable", "typed"})
    EXPECT_TRUE(Draw(GLSLANG_EXT_LAVAPIPE_ICD, {"--heaps", form}, form) == picture) << form;
}

TEST_F(RendererTest, SwiftShaderGetsTheTypedFormAndDrawsItToo) {
  const std::string swiftshader = GLSLANG_EXT_SWIFTSHADER_ICD;
  if (swiftshader.ends_with("NOTFOUND")) return CannotRun("no SwiftShader; see docs/testing.md");
  const std::string expected = Draw(GLSLANG_EXT_LAVAPIPE_ICD, {}, "real");
  const std::string picture = Draw(swiftshader, {}, "typed");
  ASSERT_EQ(picture.size(), expected.size());
  // Drivers round differently as they filter, blend and raise to a power.
  int largest_difference = 0;
  for (size_t i = 0; i < picture.size(); ++i) {
    const int difference = static_cast<uint8_t>(picture[i]) - static_cast<uint8_t>(expected[i]);
    largest_difference = std::max(largest_difference, std::abs(difference));
  }
  EXPECT_LE(largest_difference, 4);

  const Finished forced = Launch(swiftshader, {"--heaps", "real"});
  EXPECT_EQ(forced.status, 1);
  EXPECT_THAT(forced.err, ::testing::HasSubstr("no device has what real heaps need"));
}

}  // namespace
}  // namespace glslang_ext::test
