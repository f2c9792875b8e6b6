#pragma once

#include "Driver/tools/tools.h"

namespace glslang_ext {

// Runs them in this process, and loads each library on first use.
class LoadedTools final : public Tools {
 public:
  Result<GlslangOutput> Compile(const GlslangJob& job, const HeaderFinder& find) override;
  Result<std::string> DefaultLimits() override;
  Result<std::vector<uint32_t>> Optimize(Words words, const OptimizerSettings& settings) override;
  Result<StockVerdict> Validate(Words words, const ValidateOptions& options) override;
  Result<std::string> Disassemble(Words words, const DisassembleOptions& options) override;
  Result<std::vector<uint32_t>> Assemble(const std::string& text, const std::string& target_env,
                                         bool keeps_numeric_ids) override;
  Result<std::string> SpirvToolsVersion() override;
};

}  // namespace glslang_ext
