#pragma once

#include <memory>
#include <mutex>

#include "Driver/platform/child_process.h"
#include "Driver/tools/messages.h"
#include "Driver/tools/tools.h"

namespace glslang_ext {

// Runs them in worker processes, so that a crash is the Failure of one call. A worker is started
// only when none is idle, and is kept, since glslang takes long to build its tables.
class IsolatedTools final : public Tools {
 public:
  // `worker_program` must call RunWorker if its argument is kWorkerArgument.
  explicit IsolatedTools(std::string worker_program) : worker_program_(std::move(worker_program)) {}

  Result<GlslangOutput> Compile(const GlslangJob& job, const HeaderFinder& find) override;
  Result<std::string> DefaultLimits() override;
  Result<std::vector<uint32_t>> Optimize(Words words, const OptimizerSettings& settings) override;
  Result<StockVerdict> Validate(Words words, const ValidateOptions& options) override;
  Result<std::string> Disassemble(Words words, const DisassembleOptions& options) override;
  Result<std::vector<uint32_t>> Assemble(const std::string& text, const std::string& target_env,
                                         bool keeps_numeric_ids) override;
  Result<std::string> SpirvToolsVersion() override;

 private:
  using Worker = std::unique_ptr<platform::ChildProcess>;

  template <typename Reply>
  Result<Reply> Call(MessageKind kind, const std::string& request, const HeaderFinder& find = {});
  Result<Worker> TakeWorker();

  const std::string worker_program_;
  std::mutex mutex_;
  std::vector<Worker> idle_;
};

}  // namespace glslang_ext
