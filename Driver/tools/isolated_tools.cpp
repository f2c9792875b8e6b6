#include "Driver/tools/isolated_tools.h"

#include "Driver/platform/shared_library.h"
#include "Driver/tools/worker.h"

namespace glslang_ext {
namespace {

using enum MessageKind;

std::string ToolOf(MessageKind kind) {
  return kind == kCompile || kind == kDefaultLimits ? "glslang" : "SPIRV-Tools";
}

std::string LibraryOf(MessageKind kind) {
  const bool is_bridged = kind == kCompile || kind == kDefaultLimits || kind == kOptimize;
  return platform::SharedLibrary::FileName(is_bridged ? "glslang-ext-bridge"
                                                      : "glslang-ext-spirv-tools");
}

// Nothing if the worker breaks off or talks nonsense.
template <typename Reply>
std::optional<Result<Reply>> AwaitReply(const platform::Channel& channel,
                                        const HeaderFinder& find) {
  while (const std::optional<std::string> message = channel.Receive()) {
    if (Reply reply; Decode(*message, kReply, reply)) return Result<Reply>(std::move(reply));
    if (Failure failure; Decode(*message, kFailure, failure.message)) return Result<Reply>(failure);
    HeaderQuery query;
    if (!find || !Decode(*message, kFindHeader, query)) break;
    if (!channel.Send(Encode(kReply, find(query)))) break;
  }
  return std::nullopt;
}

}  // namespace

Result<IsolatedTools::Worker> IsolatedTools::TakeWorker() {
  const std::lock_guard lock(mutex_);
  if (idle_.empty()) return platform::ChildProcess::Start(worker_program_, kWorkerArgument);
  Worker worker = std::move(idle_.back());
  idle_.pop_back();
  return worker;
}

template <typename Reply>
Result<Reply> IsolatedTools::Call(MessageKind kind, const std::string& request,
                                  const HeaderFinder& find) {
  Result<Worker> worker = TakeWorker();
  if (!worker) {
    return Failure{"cannot load " + LibraryOf(kind) + ", as `" + worker_program_ +
                   "` does not start: " + worker.failure().message};
  }
  const platform::Channel& channel = (*worker)->channel();
  std::optional<Result<Reply>> reply;
  if (channel.Send(request)) reply = AwaitReply<Reply>(channel, find);
  if (!reply) {
    const std::string message = ToolOf(kind) + " crashed (" + (*worker)->Finish() + ')';
    // A Failure of Compile means that there is no glslang, and this is one shader's error.
    if constexpr (std::is_same_v<Reply, GlslangOutput>) return Reply{.log = "ERROR: " + message};
    return Failure{message};
  }
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(*worker));
  return std::move(*reply);
}

Result<GlslangOutput> IsolatedTools::Compile(const GlslangJob& job, const HeaderFinder& find) {
  return Call<GlslangOutput>(kCompile, Encode(kCompile, job), find);
}

Result<std::string> IsolatedTools::DefaultLimits() {
  return Call<std::string>(kDefaultLimits, Encode(kDefaultLimits));
}

Result<std::vector<uint32_t>> IsolatedTools::Optimize(Words words,
                                                      const OptimizerSettings& settings) {
  return Call<std::vector<uint32_t>>(kOptimize, Encode(kOptimize, words, settings));
}

Result<StockVerdict> IsolatedTools::Validate(Words words, const ValidateOptions& options) {
  return Call<StockVerdict>(kValidate, Encode(kValidate, words, options));
}

Result<std::string> IsolatedTools::Disassemble(Words words, const DisassembleOptions& options) {
  return Call<std::string>(kDisassemble, Encode(kDisassemble, words, options));
}

Result<std::vector<uint32_t>> IsolatedTools::Assemble(const std::string& text,
                                                      const std::string& target_env,
                                                      bool keeps_numeric_ids) {
  return Call<std::vector<uint32_t>>(kAssemble,
                                     Encode(kAssemble, text, target_env, keeps_numeric_ids));
}

Result<std::string> IsolatedTools::SpirvToolsVersion() {
  return Call<std::string>(kSpirvToolsVersion, Encode(kSpirvToolsVersion));
}

}  // namespace glslang_ext
