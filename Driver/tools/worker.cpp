#include "Driver/tools/worker.h"

#include <cstdlib>

#include "Driver/platform/child_process.h"
#include "Driver/tools/loaded_tools.h"
#include "Driver/tools/messages.h"

namespace glslang_ext {
namespace {

using enum MessageKind;

template <typename T>
std::string ReplyWith(const Result<T>& result) {
  return result ? Encode(kReply, *result) : Encode(kFailure, result.failure().message);
}

std::optional<IncludedFile> AskParent(const HeaderQuery& query) {
  const platform::Channel parent = platform::Channel::ToParent();
  std::optional<IncludedFile> file;
  if (!parent.Send(Encode(kFindHeader, query))) return std::nullopt;
  return Decode(parent.Receive().value_or(""), kReply, file) ? file : std::nullopt;
}

std::string Answer(std::string_view request) {
  LoadedTools tools;
  std::vector<uint32_t> words;
  if (GlslangJob job; Decode(request, kCompile, job)) {
    return ReplyWith(tools.Compile(job, AskParent));
  }
  if (Decode(request, kDefaultLimits)) return ReplyWith(tools.DefaultLimits());
  if (OptimizerSettings settings; Decode(request, kOptimize, words, settings)) {
    return ReplyWith(tools.Optimize(words, settings));
  }
  if (ValidateOptions options; Decode(request, kValidate, words, options)) {
    return ReplyWith(tools.Validate(words, options));
  }
  if (DisassembleOptions options; Decode(request, kDisassemble, words, options)) {
    return ReplyWith(tools.Disassemble(words, options));
  }
  bool keeps_numeric_ids = false;
  if (std::string text, target_env;
      Decode(request, kAssemble, text, target_env, keeps_numeric_ids)) {
    return ReplyWith(tools.Assemble(text, target_env, keeps_numeric_ids));
  }
  if (Decode(request, kSpirvToolsVersion)) return ReplyWith(tools.SpirvToolsVersion());
  return Encode(kFailure, std::string("the worker program is not the one that was built with us"));
}

}  // namespace

int RunWorker() {
  const platform::Channel parent = platform::Channel::ToParent();
  while (const std::optional<std::string> request = parent.Receive()) {
    if (!parent.Send(Answer(*request))) return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}

}  // namespace glslang_ext
