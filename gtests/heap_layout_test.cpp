// Generates random heap blocks, and compares where the module reads each member with a model of the
// layout rule. The model works on plain numbers, one device at a time, where the compiler must work
// on formulas.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

#include "gtests/support/heap_addresses.h"
#include "gtests/support/modules.h"

namespace glslang_ext::test {
namespace {

constexpr DeviceSizes kDevices[] = {
    {32, 32, 32, 32},     {16, 64, 32, 8},
    {128, 32, 16, 16},    {8, 4, 4, 8},  // Some descriptors are less aligned than some plain data.
    {256, 256, 256, 256},                // The most that Vulkan allows.
};
constexpr size_t kDeviceCount = std::size(kDevices);
constexpr uint32_t kLargestDescriptor = 256;

// A number of bytes on each device.
using Sizes = std::array<uint32_t, kDeviceCount>;

template <typename Function>
Sizes PerDevice(Function function) {
  Sizes sizes{};
  for (size_t device = 0; device < kDeviceCount; ++device) sizes[device] = function(device);
  return sizes;
}

Sizes Everywhere(uint32_t bytes) {
  return PerDevice([&](size_t) { return bytes; });
}

uint32_t RoundUp(uint32_t value, uint32_t unit) {
  while (value % unit != 0) ++value;
  return value;
}

// One read of a part of a value: the statement `before` VALUE `after`.
struct Probe {
  std::string before;
  std::string after;
  Sizes offset{};
};

struct Shape {
  std::string type;  // With any qualifiers.
  std::string dimensions;
  Sizes size;
  Sizes alignment;
  std::vector<Probe> probes;
};

// The model. Plain data is scalar-packed, a descriptor is aligned to its size, each offset is the
// previous end rounded up, and a struct is padded to its largest alignment.
class Record {
 public:
  // `offset` counts from the record's start.
  void Add(const std::string& name, const Shape& member, std::optional<uint32_t> offset = {}) {
    const Sizes start =
        PerDevice([&](size_t d) { return offset.value_or(RoundUp(end_[d], member.alignment[d])); });
    for (const Probe& probe : member.probes) {
      probes_.push_back({probe.before, "." + name + probe.after,
                         PerDevice([&](size_t d) { return start[d] + probe.offset[d]; })});
    }
    end_ = PerDevice([&](size_t d) { return start[d] + member.size[d]; });
    alignment_ = PerDevice([&](size_t d) { return std::max(alignment_[d], member.alignment[d]); });
    if (offset) body_ += " layout(offset = " + std::to_string(*offset) + ")";
    body_ += " " + member.type + " " + name + member.dimensions + ";";
  }

  Shape Finish(const std::string& type) const {
    return {type, "", PerDevice([&](size_t d) { return RoundUp(end_[d], alignment_[d]); }),
            alignment_, probes_};
  }

  std::string body() const { return "{" + body_ + " }"; }
  uint32_t latest_end() const { return *std::max_element(end_.begin(), end_.end()); }

 private:
  std::string body_;
  Sizes end_{};
  Sizes alignment_ = Everywhere(1);
  std::vector<Probe> probes_;
};

// `length` is as written between the brackets. Only the element `index` is probed.
Shape ArrayOf(Shape shape, const std::string& length, uint32_t count, uint32_t index) {
  const Sizes stride =
      PerDevice([&](size_t d) { return RoundUp(shape.size[d], shape.alignment[d]); });
  for (Probe& probe : shape.probes) {
    probe.after.insert(0, "[" + std::to_string(index) + "]");
    probe.offset = PerDevice([&](size_t d) { return probe.offset[d] + index * stride[d]; });
  }
  shape.dimensions.insert(0, "[" + length + "]");
  shape.size = PerDevice([&](size_t d) { return count * stride[d]; });
  return shape;
}

constexpr const char* kPrologue = R"(#version 460
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_ray_query : require
#extension GL_EXT_shader_image_load_formatted : require
layout(constant_id = 0) const uint kThree = 3;
layout(buffer_type) buffer Storage { int x; };
layout(buffer_type) uniform Uniform { int x; };
layout(buffer_reference) buffer Reference { int x; };
void Take(texture2D t) {}
void Take(sampler s) {}
void Take(writeonly image2D i) {}
void Take(accelerationStructureEXT a) {}
void Take(Reference r) {}
)";

class Generator {
 public:
  explicit Generator(uint32_t seed) : random_(seed) {}

