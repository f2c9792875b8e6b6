// Every heap offset here comes from the generated header.

#include "scene.h"

#include <array>
#include <cstdlib>
#include <cstring>

namespace {

using Color = std::array<uint8_t, 4>;
constexpr int kTextureSize = 32;

struct Material {
  bool (*is_ink)(int x, int y);
  Color paper;
  Color ink;
  shaders_Finish finish;
};

bool Checks(int x, int y) { return (x < 16) != (y < 16); }
bool Stripes(int x, int y) { return (x + y) % 32 < 12; }
bool Dots(int x, int y) { return (x - 16) * (x - 16) + (y - 16) * (y - 16) < 80; }
bool Bricks(int x, int y) { return y % 16 < 2 || (x + y / 16 * 16) % 32 < 2; }
bool Zigzag(int x, int y) { return (y + std::abs(x - 16)) % 16 < 6; }
bool Grid(int x, int y) { return x < 4 || y < 4; }

constexpr Material kMaterials[kBallCount] = {
    {Checks, {220, 40, 40, 255}, {245, 235, 225, 255}, {{2, 2}, 0.6F, 60}},
    {Stripes, {40, 170, 70, 255}, {15, 70, 30, 255}, {{3, 3}, 0.3F, 20}},
    {Dots, {50, 90, 220, 255}, {240, 240, 250, 255}, {{3, 3}, 0.7F, 120}},
    {Bricks, {190, 100, 50, 255}, {215, 205, 190, 255}, {{2, 3}, 0.05F, 4}},
    {Zigzag, {240, 200, 40, 255}, {60, 45, 20, 255}, {{3, 2}, 0.4F, 40}},
    {Grid, {130, 50, 180, 255}, {90, 230, 230, 255}, {{4, 4}, 0.8F, 200}},
};

Buffer MakeBuffer(Gpu& gpu, const void* contents, size_t size) {
  const Buffer buffer =
      gpu.MakeBuffer(size, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                               VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
  std::memcpy(buffer.bytes, contents, size);
  return buffer;
}

Image MakeTexture(Gpu& gpu, const Material& material) {
  std::vector<Color> texels;
  for (int y = 0; y < kTextureSize; ++y) {
    for (int x = 0; x < kTextureSize; ++x)
      texels.push_back(material.is_ink(x, y) ? material.ink : material.paper);
  }
  const Buffer staging = MakeBuffer(gpu, texels.data(), texels.size() * sizeof(Color));
  const Image image = gpu.MakeImage({kTextureSize, kTextureSize},
                                    VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
  const VkBufferImageCopy whole{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                .imageExtent = {kTextureSize, kTextureSize, 1}};
  gpu.Execute([&](VkCommandBuffer commands) {
    vkCmdCopyBufferToImage(commands, staging.handle, image.handle, VK_IMAGE_LAYOUT_GENERAL, 1,
                           &whole);
  });
  return image;
}

// Three across and two down.
Buffer MakeBalls(Gpu& gpu) {
  std::vector<std::array<float, 4>> balls;
  static_assert(sizeof(balls[0]) == shaders_Balls_at_stride);
  for (const float y : {-0.5F, 0.5F}) {
    for (const float x : {-2.0F / 3, 0.0F, 2.0F / 3}) balls.push_back({x, y, 0.3F, 0.45F});
  }
  return MakeBuffer(gpu, balls.data(), balls.size() * sizeof(balls[0]));
}

}  // namespace

shaders_Push WriteScene(Gpu& gpu, Heaps& heaps) {
  const glslang_ext_descriptor_sizes sizes = heaps.sizes();
  const uint32_t base = 1024;  // Any multiple of the descriptor sizes.

  const shaders_Light light{.direction = {-0.48F, -0.6F, 0.64F}, .ambient = 0.3F};
  heaps.WriteBuffer(shaders_scene_light_offset(sizes, base), VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                    MakeBuffer(gpu, &light, sizeof(light)));
  const VkDeviceAddress balls = MakeBalls(gpu).address;
  heaps.WriteData(shaders_scene_balls_offset(sizes, base), &balls, sizeof(balls));

  for (uint32_t i = 0; i < kBallCount; ++i) {
    const Material& material = kMaterials[i];
    const uint32_t row = i * shaders_scene_materials_albedo_stride(sizes);
    heaps.WriteTexture(shaders_scene_materials_albedo_offset(sizes, base) + row,
                       MakeTexture(gpu, material));
    heaps.WriteBuffer(shaders_scene_materials_finish_offset(sizes, base) + row,
                      VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                      MakeBuffer(gpu, &material.finish, sizeof(material.finish)));
  }

  heaps.WriteSampler(shaders_filters_tiled_offset(sizes),
                     {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                      .magFilter = VK_FILTER_LINEAR,
                      .minFilter = VK_FILTER_LINEAR});
  return {.scene = base};
}
