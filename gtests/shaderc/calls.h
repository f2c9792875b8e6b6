#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "Driver/shaderc/interface.h"

// libshaderc's functions, with owners for what they return.
namespace glslang_ext::shaderc {

constexpr ShaderKind kVertex{0};
constexpr ShaderKind kFragment{1};
constexpr ShaderKind kCompute{2};
constexpr ShaderKind kInferred{6};
constexpr ShaderKind kVertexByDefault{7};

class ClientOptions {
 public:
  explicit ClientOptions(OptionsHandle* handle = shaderc_compile_options_initialize())
      : handle_(handle, shaderc_compile_options_release) {}

  template <typename... Parameters, typename... Arguments>
  ClientOptions&& Set(void (*setter)(OptionsHandle*, Parameters...), Arguments... arguments) {
    setter(get(), arguments...);
    return std::move(*this);
  }
  ClientOptions&& Define(std::string_view name, std::string_view value) {
    return Set(shaderc_compile_options_add_macro_definition, name.data(), name.size(), value.data(),
               value.size());
  }
  ClientOptions&& ForVulkan(uint32_t minor) {
    return Set(shaderc_compile_options_set_target_env, TargetApi::kVulkan, VulkanVersion(minor));
  }

  OptionsHandle* get() const { return handle_.get(); }

 private:
  std::unique_ptr<OptionsHandle, void (*)(OptionsHandle*)> handle_;
};

using OperandWords = std::vector<uint32_t>;

// A copy of a result, which it releases.
struct Reply {
  explicit Reply(ResultHandle* result)
      : status(shaderc_result_get_compilation_status(result)),
        errors(shaderc_result_get_num_errors(result)),
        warnings(shaderc_result_get_num_warnings(result)),
        messages(shaderc_result_get_error_message(result)),
        bytes(shaderc_result_get_length(result), '\0') {
    // Google's library crashes if it is asked for the bytes of a failed assembly.
    if (!bytes.empty()) bytes.assign(shaderc_result_get_bytes(result), bytes.size());
    shaderc_result_release(result);
  }

  bool Is(Status wanted, size_t error_count, size_t warning_count = 0) const {
    return status == wanted && errors == error_count && warnings == warning_count;
  }
  bool is_clean() const { return Is(Status::kSuccess, 0) && messages.empty(); }
  bool is_one_error() const { return Is(Status::kCompilationError, 1) && bytes.empty(); }
  bool Says(std::string_view text) const { return messages.find(text) != std::string::npos; }
  bool Holds(std::string_view text) const { return bytes.find(text) != std::string::npos; }

  // 0 past the end.
  uint32_t Word(size_t index) const {
    uint32_t word = 0;
    if (index * 4 < bytes.size()) bytes.copy(reinterpret_cast<char*>(&word), 4, index * 4);
    return word;
  }

  std::vector<OperandWords> Find(uint32_t opcode) const {
    std::vector<OperandWords> found;
    for (size_t at = 5; Word(at) >> 16 != 0; at += Word(at) >> 16) {
      if ((Word(at) & 0xffff) != opcode) continue;
      OperandWords& operands = found.emplace_back();
      for (size_t i = 1; i < Word(at) >> 16; ++i) operands.push_back(Word(at + i));
    }
    return found;
  }
  bool Has(uint32_t opcode) const { return !Find(opcode).empty(); }

  Status status;
  size_t errors;
  size_t warnings;
  std::string messages;
  std::string bytes;
};

class ClientCompiler {
 public:
  Reply Compile(std::string_view text, ShaderKind kind = kVertex,
                const ClientOptions& options = ClientOptions(nullptr),
                decltype(&shaderc_compile_into_spv) function = shaderc_compile_into_spv) const {
    return Reply(function(get(), text.data(), text.size(), kind, "a.glsl", "main", options.get()));
  }
  Reply Preprocess(std::string_view text, const ClientOptions& options) const {
    return Compile(text, kInferred, options, shaderc_compile_into_preprocessed_text);
  }
  Reply Assemble(std::string_view text) const {
    return Reply(shaderc_assemble_into_spv(get(), text.data(), text.size(), nullptr));
  }

  const CompilerHandle* get() const { return compiler_.get(); }

 private:
  std::unique_ptr<CompilerHandle, void (*)(CompilerHandle*)> compiler_{
      shaderc_compiler_initialize(), shaderc_compiler_release};
};

}  // namespace glslang_ext::shaderc
