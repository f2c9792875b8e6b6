// The exported functions that compile, and those that read a result.

#include <exception>
#include <new>

#include "Driver/shaderc/compilation.h"

namespace glslang_ext::shaderc {

// Compiles share nothing.
struct CompilerHandle {};

namespace {

template <typename Work>
ResultHandle* NewResult(const Work& work) noexcept {
  try {
    try {
      return new ResultHandle(work());
    } catch (const std::exception& error) {
      return new ResultHandle(Refuse(Status::kInternalError, "", error.what()));
    }
  } catch (...) {
    return new (std::nothrow) ResultHandle{.status = Status::kInternalError, .error_count = 1};
  }
}

ResultHandle* ResultOfShader(Deliverable wanted, const char* text, size_t length, ShaderKind kind,
                             const char* name, const OptionsHandle* options) {
  return NewResult([&] {
    if (name == nullptr) return Refuse(Status::kCompilationError, "", "the file's name is null");
    Shader shader{name, text != nullptr ? std::string(text, length) : std::string()};
    if (options == nullptr) return Produce(wanted, std::move(shader), kind, {});
    return Produce(wanted, std::move(shader), kind, *options);
  });
}

}  // namespace

CompilerHandle* shaderc_compiler_initialize() { return new (std::nothrow) CompilerHandle; }
void shaderc_compiler_release(CompilerHandle* compiler) { delete compiler; }

ResultHandle* shaderc_compile_into_spv(const CompilerHandle*, const char* text, size_t length,
                                       ShaderKind kind, const char* name, const char*,
                                       const OptionsHandle* options) {
  return ResultOfShader(Deliverable::kWords, text, length, kind, name, options);
}

ResultHandle* shaderc_compile_into_spv_assembly(const CompilerHandle*, const char* text,
                                                size_t length, ShaderKind kind, const char* name,
                                                const char*, const OptionsHandle* options) {
  return ResultOfShader(Deliverable::kAssembly, text, length, kind, name, options);
}

ResultHandle* shaderc_compile_into_preprocessed_text(const CompilerHandle*, const char* text,
                                                     size_t length, ShaderKind kind,
                                                     const char* name, const char*,
                                                     const OptionsHandle* options) {
  return ResultOfShader(Deliverable::kPreprocessedText, text, length, kind, name, options);
}

ResultHandle* shaderc_assemble_into_spv(const CompilerHandle*, const char* text, size_t length,
                                        const OptionsHandle*) {
  return NewResult([&] {
    if (text == nullptr) return Refuse(Status::kInvalidAssembly, "", "the text is null");
    return AssembleText({text, length});
  });
}

void shaderc_result_release(ResultHandle* result) { delete result; }

Status shaderc_result_get_compilation_status(const ResultHandle* result) { return result->status; }

size_t shaderc_result_get_length(const ResultHandle* result) {
  return result->words.size() * sizeof(uint32_t) + result->text.size();
}

const char* shaderc_result_get_bytes(const ResultHandle* result) {
  if (result->status != Status::kSuccess) return nullptr;
  return result->words.empty() ? result->text.c_str()
                               : reinterpret_cast<const char*>(result->words.data());
}

size_t shaderc_result_get_num_warnings(const ResultHandle* result) { return result->warning_count; }
size_t shaderc_result_get_num_errors(const ResultHandle* result) { return result->error_count; }

const char* shaderc_result_get_error_message(const ResultHandle* result) {
  return result->messages.c_str();
}

void shaderc_get_spv_version(unsigned* version, unsigned* revision) {
  *version = SpirvVersion(6);
  *revision = 1;
}

bool shaderc_parse_version_profile(const char* text, int* version, Profile* profile) {
  const std::optional<VersionProfile> parsed = ParseVersionProfile(text);
  if (!parsed) return false;
  *version = parsed->number;
  *profile = parsed->profile;
  return true;
}

}  // namespace glslang_ext::shaderc
