#pragma once

#include <string>
#include <string_view>

namespace glslang_ext::fuzz {

// Each gives any bytes to one part of the product, and returns what is wrong with the outcome:
// nothing, if the input was refused with a message or was handled as the manual says.
std::string FuzzPreprocessor(std::string_view input);
std::string FuzzCompile(std::string_view input);
std::string FuzzModule(std::string_view input);
std::string FuzzManifest(std::string_view input);
std::string FuzzPack(std::string_view input);

struct FuzzTarget {
  std::string_view name;  // Also of its folder in findings/.
  std::string (*run)(std::string_view input);
};

constexpr FuzzTarget kTargets[] = {{"preprocessor", FuzzPreprocessor},
                                   {"compile", FuzzCompile},
                                   {"module", FuzzModule},
                                   {"manifest", FuzzManifest},
                                   {"pack", FuzzPack}};

// A shader's input may open with a line of the compiler's flags, and end with files to include.
constexpr std::string_view kFlagsMarker = "// flags:";
constexpr std::string_view kFileMarker = "\n// file: ";

}  // namespace glslang_ext::fuzz
