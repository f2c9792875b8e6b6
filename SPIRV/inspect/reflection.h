#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "SPIRV/analysis/descriptor_sizes.h"
#include "SPIRV/analysis/formula.h"
#include "glslang-ext/api/diagnostic.h"
#include "glslang-ext/api/heap_emulation.h"

// What a host needs to know about a module, as plain data that outlives it. Names are as the
// module has them, and may hold any bytes.

namespace glslang_ext::spirv {

struct DataType;

struct DataMember {
  std::string name;
  uint32_t offset;
  std::shared_ptr<const DataType> type;
};

// A type and how it lies in memory, with specialization constants at their defaults.
struct DataType {
  enum class Kind : uint8_t {
    kBool,
    kSigned,
    kUnsigned,
    kFloat,
    kPointer,
    kVector,
    kMatrix,
    kArray,
    kRuntimeArray,
    kStruct,
    kOpaque,
  };

  Kind kind = Kind::kOpaque;
  spv::Id id = 0;
  std::string name;  // As in GLSL: "vec3", "Light[4]".

  // A runtime array counts for one element.
  uint64_t size = 0;
  uint64_t size_no_padding = 0;  // Less than `size` only for a struct.

  // Of a vector, an array or a matrix. A matrix's elements are the vectors that lie in a row in
  // memory: its columns, or its rows if it is row-major.
  std::shared_ptr<const DataType> element;
  uint32_t length = 0;
  uint32_t stride = 0;
  bool is_row_major = false;
  bool is_length_specializable = false;

  std::vector<DataMember> members;

  bool is_array() const { return kind == Kind::kArray || kind == Kind::kRuntimeArray; }
  // What is left without the arrays around it.
  const DataType& innermost() const { return is_array() ? element->innermost() : *this; }
};

enum class ResourceKind : uint8_t {
  kUniformBuffer,
  kStorageBuffer,
  kSampledImage,
  kStorageImage,
  kCombinedImageSampler,
  kUniformTexelBuffer,
  kStorageTexelBuffer,
  kInputAttachment,
  kSampler,
  kAccelerationStructure,
  kTensor,
  kData,  // Plain data in a heap.
  kPushConstant,
  kShaderRecord,
};

struct ArrayDimension {
  std::optional<Formula> length;  // Nothing if it is unsized.
  Formula stride;                 // Only in a heap.
};

struct HeapPlace {
  bool is_sampler_heap;
  // Resources that share a view are the members of one heap block, or one heap array.
  uint32_t view;
  std::string view_name;
  Formula view_offset;  // The `heap_offset`.
  Formula offset;       // Of the first element, from the start of the heap.
  Formula size;         // Of one element.
};

struct Resource {
  std::string name;
  ResourceKind kind;
  std::string type;  // Of one element; for a buffer, of its data. Empty if nothing says.

  bool is_reached = true;  // False for the other members of a heap block that is reached.
  bool is_read = false;
  bool is_written = false;
  bool is_atomic = false;
  bool is_compared = false;  // A comparison sampler, or a depth texture.

  std::optional<uint32_t> set;
  std::optional<uint32_t> binding;
  std::optional<HeapPlace> heap;
  std::vector<ArrayDimension> dimensions;  // From the outermost.

  std::string format;  // Of an image that has one.
  std::optional<uint32_t> input_attachment_index;
  std::optional<uint32_t> bank;  // Of push constants, with the byte of it at which they start.
  std::optional<uint32_t> member_offset;
  std::shared_ptr<const DataType> data;  // Null for a handle, or a buffer that is never opened.

  bool is_buffer() const {
    return kind == ResourceKind::kUniformBuffer || kind == ResourceKind::kStorageBuffer;
  }
};

struct StageVariable {
  std::string name;
  std::string type;
  std::optional<uint32_t> location;
  std::optional<uint32_t> component;
  std::optional<uint32_t> index;
  std::string built_in;
  bool is_flat = false;
  bool is_patch = false;
};

struct SpecConstant {
  uint32_t id;  // The SpecId.
  std::string name;
  std::string type;
  uint64_t size;  // In a VkSpecializationMapEntry.
  std::variant<bool, int64_t, uint64_t, double> default_value;
};

struct WorkgroupExtent {
  uint32_t size = 1;
  std::optional<uint32_t> spec_id;
};

// A variable that an entry point lists in its interface, but whose code never names it.
struct UnreachedVariable {
  std::string name;
  std::string storage_class;
  std::optional<uint32_t> set;
  std::optional<uint32_t> binding;
  std::optional<uint32_t> location;
};

struct EntryPoint {
  std::string name;
  std::string stage;
  std::vector<Resource> resources;  // By set and binding, then those in heaps.
  std::vector<Resource> push_constants;
  std::vector<Resource> shader_records;
  std::vector<SpecConstant> spec_constants;
  std::vector<StageVariable> inputs;
  std::vector<StageVariable> outputs;
  std::vector<UnreachedVariable> unreached;
  std::optional<std::array<WorkgroupExtent, 3>> workgroup_size;
  uint64_t storage_size = 0;  // The sizes of the uniform and storage buffers, added up.
};

// A binding of the descriptor set that stands for the heaps.
struct EmulatedBinding {
  uint32_t number;
  std::vector<ResourceKind> kinds;  // Its descriptor type; if it is mutable, those in use.
  bool is_mutable = false;
  bool is_array = true;  // Otherwise it is the one buffer that holds a heap's bytes.
};

// What the host must provide for a module whose heaps are emulated.
struct EmulatedHeaps {
  HeapEmulation options;
  std::vector<EmulatedBinding> bindings;  // Those that the module uses, in order.
  std::vector<std::string> features;      // As Vulkan's structs name them.
};

struct Reflection {
  // On one line, with "@1" for the first of `shared_parts`.
  std::string TextOf(Formula formula) const;

  std::string spirv_version;
  // A device must offer all that a module declares, whichever entry point it runs.
  std::vector<std::string> capabilities;
  std::vector<std::string> extensions;
  std::vector<EntryPoint> entry_points;
  std::vector<std::shared_ptr<const DataType>> buffer_references;  // The structs behind them.
  std::optional<EmulatedHeaps> emulated_heaps;
  std::vector<Diagnostic> warnings;

  DescriptorSizes descriptor_sizes;  // Those that were given, which the formulas no longer name.
  Formulas formulas;
  // The long parts of the resources' formulas, sorted. Each offset of a heap block builds on the
  // one before, so to write them all out would take the square of the block's length.
  std::vector<Formula> shared_parts;
};

// The runtime array that a buffer's data is, or ends in.
std::optional<DataMember> FindRuntimeArray(const DataType& data);

// "storage_buffer".
std::string_view ToString(ResourceKind kind);
// "read", "write", "read_write" or "none".
std::string_view AccessOf(const Resource& resource);

}  // namespace glslang_ext::spirv
