#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "Driver/shaderc/options.h"

namespace glslang_ext::shaderc {

struct ResultHandle {
  Status status = Status::kSuccess;
  size_t error_count = 0;
  size_t warning_count = 0;
  std::string messages;
  // A success has one of these two.
  std::vector<uint32_t> words;
  std::string text;
};

enum class Deliverable : uint8_t { kWords, kAssembly, kPreprocessedText };

ResultHandle Produce(Deliverable wanted, Shader shader, ShaderKind kind,
                     const OptionsHandle& given);

ResultHandle AssembleText(std::string_view text);

// With one error. `file` may be empty.
ResultHandle Refuse(Status status, std::string file, std::string message);

}  // namespace glslang_ext::shaderc