  // Declares a heap block, and a function for each of its probes: probe0, probe1 and so on.
  void AddBlock() {
    is_sampler_heap_ = OneIn(4);
    const bool is_row_major = OneIn(4);
    Record record;
    for (uint32_t i = 0, count = 1 + Below(6); i < count; ++i) {
      Shape member = BlockMember(is_row_major);
      if (i + 1 == count && OneIn(2)) member = ArrayOf(member, "", 0, Below(50));
      std::optional<uint32_t> offset;
      if (OneIn(6)) offset = RoundUp(record.latest_end() + Below(300), kLargestDescriptor);
      record.Add("m" + std::to_string(i), member, offset);
    }
    // It is added as it is, whatever the members' alignment.
    const uint32_t heap_offset = OneIn(2) ? 0 : 8 * Below(100);
    const std::string name = NewName("heap");
    if (heap_offset != 0) source_ += "layout(heap_offset = " + std::to_string(heap_offset) + ") ";
    if (is_row_major) source_ += "layout(row_major) ";
    source_ += is_sampler_heap_ ? "samplerheap " : "resourceheap ";
    source_ += NewName("Block") + " " + record.body() + " " + name + ";\n";
    for (const Probe& probe : record.Finish("").probes) {
      const std::string function = "probe" + std::to_string(expected_.size()) + "()";
      source_ += "void " + function + " { " + probe.before + name + probe.after + "; }\n";
      calls_ += "  " + function + ";\n";
      expected_.push_back(PerDevice([&](size_t d) { return heap_offset + probe.offset[d]; }));
    }
  }

  std::string source() const { return kPrologue + source_ + "void main() {\n" + calls_ + "}\n"; }
  const std::vector<Sizes>& expected() const { return expected_; }

 private:
  // The distributions of <random> differ between standard libraries; the engine does not.
  uint32_t Below(size_t limit) { return random_() % limit; }
  bool OneIn(uint32_t chances) { return Below(chances) == 0; }
  std::string NewName(const char* stem) { return stem + std::to_string(names_++); }

  Shape BlockMember(bool block_is_row_major) {
    is_row_major_ = block_is_row_major;
    if (OneIn(8)) {
      Shape shape = Descriptor();
      const uint32_t size = kLargestDescriptor * (1 + Below(3));
      shape.type.insert(0, "layout(descriptor_size = " + std::to_string(size) + ") ");
      shape.size = Everywhere(size);
      return MaybeArray(shape);
    }
    if (!OneIn(6)) return Any(0);
    is_row_major_ = OneIn(2);
    Shape shape = MaybeArray(OneIn(2) ? Matrix() : Struct(0));
    shape.type.insert(0, is_row_major_ ? "layout(row_major) " : "layout(column_major) ");
    return shape;
  }

  Shape Any(int depth) {
    switch (Below(depth < 3 ? 12 : 9)) {
      case 0:
      case 1:
      case 2: return MaybeArray(Descriptor());
      case 3: return MaybeArray(Matrix());
      case 4: return MaybeArray({"Reference", "", Everywhere(8), Everywhere(8), {{"Take(", ")"}}});
      case 9:
      case 10:
      case 11: return MaybeArray(Struct(depth));
      default: return MaybeArray(ScalarOrVector());
    }
  }

  Shape MaybeArray(Shape shape) {
    while (OneIn(4) && shape.dimensions.size() < 6) {
      const uint32_t count = 1 + Below(4);
      const std::string length = count == 3 && OneIn(2) ? "kThree" : std::to_string(count);
      shape = ArrayOf(shape, length, count, Below(count));
    }
    return shape;
  }

  Shape Struct(int depth) {
    Record record;
    for (uint32_t i = 0, count = 1 + Below(4); i < count; ++i) {
      record.Add("f" + std::to_string(i), Any(depth + 1));
    }
    const std::string name = NewName("Struct");
    source_ += "struct " + name + " " + record.body() + ";\n";
    return record.Finish(name);
  }

  Shape Descriptor() {
    const auto make = [](const char* type, uint32_t DeviceSizes::*kind, const Probe& probe) {
      const Sizes size = PerDevice([&](size_t d) { return kDevices[d].*kind; });
      return Shape{type, "", size, size, {probe}};
    };
    const Probe take = {"Take(", ")"};
    const Probe read = {"int x = ", ".x"};
    if (is_sampler_heap_) return make("sampler", &DeviceSizes::sampler, take);
    switch (Below(5)) {
      case 0: return make("texture2D", &DeviceSizes::image, take);
      case 1: return make("image2D", &DeviceSizes::image, take);
      case 2: return make("Storage", &DeviceSizes::buffer, read);
      case 3: return make("Uniform", &DeviceSizes::buffer, read);
      default: return make("accelerationStructureEXT", &DeviceSizes::acceleration_structure, take);
    }
  }

