#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "Bridge/bridge.h"
#include "glslang-ext/api/compile.h"
#include "glslang-ext/api/module.h"

namespace glslang_ext {

struct GlslangJob {
  std::vector<Shader> shaders;
  std::vector<GlslangFlag> flags;  // As Bridge/settings.cpp knows them.
};

struct HeaderQuery {
  std::string header;
  bool is_system = false;
  std::string includer;
  size_t depth = 0;  // 1 where the shader itself asks.
};

using HeaderFinder = std::function<std::optional<IncludedFile>(const HeaderQuery&)>;

struct GlslangOutput {
  bridge::CompileStatus status = bridge::CompileStatus::kCompileError;
  std::string log;
  std::string listing;
  std::vector<StageModule> modules;  // Without their targets.
};

struct OptimizerSettings {
  std::string target_env;
  bool is_for_size = false;
  bool preserves_bindings = false;
  bool preserves_members = false;  // Of structs.
  std::optional<uint32_t> max_id_bound;
};

// SPIRV-Tools stops at its first error, and otherwise gives its last warning, if any.
struct StockVerdict {
  bool is_valid = false;
  size_t line = 0;
  std::string message;
};

// All that we ask of glslang and SPIRV-Tools. Calls may run side by side on threads.
class Tools {
 public:
  using Words = std::span<const uint32_t>;

  virtual ~Tools() = default;

  virtual Result<GlslangOutput> Compile(const GlslangJob& job, const HeaderFinder& find) = 0;
  virtual Result<std::string> DefaultLimits() = 0;

  // Validates neither its input nor its output.
  virtual Result<std::vector<uint32_t>> Optimize(Words words,
                                                 const OptimizerSettings& settings) = 0;
  virtual Result<StockVerdict> Validate(Words words, const ValidateOptions& options) = 0;
  virtual Result<std::string> Disassemble(Words words, const DisassembleOptions& options) = 0;
  virtual Result<std::vector<uint32_t>> Assemble(const std::string& text,
                                                 const std::string& target_env,
                                                 bool keeps_numeric_ids) = 0;
  virtual Result<std::string> SpirvToolsVersion() = 0;
};

// The library's are LoadedTools. Each of our programs defines this function anew, with
// IsolatedTools, and the linker then leaves the library's out.
Tools& ToolsOfProgram();

}  // namespace glslang_ext
