// SPIRV-Tools throws through its C interface on some faulty modules. A program with a private C++
// runtime could not catch that, so it calls these in the place of the functions of like names.

#include <algorithm>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include "Bridge/spirv_tools/functions.h"

#if GLSLANG_EXT_SANITIZED
#include <sanitizer/lsan_interface.h>
#endif

namespace {

template <typename Call>
spv_result_t WithoutExceptions(const Call& call, spv_diagnostic* diagnostic) {
#if GLSLANG_EXT_SANITIZED
  // It is built without exceptions, so it frees nothing as one passes through it.
  const __lsan::ScopedDisabler forgives_leaks;
#endif
  try {
    return call();
  } catch (const std::exception& exception) {
    const std::string message =
        std::string("SPIRV-Tools fails on this module: ") + exception.what();
    spv_position_t nowhere{};
    spvDiagnosticDestroy(*diagnostic);
    *diagnostic = spvDiagnosticCreate(&nowhere, message.c_str());
    return SPV_ERROR_INTERNAL;
  }
}

// The same module, whose debug information is of a kind that SPIRV-Tools does not know.
std::vector<uint32_t> WithDebugInfoDisguised(spv_const_binary binary) {
  constexpr std::string_view kImport = "NonSemantic.Shader.DebugInfo";
  std::vector<uint32_t> words(binary->code, binary->code + binary->wordCount);
  char* const begin = reinterpret_cast<char*>(words.data());
  char* const end = begin + words.size() * sizeof(uint32_t);
  char* const found = std::search(begin, end, kImport.begin(), kImport.end());
  if (found != end) found[kImport.size() - 1] = '_';
  return words;
}

spv_result_t GuardedValidateWithOptions(spv_const_context context,
                                        spv_const_validator_options options,
                                        spv_const_binary binary, spv_diagnostic* diagnostic) {
  const auto validate = [&] {
    try {
      return spvValidateWithOptions(context, options, binary, diagnostic);
    } catch (const std::exception&) {
      // It throws as it quotes the source in a message, if the module was made without the source.
      const std::vector<uint32_t> words = WithDebugInfoDisguised(binary);
      spv_const_binary_t copy{words.data(), words.size()};
      const spv_result_t result = spvValidateWithOptions(context, options, &copy, diagnostic);
      if (result == SPV_SUCCESS) throw;
      return result;
    }
  };
  return WithoutExceptions(validate, diagnostic);
}

spv_result_t GuardedBinaryToText(spv_const_context context, const uint32_t* words,
                                 size_t word_count, uint32_t options, spv_text* text,
                                 spv_diagnostic* diagnostic) {
  return WithoutExceptions(
      [&] { return spvBinaryToText(context, words, word_count, options, text, diagnostic); },
      diagnostic);
}

}  // namespace

void glslang_ext::bridge::GlslangExtSpirvTools(SpirvToolsFunctions* functions) {
#define GLSLANG_EXT_TAKE(name) functions->name = name;
  GLSLANG_EXT_SPIRV_TOOLS_FUNCTIONS(GLSLANG_EXT_TAKE)
#undef GLSLANG_EXT_TAKE
  functions->spvValidateWithOptions = GuardedValidateWithOptions;
  functions->spvBinaryToText = GuardedBinaryToText;
}