  struct Component {
    std::string scalar;
    std::string prefix;  // Of `vec` and `mat`.
    uint32_t size;
  };

  Component AnyComponent(bool is_real) {
    const Component all[] = {{"float16_t", "f16", 2}, {"float", "", 4},      {"double", "d", 8},
                             {"uint8_t", "u8", 1},    {"int16_t", "i16", 2}, {"int", "i", 4},
                             {"bool", "b", 4},        {"uint64_t", "u64", 8}};
    return all[Below(is_real ? 3 : std::size(all))];
  }

  Shape ScalarOrVector() {
    const Component component = AnyComponent(false);
    const uint32_t count = 1 + Below(4);
    const std::string type =
        count == 1 ? component.scalar : component.prefix + "vec" + std::to_string(count);
    return {type,
            "",
            Everywhere(count * component.size),
            Everywhere(component.size),
            {{type + " x = ", ""}}};
  }

  Shape Matrix() {
    const Component component = AnyComponent(true);
    const uint32_t columns = 2 + Below(3);
    const uint32_t rows = 2 + Below(3);
    const uint32_t column = Below(columns);
    const uint32_t row = Below(rows);
    const uint32_t place = is_row_major_ ? row * columns + column : column * rows + row;
    const Probe probe = {
        component.scalar + " x = ", "[" + std::to_string(column) + "][" + std::to_string(row) + "]",
        Everywhere(place * component.size)};
    return {component.prefix + "mat" + std::to_string(columns) + "x" + std::to_string(rows),
            "",
            Everywhere(columns * rows * component.size),
            Everywhere(component.size),
            {probe}};
  }

  std::mt19937 random_;
  int names_ = 0;
  bool is_sampler_heap_ = false;
  bool is_row_major_ = false;
  std::string source_;
  std::string calls_;
  std::vector<Sizes> expected_;
};

void CheckShader(uint32_t seed) {
  Generator generator(seed);
  for (int i = 0; i < 3; ++i) generator.AddBlock();
  const std::string source = generator.source();
  SCOPED_TRACE("seed " + std::to_string(seed) + ":\n" + source);
  const TemporaryFolder folder;
  WriteText(folder / "random.comp", source);
  const Compiled compiled =
      CompileFile("random.comp", folder.path(), {"--target-env", "vulkan1.3"});
  ASSERT_EQ(compiled.process.status, 0) << compiled.process.err;
  ASSERT_EQ(OurComplaint(compiled.module, true), "");
  const Result<spirv::Module> module = spirv::Module::Read(compiled.module);
  ASSERT_TRUE(module);
  for (size_t i = 0; i < generator.expected().size(); ++i) {
    const std::string probe = "probe" + std::to_string(i);
    const Sizes actual =
        PerDevice([&](size_t d) { return FirstHeapAddress(*module, probe, kDevices[d]); });
    ASSERT_EQ(actual, generator.expected()[i]) << probe << ", on each device";
  }
}

TEST(HeapLayoutTest, RandomBlocksFollowTheRule) {
  constexpr uint32_t kShaders = 200;
  // The flag is 0 unless it is given, so every ordinary run checks the same shaders.
  const uint32_t first = kShaders * GTEST_FLAG_GET(random_seed);
  for (uint32_t seed = first; seed < first + kShaders; ++seed) {
    ASSERT_NO_FATAL_FAILURE(CheckShader(seed));
  }
}

// A case worked by hand keeps the model itself honest.
TEST(HeapLayoutTest, TheModelRoundsUpAndPads) {
  const Sizes image = PerDevice([](size_t d) { return kDevices[d].image; });
  const Shape texture = {"texture2D", "", image, image, {{}}};
  const Shape number = {"double", "", Everywhere(8), Everywhere(8), {{}}};
  Record record;
  record.Add("a", number);
  record.Add("b", texture);
  record.Add("c", number);
  const Shape second = ArrayOf(record.Finish("S"), "2", 2, 1);
  EXPECT_EQ(second.probes[0].offset, (Sizes{96, 192, 96, 24, 768}));
  EXPECT_EQ(second.probes[1].offset, (Sizes{128, 256, 128, 32, 1024}));
  EXPECT_EQ(second.probes[2].offset, (Sizes{160, 320, 160, 40, 1280}));
}

}  // namespace
}  // namespace glslang_ext::test
