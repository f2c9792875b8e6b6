#include <algorithm>

#include "Driver/language_server/request.h"
#include "SPIRV/analysis/formula_text.h"
#include "glslang-ext/preprocessor/spelling.h"
#include "glslang-ext/types/heap_layout.h"

namespace glslang_ext::lsp {
namespace {

using spirv::Formula;

constexpr size_t kMostOverloads = 64;
// Of a formula. A block of thousands of descriptors has one that nobody would read.
constexpr size_t kMostParts = 2000;

// Writes sizes as `inspect` does.
class ByteWriter {
 public:
  std::string Write(const indexing::ByteCount& bytes, const std::string& expression = "") {
    if (bytes.terms.empty() && expression.empty()) return std::to_string(bytes.number);
    Formula sum = formulas_.Constant(static_cast<uint32_t>(bytes.number));
    for (const auto& [count, size] : bytes.terms)
      sum = formulas_.Add(sum, formulas_.Multiply(FormulaOf(size), formulas_.Constant(count)));
    if (known_.size() > kMostParts) return "a long formula";
    const std::string text = spirv::ToString(formulas_, sum);
    if (expression.empty() || text == "0") return expression.empty() ? text : expression;
    const bool binds_loosely = expression.find_first_of("<>&|^?") != std::string::npos;
    return (binds_loosely ? '(' + expression + ')' : expression) + " + " + text;
  }

 private:
  Formula FormulaOf(const HeapSize* size) {
    const auto [entry, is_new] = known_.try_emplace(size);
    if (!is_new || known_.size() > kMostParts) return entry->second;
    if (size->kind == HeapSize::kNumber)
      return entry->second = formulas_.Constant(static_cast<uint32_t>(size->minimum));
    if (size->kind == HeapSize::kDescriptorSize) {
      const Type* type = size->descriptor;
      const bool is_buffer =
          type->Is(TypeKind::kBuffer) || type->Is(TypeKind::kAccelerationStructure);
      const char* symbol = type->Is(TypeKind::kSampler) ? "sampler"
                           : is_buffer                  ? "buffer"
                                                        : "image";
      return entry->second = formulas_.Of({spirv::FormulaSymbol::Kind::kDescriptorSize, symbol});
    }
    const Formula left = FormulaOf(size->left);
    const Formula right = FormulaOf(size->right);
    switch (size->kind) {
      case HeapSize::kSum: return entry->second = formulas_.Add(left, right);
      case HeapSize::kProduct: return entry->second = formulas_.Multiply(left, right);
      case HeapSize::kMax: return entry->second = formulas_.Max(left, right);
      default: return entry->second = formulas_.Align(left, right);
    }
  }

  spirv::Formulas formulas_;
  std::map<const HeapSize*, Formula> known_;
};

bool IsMarkup(std::string_view text, size_t at) {
  if (text[at] != '_') return std::string_view("\\*<>[#~`&|").find(text[at]) != text.npos;
  // Emphasis cannot start within a word.
  return at == 0 || text[at - 1] == '_' || !IsWordCharacter(text[at - 1]);
}

// Paragraphs of Markdown or of plain text.
class HoverText {
 public:
  explicit HoverText(bool is_markdown) : is_markdown_(is_markdown) {}

  void AddSentence(const std::string& sentence) {
    text_.append(text_.empty() ? "" : "\n\n").append(sentence);
  }
  void AddCode(const std::string& code) {
    if (!code.empty()) AddSentence(is_markdown_ ? "```glsl\n" + code + "\n```" : code);
  }
  // What the user wrote stays text.
  void AddComment(std::string_view comment) {
    std::string escaped;
    for (size_t at = 0; at < comment.size(); ++at) {
      if (is_markdown_ && IsMarkup(comment, at)) escaped += '\\';
      escaped += comment[at];
    }
    if (!escaped.empty()) AddSentence(escaped);
  }
  JsonText Json() const {
    return JsonText::Object({{"kind", is_markdown_ ? "markdown" : "plaintext"}, {"value", text_}});
  }

 private:
  bool is_markdown_;
  std::string text_;
};

void AddLayout(const indexing::MemberLayout& layout, HoverText& text) {
  ByteWriter writer;
  const auto write = [&](const indexing::ByteCount& bytes, const std::string& expression = "") {
    const std::string written = writer.Write(bytes, expression);
    const bool is_number = written.find_first_not_of("0123456789") == std::string::npos;
    return is_number ? written : '`' + written + '`';
  };
  text.AddSentence("offset " + write(layout.offset) + " in " + layout.within +
                   (layout.is_stride ? ", stride " : ", size ") + write(layout.size) + " (" +
                   std::string(layout.rules) + " layout)");
  if (!layout.heap_start || (layout.heap_start->number == 0 && layout.heap_start_text.empty()))
    return;
  indexing::ByteCount total = layout.offset;
  total.number += layout.heap_start->number;
  text.AddSentence("offset " + write(total, layout.heap_start_text) + " in the heap");
}

}  // namespace

JsonText Hover(Request& request) {
  const std::optional<indexing::WrittenName> name = request.NameAtPosition();
  if (!name) return {};
  const indexing::TextScan& scan = request.file.scan();
  const auto* directive = scan.DirectiveAt(name->range.begin);
  if (directive != nullptr && directive->FindParameter(scan.IdentifierAt(name->range.begin)->name))
    return {};
  const indexing::ShaderIndex index = request.IndexAround(name->range.begin);
  const std::optional<indexing::Description> found = Describe(index, *name);
  if (!found) return {};

  HoverText text(request.client.shows_markdown);
  const bool shows_value = !found->value.empty() && !found->declaration.empty();
  text.AddCode(found->declaration + (shows_value ? " = " + found->value : ""));
  if (found->is_default_value)
    text.AddSentence("That is its value unless the pipeline specializes it.");
  text.AddComment(found->comment);
  if (!found->container.empty()) text.AddSentence("A member of `" + found->container + "`.");
  if (found->layout) AddLayout(*found->layout, text);
  if (found->expansion) {
    text.AddSentence("Here it expands to:");
    text.AddCode(*found->expansion);
  }
  std::string overloads;
  for (size_t i = 0; i < std::min(found->overloads.size(), kMostOverloads); ++i)
    overloads.append(i == 0 ? "" : "\n").append(found->overloads[i]);
  if (found->overloads.size() > kMostOverloads)
    overloads += "\n// and " + std::to_string(found->overloads.size() - kMostOverloads) + " more";
  if (!overloads.empty() && !found->declaration.empty()) text.AddSentence("Other overloads:");
  text.AddCode(overloads);
  if (!overloads.empty() && found->declaration.empty() && !found->value.empty())
    text.AddSentence("This call gives `" + found->value + "`.");
  return JsonText::Object({{"contents", text.Json()},
                           {"range", request.file.RangeOf(name->range.begin, name->range.end)}});
}

}  // namespace glslang_ext::lsp
