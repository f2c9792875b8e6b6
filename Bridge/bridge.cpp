#include <glslang/Public/ResourceLimits.h>

#include <exception>

#include "Bridge/jobs.h"

namespace glslang_ext::bridge {
namespace {

template <typename Job, typename Outcome>
Outcome WithoutExceptions(const Job& job, Outcome failure, const Receiver& receiver) {
  try {
    return job();
  } catch (const std::exception& exception) {
    receiver.add_log(receiver.self, TextOf(std::string("ERROR: ") + exception.what() + '\n'));
    return failure;
  }
}

}  // namespace

const Functions* GlslangExtBridge() {
  static constexpr Functions kFunctions = {
      .compile =
          [](const Source* sources, size_t source_count, const Setting* settings,
             size_t setting_count, const Receiver* receiver) {
            const auto job = [&] {
              return Compile({sources, source_count}, {settings, setting_count}, *receiver);
            };
            return WithoutExceptions(job, CompileStatus::kCompileError, *receiver);
          },
      .list_limits =
          [](const Receiver* receiver) {
            receiver->add_listing(receiver->self, TextOf(GetDefaultTBuiltInResourceString()));
          },
      .optimize =
          [](const uint32_t* words, size_t count, const OptimizerJob* optimization,
             const Receiver* receiver) {
            const auto job = [&] { return Optimize({words, count}, *optimization, *receiver); };
            return WithoutExceptions(job, false, *receiver);
          }};
  return &kFunctions;
}

}  // namespace glslang_ext::bridge
