#include "gtests/differential/execution.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>

#include "gtests/differential/compilers.h"
#include "gtests/differential/draw_job.h"
#include "gtests/differential/text.h"
#include "gtests/differential/texture_kinds.h"
#include "gtests/support/validation_layer.h"

namespace glslang_ext::test {
namespace {

using std::to_string;

constexpr size_t kWordsPerResult = size_t{4} * kLanes;
constexpr size_t kDataBlockBytes = 32 << 10;
// Of each word of a data block.
constexpr uint32_t kRandomBits = 0x807F807F;
constexpr uint32_t kFixedBits = 0x40004000;
constexpr char kUnwritten = '\x55';

constexpr const char* kTriangle = R"(#version 460
layout(location = 0) out vec4 p;
void main() {
  vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0;
  gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
  p = vec4(0.11, 0.17, 0.83, 0.31) + mat2x4(0.7, 0.1, -0.3, 0.4, 0.1, 0.6, -0.4, 0.2) * corner;
})";

Bytes RandomBytes(size_t count, Dice& dice) {
  Bytes bytes;
  while (bytes.size() < count) bytes += Pack(dice.Bits());
  return bytes.substr(0, count);
}

// Any float of any width in it is small and finite, so no model of the layouts is needed. The
// zeros are for `false`.
Bytes DataBlock(Dice& dice) {
  constexpr uint64_t kBothHalves = 0x100000001;
  std::vector<uint64_t> words(kDataBlockBytes / sizeof(uint64_t));
  for (uint64_t& word : words) {
    if (dice.Percent(85))
      word = (dice.Bits() & kRandomBits * kBothHalves) | kFixedBits * kBothHalves;
  }
  return Pack(words);
}

Bytes BlankResults(const GeneratedShader& shader) {
  return Bytes(shader.results.size() * kWordsPerResult * sizeof(uint32_t), kUnwritten);
}

Bytes Texels(const ImageSpec& shape, Dice& dice) {
  size_t count = 0;
  for (uint32_t level = 0; level < shape.levels; ++level) {
    const size_t slices = shape.kind == ImageKind::k3d ? shape.slices >> level : shape.slices;
    count += slices * (shape.width >> level) * (shape.height >> level);
  }
  if (shape.format != Format::kDepth32f) return RandomBytes(count * sizeof(uint32_t), dice);
  std::vector<float> depths(count);
  for (float& depth : depths) depth = static_cast<float>(dice.Below(256)) / 256;
  return Pack(depths);
}

Effects Dispatch(const GeneratedShader& shader, std::span<const uint32_t> module, Dice& dice) {
  ComputeJob job;
  const Buffer results = job.AddBuffer(BlankResults(shader));
  job.PutStorageBuffer(ComputeJob::Binding(kResultsBinding), results);
  job.PutUniformBuffer(ComputeJob::Binding(kNoiseBinding), job.AddBuffer(RandomBytes(32, dice)));
  std::vector<Buffer> blocks;
  for (int number = 0; number < kDataBlocks; ++number) {
    blocks.push_back(job.AddBuffer(DataBlock(dice)));
    const uint32_t offset = ComputeJob::Binding(kFirstFreeBinding + number);
    if (shader.is_uniform_block[number]) {
      job.PutUniformBuffer(offset, blocks.back());
    } else {
      job.PutStorageBuffer(offset, blocks.back());
    }
  }
  job.Push(Pack(blocks.front().address));
  const ImageSpec shape{Format::kR32ui, 4, 4};
  const Image image = job.AddImage(shape, Texels(shape, dice));
  job.PutStorageImage(ComputeJob::Binding(kFirstFreeBinding + kDataBlocks), image);
  for (size_t id = 0; id < shader.specializations.size(); ++id) {
    job.Specialize(id, shader.specializations[id]);
  }
  job.Run(module);

  Effects effects{job.Read<uint32_t>(results)};
  for (const Buffer block : blocks) effects.memory.push_back(job.Read<uint32_t>(block));
  effects.memory.push_back(job.Read<uint32_t>(image));
  return effects;
}

Effects Draw(const GeneratedShader& shader, std::span<const uint32_t> module, Dice& dice) {
  static const Judgement triangle = CompileNatively({kTriangle, Stage::kVertex});
  if (triangle.verdict != Verdict::kAccepted) throw std::runtime_error(triangle.reason);
  DrawJob job;
  const std::span<char> results =
      job.BindBuffer(kResultsBinding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, BlankResults(shader))
          .bytes();
  job.BindBuffer(kNoiseBinding, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, RandomBytes(32, dice));
  const ImageSpec& shape = kTextureKinds[shader.texture_kind].shape;
  job.BindTexture(kFirstFreeBinding, shape, Texels(shape, dice));
  job.Draw(triangle.module, module, {4, kLanes / 4});
  return {Unpack<uint32_t>({results.begin(), results.end()})};
}

bool Agree(Comparison comparison, uint32_t ours, uint32_t theirs) {
  if (ours == theirs || comparison == Comparison::kBits) return ours == theirs;
  // Vulkan lets sin and its like be this far from what a compiler folds them to.
  float tolerance = comparison == Comparison::kNearHalves ? 3e-2F : 1e-3F;
  if (comparison == Comparison::kExactFloats) tolerance = 0;
  const float wanted = std::bit_cast<float>(theirs);
  return std::abs(std::bit_cast<float>(ours) - wanted) <=
         tolerance * std::max(1.0F, std::abs(wanted));
}

std::string Spell(Comparison comparison, uint32_t word) {
  return comparison == Comparison::kBits ? to_string(word) : to_string(std::bit_cast<float>(word));
}

// The sign of a floating-point zero is not defined, nor whether a copied `true` becomes 1.
bool MeanTheSame(uint32_t ours, uint32_t theirs) {
  const auto without_sign_of_zero = [](uint32_t word) {
    for (const int shift : {0, 16}) {
      if ((word >> shift & 0xFFFF) == 0x8000) word ^= 0x8000U << shift;
    }
    return word;
  };
  const auto [low, high] = std::minmax(ours, theirs);
  return without_sign_of_zero(ours) == without_sign_of_zero(theirs) ||
         (low == 1 && (high & ~kRandomBits) == kFixedBits);
}

}  // namespace

