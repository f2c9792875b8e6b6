#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glslang-ext/api/diagnostic.h"
#include "glslang-ext/api/heap_emulation.h"
#include "glslang-ext/api/include.h"
#include "glslang-ext/api/result.h"
#include "glslang-ext/api/target.h"

// Compiles GLSL in memory. Nothing here prints or exits, and calls may run side by side on threads.
namespace glslang_ext {

struct Shader {
  std::string name;  // For diagnostics, and for the include callback.
  std::string text;
  Stage stage = Stage::kVertex;
};

// Whose rules apply.
enum class Client : uint8_t {
  kVulkan,
  kOpenGl,
  kNone,  // The shader is checked, and no module is made.
};

enum class FrontEnd : uint8_t {
  kAuto,  // The native one, unless the shader or an option needs what only glslang implements.
  kNative,
  kGlslang,
};

enum class DebugLevel : uint8_t { kNone, kNames, kLines, kNonSemantic, kNonSemanticWithSource };
enum class Optimization : uint8_t { kNone, kPerformance, kSize };
// The native one takes only the native front end's modules; glslang's always go to SPIRV-Tools.
enum class Optimizer : uint8_t { kNative, kSpirvTools };
enum class Warnings : uint8_t { kShown, kHidden, kAsErrors };

enum class ResourceClass : uint8_t {
  kSampler,
  kTexture,
  kCombinedSampler,
  kImage,
  kUniformBuffer,
  kStorageBuffer,
  kAccelerationStructure,
};

// Adds `base` to bindings. A shift for one set takes the place of a shift for all sets.
struct ResourceShift {
  ResourceClass resources;
  uint32_t base;
  std::optional<uint32_t> set;
  std::optional<Stage> stage;
};

// The descriptor set of the resources that state none.
struct DefaultSet {
  uint32_t set;
  std::optional<Stage> stage;
};

// A line of a .conf file, such as {"MaxDrawBuffers", 8}.
struct Limit {
  std::string name;
  int value;
};

// A flag of glslangValidator's that the native front end knows nothing of, under its long name if
// it has one: {"--set-default-uniform-block", {"Globals", "0", "1"}}.
struct GlslangFlag {
  std::string name;
  std::vector<std::string> values;
  std::optional<Stage> stage;
};

struct CompileOptions {
  Client client = Client::kVulkan;
  Target target;
  FrontEnd front_end = FrontEnd::kAuto;

  std::optional<LanguageVersion> version;  // Overrides `#version`.
  std::string preamble;                    // Read as if it followed `#version`.
  IncludeCallback include;
  std::vector<Limit> limits;                // Those not named keep their defaults.
  std::string source_entry_point = "main";  // The function to start in.
  std::string entry_point = "main";         // What the module calls it.

  bool auto_map_bindings = false;
  bool auto_map_locations = false;
  std::vector<ResourceShift> shifts;
  std::vector<DefaultSet> default_sets;
  bool invert_y = false;   // Negates the y of `gl_Position`.
  bool nan_clamp = false;  // `min`, `max` and `clamp` prefer the operand that is a number.

  // Gives heap structs the `Block` that stock spirv-val demands.
  bool legacy_heap_blocks = false;
  // The stride of resource-heap arrays that state none: the larger of the image and the buffer
  // descriptor size, or else a number of bytes, or else with 0 the size of their own descriptor.
  bool unified_heap_stride = false;
  uint32_t heap_stride = 0;

  DebugLevel debug = DebugLevel::kNames;
  Optimization optimization = Optimization::kNone;
  bool preserve_bindings = false;  // The optimiser keeps resources that are not used.
  // Runs the whole validator, and not only the heap rules.
  bool validate = false;

  Warnings warnings = Warnings::kShown;
  DiagnosticsFormat diagnostics_format = DiagnosticsFormat::kText;
  bool absolute_paths = false;  // In diagnostics.

  std::vector<GlslangFlag> glslang_flags;

  // As in glslc: `__FILE__` is the file's name, and preprocessed text names the included files.
  bool names_files = false;
  std::optional<uint32_t> max_id_bound;  // Of an optimised module; by default 4,194,303.

  HeapEmulation heap_emulation;
  // Under emulation, also make `real_heap_module`, for InspectEmulatedModule.
  bool keep_real_heap_module = false;

  Optimizer optimizer = Optimizer::kNative;
};

enum class Outcome : uint8_t {
  kSuccess,
  kError,
  // Under FrontEnd::kNative: the shader may be right, but needs what only glslang implements.
  kUnsupported,
};

struct FrontEndUse {
  std::string shader;
  FrontEnd front_end;  // Never kAuto.
  std::string reason;  // Under kAuto, what the native front end lacked.
};

struct Report {
  Outcome outcome = Outcome::kError;
  std::string diagnostics;               // In the format asked for. A success may have warnings.
  std::vector<std::string> error_names;  // Such as "undeclared-identifier", in order.
  std::string unsupported_feature;
  std::vector<std::string> included_files;  // Each once, in the order first read.
  std::vector<FrontEndUse> front_ends;      // One for each shader.
  // Preprocessed source, or what a GlslangFlag such as "-q" asks to see.
  std::string text;
  std::vector<Diagnostic> diagnostic_list;  // What `diagnostics` says, as data.
};

struct CompileResult : Report {
  std::vector<uint32_t> module;            // Empty unless it succeeded.
  Target target;                           // That of the options, raised if the shader needs it.
  std::vector<uint32_t> real_heap_module;  // Empty unless it is asked for and there are heaps.
};

CompileResult Compile(const Shader& shader, const CompileOptions& options);

struct StageModule {
  Stage stage;
  Target target;
  std::vector<uint32_t> words;
  std::vector<uint32_t> real_heap_module;  // As in CompileResult.
};

struct ProgramResult : Report {
  std::vector<StageModule> modules;  // In the order of Stage. None unless all succeeded.
};

// Makes a module for each stage. Shaders of one stage are linked, which only glslang can do.
ProgramResult CompileProgram(std::span<const Shader> shaders, const CompileOptions& options);

// Sets `text`. Under Client::kNone, the macro `VULKAN` is undefined and any GLSL version passes.
Report PreprocessToText(const Shader& shader, const CompileOptions& options);

// Vulkan 1.`minor`, from 0 to 4, with the latest SPIR-V that it is sure to take.
Target VulkanTarget(int minor);

// Reads the text of a .conf file.
Result<std::vector<Limit>> ParseLimits(std::string_view text);
// The text of a .conf file that names every limit.
Result<std::string> DefaultLimits();

// Of this library: "0.1.0".
std::string_view Version();

}  // namespace glslang_ext
