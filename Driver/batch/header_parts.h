#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "Driver/batch/digest.h"
#include "SPIRV/inspect/reflection.h"
#include "glslang-ext/api/result.h"

// What one module adds to the project header, as a line of the state.
namespace glslang_ext::batch {

// A struct, or the functions of a heap block. Its identifiers are left open, since they depend on
// whether another shader has a different one of its name.
struct HeaderPart {
  enum class Kind : uint8_t { kHeapBlock, kBank, kStruct };

  // Gives an identifier of the part's own, from what follows the header's prefix in it.
  using OwnName = std::function<std::string(std::string_view wanted)>;
  // Gives the first identifier of another part.
  using OtherName = std::function<std::string(const Digest& identity)>;

  std::string Fill(const OwnName& own, const OtherName& other) const;
  // What its first identifier is to be, after the prefix.
  std::string_view FirstName() const;

  Kind kind;
  std::string name;  // The shader's; empty for a struct that only pads an array's elements.
  Digest identity;   // Equal for two that lie in memory alike, under the same names.
  std::string text;
};

struct ModuleDeclarations {
  std::vector<HeaderPart> parts;
  std::optional<spirv::EmulatedHeaps> emulated_heaps;
};

// `stem` is that of the header's file.
Result<std::string> SummarizeDeclarations(const spirv::Reflection& reflection,
                                          std::string_view stem);

ModuleDeclarations ReadDeclarationsSummary(std::string_view line);

}  // namespace glslang_ext::batch