Effects Execute(const GeneratedShader& shader, std::span<const uint32_t> module, Dice dice) {
  // The layer specializes a module with SPIRV-Tools and validates the result, but that folding
  // breaks some valid vector conversions of specialization constants, in glslang's modules too.
  constexpr const char* kFaultOfTheLayer = "pSpecializationInfo-06849";
  // This runs in a copy of the process, where a failure of the test would be lost.
  Effects effects;
  for (const std::string& message : InterceptFailures([&] {
         effects = (shader.stage == Stage::kCompute ? Dispatch : Draw)(shader, module, dice);
       })) {
    if (effects.layer_message.empty() && !Contains(message, kFaultOfTheLayer))
      effects.layer_message = message;
  }
  return effects;
}

std::string Difference(const GeneratedShader& shader, const Effects& ours, const Effects& theirs) {
  // Two runs that did nothing would agree.
  if (Pack(ours.results) == BlankResults(shader)) return "our module stored no result";
  for (size_t at = 0; at < ours.results.size(); ++at) {
    const Comparison comparison = shader.results[at / kWordsPerResult];
    if (Agree(comparison, ours.results[at], theirs.results[at])) continue;
    return Fill("results[$0].$1 is $2, and in the reference $3",
                {to_string(at / 4),
                 {"xyzw"[at % 4]},
                 Spell(comparison, ours.results[at]),
                 Spell(comparison, theirs.results[at])});
  }
  for (size_t number = 0; number < ours.memory.size(); ++number) {
    const std::vector<uint32_t>& words = ours.memory[number];
    const auto at =
        std::mismatch(words.begin(), words.end(), theirs.memory[number].begin(), MeanTheSame).first;
    if (at == words.end()) continue;
    return Fill("binding $0 differs at byte $1",
                {to_string(kFirstFreeBinding + number), to_string((at - words.begin()) * 4)});
  }
  return "";
}

}  // namespace glslang_ext::test
