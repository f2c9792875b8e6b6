#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "glslang-ext/index/input.h"
#include "glslang-ext/preprocessor/preprocessor.h"

namespace glslang_ext::indexing {

// A `#define` or an `#undef`.
struct MacroChange {
  Name name;
  Span span;
  const Macro* macro;    // Null for an `#undef`.
  uint32_t token_index;  // It holds from this token on.
};

// The tokens of a shader, even of one with errors, and how they came from its files.
class PreprocessedShader final : private DirectiveRecorder {
 public:
  // Takes the branches that a compile does.
  explicit PreprocessedShader(const IndexInput& input) : PreprocessedShader(input, {}, {}) {}
  // Also reads the groups around `focus`, and those that lack their `#endif`.
  static std::unique_ptr<PreprocessedShader> Around(const IndexInput& input, const Focus& focus);

  PreprocessedShader(const PreprocessedShader&) = delete;
  PreprocessedShader& operator=(const PreprocessedShader&) = delete;

  Context& context() { return context_; }
  const SourceManager& sources() const { return context_.sources; }
  TokenStream& stream() { return stream_; }
  std::vector<MacroChange>& macro_changes() { return macro_changes_; }

  // One for each time that the file was read.
  std::vector<const SourceFile*> ReadingsOf(const std::string& file) const;
  // Cut to the file that it starts in.
  FileRange RangeOf(Span span) const;
  // The lines that were skipped each time that the file was read.
  std::vector<FileRange> SkippedIn(const std::string& file) const;
  // Where a diagnostic of the same input lies, whatever `#line` says.
  std::optional<FileRange> Locate(const Diagnostic& diagnostic) const;
  // The header's name in the `#include` of `includer` that leads to `file`, if there is one.
  std::optional<FileRange> IncludeLeadingTo(std::string file, const std::string& includer) const;
  // The last token of a header that starts between declarations and ends within one.
  std::optional<FileRange> UnfinishedEndOf(const std::string& header) const;
  bool has_errors() const { return context_.diagnostics.has_errors(); }
  // The file that an `#include` found, or empty.
  std::string FoundFor(const std::string& includer, const std::string& header) const;

 private:
  // For the offset of an `#if`, that of the branch to take.
  using Branches = std::map<uint32_t, uint32_t>;

  struct SkippedGroup {
    uint32_t conditional;
    Span span;  // From its directive to the next.
    bool is_closed = false;
  };

  PreprocessedShader(const IndexInput& input, const Focus& focus, Branches forced);

  void Define(const Token& name, const Macro* macro, uint32_t token_index) override;
  bool Branch(Span conditional, Span directive, bool is_taken) override;

  std::string IdentityOf(std::string_view name) const;
  Span LinesOf(const SkippedGroup& group) const;
  const SkippedGroup* GroupToRead(const Focus& focus) const;
  const std::vector<uint32_t>& LineStartsOf(const SourceFile& file) const;

  Context context_;
  TokenStream stream_;
  Branches forced_;
  std::vector<MacroChange> macro_changes_;
  std::vector<SkippedGroup> skipped_;
  std::map<std::string, std::string, std::less<>> identities_;  // By name.
  std::map<std::pair<std::string, std::string>, std::string> found_;
  mutable std::map<const SourceFile*, std::vector<uint32_t>> line_starts_;
};

// The offset in `text` at which the line of `offset` starts.
inline size_t StartOfLine(std::string_view text, size_t offset) {
  return text.substr(0, offset).rfind('\n') + 1;
}

// How many blanks come before `offset` in its line; nothing if anything else does.
std::optional<size_t> IndentationAt(const SourceManager& sources, uint32_t offset);

}  // namespace glslang_ext::indexing
