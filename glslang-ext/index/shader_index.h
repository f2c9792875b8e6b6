#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "glslang-ext/index/preprocessed_shader.h"
#include "glslang-ext/index/text_scan.h"

// What the parser saw in a shader, broken or not, as plain data for an editor.
namespace glslang_ext {

struct HeapSize;

namespace indexing {

class NameRecord;

enum class NameKind : uint8_t {
  kKeyword,  // Any word of the language: a layout qualifier, a swizzle, a built-in.
  kMacro,
  kMacroParameter,
  kVariable,
  kConstant,
  kParameter,
  kMember,
  kFunction,
  kType,
  kBlock,
  kExtension,
};

// Preprocesses, parses and checks a shader, with a recorder. It may throw InternalError.
class ShaderIndex {
 public:
  // Takes the branches that a compile does.
  explicit ShaderIndex(const IndexInput& input);
  ShaderIndex(const IndexInput& input, const Focus& focus);
  ~ShaderIndex();

  const PreprocessedShader& preprocessed() const { return *preprocessed_; }
  NameRecord& record() const { return *record_; }

 private:
  std::unique_ptr<PreprocessedShader> preprocessed_;
  std::unique_ptr<NameRecord> record_;
};

// An identifier in a file.
struct WrittenName {
  FileRange range;
  std::string text;
  bool follows_dot = false;
};

// uses.cpp

struct NameUse {
  FileRange range;  // Where it is written; if `##` made it, the use of that macro.
  NameKind kind = NameKind::kKeyword;
  // Tells the symbols of one index apart; 0 for a keyword or a macro.
  uint32_t symbol = 0;
  // Its first one. None for a keyword, or for a macro, which goes by its name alone.
  std::optional<FileRange> declaration;
  bool is_declaration = false;
  bool is_pasted = false;
  bool needs_dot = false;  // It is a member, and not of a block without an instance name.
  bool is_guess = false;   // An error keeps the checker from telling what it means.
  std::optional<FileRange> function;  // Of a local or a parameter, if it lies in one file.
};

// Each identifier of this spelling that came to mean something. One that a macro repeats is listed
// each time.
std::vector<NameUse> UsesOf(const ShaderIndex& index, std::string_view name);
// Those that need no compile: a macro in a directive, and a macro's parameter.
std::vector<NameUse> UsesInDirectives(const TextScan& scan, const std::string& file,
                                      std::string_view name);
// Of a function its body, if it has one. A name in a macro's body may have several.
std::vector<FileRange> DefinitionsOf(const ShaderIndex& index, const WrittenName& name);

// What the language has of this name under any version or extension, as in "a keyword"; or empty.
std::string_view BuiltinMeaningOf(std::string_view name, bool as_member);

// difference.cpp

struct Difference {
  FileRange range;
  std::string reason;
};
// Nothing if the two are the same program, but that some `old_name` has become `new_name`.
std::optional<Difference> FindDifference(const ShaderIndex& before, const ShaderIndex& after,
                                         std::string_view old_name, std::string_view new_name);

// descriptions.cpp

// `number` and the sum of `terms`, which live as long as the index.
struct ByteCount {
  struct Term {
    uint32_t count;
    const HeapSize* size;
  };
  uint64_t number = 0;
  std::vector<Term> terms;
};

struct MemberLayout {
  std::string within;      // What the offset counts from: "`Scene`", "each element of `lights`".
  std::string_view rules;  // "std140"
  ByteCount offset;
  ByteCount size;
  bool is_stride = false;  // The size is that of one element, as the array has no end.
  // Of a heap block, if the offset counts from its start: a number, or the expression.
  std::optional<ByteCount> heap_start;
  std::string heap_start_text;
};

struct Description {
  std::string declaration;  // As GLSL.
  std::string comment;
  std::string container;  // Of a member: the head of its struct or block, as GLSL.
  std::string value;
  bool is_default_value = false;  // Of a specialization constant.
  std::optional<std::string> expansion;
  std::optional<MemberLayout> layout;
  std::vector<std::string> overloads;
};

std::optional<Description> Describe(const ShaderIndex& index, const WrittenName& name);

// outline.cpp

struct OutlineEntry {
  std::string name;
  NameKind kind;
  std::string detail;
  FileRange range;
  FileRange name_range;
  std::vector<OutlineEntry> members;
};

// The globals and the macros that a file declares, in order.
std::vector<OutlineEntry> OutlineOf(const ShaderIndex& index, const std::string& file);

// candidates.cpp. These need an index whose focus is a cursor.

struct NameCandidate {
  std::string name;
  NameKind kind;
  bool is_builtin = true;
  std::string detail;
  std::string comment;
};

// Names in scope, members and swizzles, or layout qualifiers, whichever suit the cursor's place.
std::vector<NameCandidate> CandidatesInCode(const ShaderIndex& index, bool follows_dot);
std::vector<NameCandidate> MacroCandidates(const ShaderIndex& index);
std::vector<NameCandidate> ExtensionCandidates(const ShaderIndex& index);

// signatures.cpp

struct SignatureText {
  std::string label;
  std::vector<Span> parameters;  // In the label.
  std::string comment;
};

struct CallSignatures {
  std::vector<SignatureText> all;
  size_t best = 0;  // For the arguments so far.
};

// Of a function, constructor or macro, whose call has its parenthesis at `open` and the cursor in
// `argument`.
CallSignatures SignaturesOf(const ShaderIndex& index, std::string_view name, const FileRange& open,
                            size_t argument);

}  // namespace indexing
}  // namespace glslang_ext
