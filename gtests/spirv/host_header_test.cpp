#include <dlfcn.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "gtests/support/gpu_fixture.h"
#include "gtests/support/modules.h"

namespace glslang_ext {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr char kShader[] = R"(#version 460
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;

layout(push_constant) uniform Push { float bias; uvec3 picks; uint base; } push;
layout(descriptor_heap) writeonly buffer Results { float values[]; } results[];
layout(descriptor_heap, r32f) readonly uniform image2D Reads[];

layout(buffer_type) uniform Tint { float new; float steps[2]; layout(row_major) mat2 turn; };
struct Material { uint64_t tag; texture2D albedo; Tint tint; };
layout(heap_offset = push.base) resourceheap Scene { uint64_t count; Material materials[3]; } scene;
layout(heap_offset = 256) samplerheap Filters { sampler unused; sampler smooth_one; } filters;

void main() {
  uint i = push.picks.z;
  results[1].values[0] = float(scene.count) + push.bias;
  results[1].values[1] = float(scene.materials[i].tag);
  results[1].values[2] = textureLod(sampler2D(scene.materials[i].albedo, filters.smooth_one),
                                    vec2(0.5), 0).x;
  results[1].values[3] = scene.materials[i].tint.new + scene.materials[i].tint.steps[1];
  results[1].values[4] = scene.materials[i].tint.turn[0][1];
  results[1].values[5] = imageLoad(Reads[push.picks.x], ivec2(1, 0)).x;
})";

// Knows no offset, stride or layout but through scene.h.
constexpr char kHost[] = R"(
#include "scene.h"
enum { kResults, kImage, kTexture, kUniforms, kData, kSampler, kPush };
typedef void Put(void* job, int what, uint32_t offset, const void* bytes, size_t size);

void fill(void* job, Put* put, uint32_t buffer, uint32_t image, uint32_t sampler) {
  const glslang_ext_descriptor_sizes sizes = {buffer, image, sampler};
  const scene_Push push = {.bias = 0.5f, .picks = {3, 0, 2}, .base = 1024};
  const uint32_t row = push.picks[2] * scene_scene_materials_tag_stride(sizes);
  const uint64_t count = 7;
  const uint64_t tag = 42;
  scene_Tint tint = {.new_ = 100};
  tint.steps[1].value = 20;
  tint.turn[1][0] = 9;

  put(job, kPush, 0, &push, sizeof push);
  put(job, kResults, scene_results_offset(sizes) + scene_results_stride(sizes), NULL, 0);
  put(job, kImage, scene_Reads_offset(sizes) + push.picks[0] * scene_Reads_stride(sizes), NULL, 0);
  put(job, kData, scene_scene_count_offset(sizes, push.base), &count, sizeof count);
  put(job, kData, scene_scene_materials_tag_offset(sizes, push.base) + row, &tag, sizeof tag);
  put(job, kTexture, scene_scene_materials_albedo_offset(sizes, push.base) + row, NULL, 0);
  put(job, kUniforms, scene_scene_materials_tint_offset(sizes, push.base) + row, &tint, sizeof tint);
  put(job, kSampler, scene_filters_smooth_one_offset(sizes), NULL, 0);
})";

class HostHeader : public test::GpuTest {
 protected:
  // As in kHost.
  enum What { kResults, kImage, kTexture, kUniforms, kData, kSampler, kPush };

  static void Put(void* self, What what, uint32_t offset, const char* data, size_t size) {
    HostHeader& test = *static_cast<HostHeader*>(self);
    test::ComputeJob& job = test.job();
    const test::Bytes bytes(data, data + size);
    const auto two_texels = [&](float left, float right) {
      return job.AddImage({test::Format::kR32f, 2, 1}, test::Pack(left, right));
    };
    switch (what) {
      case kResults: return job.PutStorageBuffer(offset, test.results_);
      case kImage: return job.PutStorageImage(offset, two_texels(5, 6));
      case kTexture: return job.PutTexture(offset, two_texels(10, 20));
      case kUniforms: return job.PutUniformBuffer(offset, job.AddBuffer(bytes));
      case kData: return job.PutResourceData(offset, bytes);
      case kSampler: return job.PutSampler(offset, {.is_linear = true});
      case kPush: return job.Push(bytes);
    }
  }

  test::Buffer results_{};
};

TEST_F(HostHeader, IsAllThatAHostNeedsToFillTheHeaps) {
  const test::TemporaryFolder folder;
  test::WriteText(folder / "scene.comp", kShader);
  test::WriteText(folder / "host.c", kHost);
  ASSERT_EQ(
      test::RunCompiler({"inspect", "--header", "--prefix", "scene", "scene.comp", "-o", "scene.h"},
                        folder.path())
          .err,
      "");
  ASSERT_EQ(test::RunProgram({GLSLANG_EXT_CXX_COMPILER, "-x", "c", "-std=c11", "-shared", "-fPIC",
                              "host.c", "-o", "host.so"},
                             folder.path())
                .err,
            "");
  const std::unique_ptr<void, int (*)(void*)> host(dlopen((folder / "host.so").c_str(), RTLD_NOW),
                                                   dlclose);
  ASSERT_TRUE(host);
  const auto fill = reinterpret_cast<void (*)(void*, decltype(&Put), uint32_t, uint32_t, uint32_t)>(
      dlsym(host.get(), "fill"));

  results_ = job().AddBuffer(test::Pack(std::vector<float>(6)));
  const test::QueriedSizes sizes = job().sizes();
  fill(static_cast<HostHeader*>(this), Put, sizes.buffer, sizes.image, sizes.sampler);
  job().Run(Compile(kShader));
  EXPECT_THAT(job().Read<float>(results_), ElementsAre(7.5, 42, 15, 120, 9, 6));
}

TEST(InspectShader, PassesFlagsToTheCompilerAndShowsItsErrors) {
  const test::TemporaryFolder folder;
  test::WriteText(folder / "a.glsl",
                  "#version 460\nlayout(local_size_x = WIDTH) in;\nvoid main() {}");
  const auto inspect = [&](const char* flag) {
    return test::RunCompiler({"inspect", "-S", "comp", flag, "a.glsl"}, folder.path());
  };
  EXPECT_THAT(inspect("-DWIDTH=24").out, HasSubstr("Workgroup size: 24 x 1 x 1"));
  const test::Finished refused = inspect("--json");
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, HasSubstr("a.glsl:2:"));
}

TEST(HostHeaderText, SaysWhereBankedPushConstantsGo) {
  const test::TemporaryFolder folder;
  const std::string shader = GLSLANG_EXT_SOURCE_DIR "/Test/layout_push_banks.vert";
  const auto run = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), GLSLANG_EXT_EXECUTABLE);
    return test::RunProgram(arguments, folder.path());
  };
  ASSERT_EQ(run({"-V", shader, "-o", "banks.spv"}).status, 0);
  EXPECT_THAT(run({"inspect", "banks.spv"}).out, HasSubstr("in bank 2, from byte 16"));
  EXPECT_THAT(run({"inspect", "banks.spv", "--json"}).out, HasSubstr(R"("member_offset": 16)"));
  EXPECT_THAT(run({"inspect", "banks.spv", "--header", "--prefix", "banks"}).out,
              HasSubstr("enum { banks_Second_bank = 2, banks_Second_member_offset = 16 };"));
}

}  // namespace
}  // namespace glslang_ext
