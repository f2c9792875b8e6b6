#include "glslang-ext/check/spirv_intrinsics.h"

#include "glslang-ext/parser/parser.h"

namespace glslang_ext {
namespace {

using enum TokenKind;
using Kind = SpirvForm::Kind;

// In the order of Kind.
constexpr std::string_view kKeywords[] = {
    "spirv_instruction",       "spirv_type",     "spirv_storage_class", "spirv_execution_mode",
    "spirv_execution_mode_id", "spirv_decorate", "spirv_decorate_id",   "spirv_decorate_string"};

// A keyword, then in parentheses: named items, a number unless `id` gives it, and operands.
class FormParser {
 public:
  explicit FormParser(Parser& p) : p_(p), form_(*p.arena.New<SpirvForm>()) {}

  // Throws SyntaxError after any error, since half a form would only lead to more.
  SpirvForm& Parse() {
    const Parser::Nesting nesting(p_);
    const size_t errors_before = p_.diagnostics.error_count();
    const Token& keyword = p_.Advance();
    form_.kind = static_cast<Kind>(
        std::find(std::begin(kKeywords), std::end(kKeywords), keyword.name.text()) - kKeywords);
    p_.Expect(kLeftParen);
    do {
      ParseItem();
    } while (p_.Accept(kComma));
    p_.Expect(kRightParen);
    form_.span = p_.SpanFrom(keyword.span);
    form_.operands = p_.arena.Copy(operands_);
    if (p_.diagnostics.error_count() == errors_before) CheckWhole(keyword.name);
    if (p_.diagnostics.error_count() != errors_before) throw SyntaxError();
    return form_;
  }

 private:
  bool HasOpcode() const { return form_.kind == Kind::kInstruction || form_.kind == Kind::kType; }

  void CheckWhole(Name keyword) {
    if (!has_number_) {
      p_.Error(form_.span, "bad-spirv-form", "`{}` needs {}", keyword,
               HasOpcode() ? "an `id = ...`" : "a number");
    } else if (HasOpcode() && !form_.set && form_.number > UINT16_MAX) {
      p_.Error(form_.span, "bad-spirv-form", "an opcode has 16 bits, so it cannot be {}",
               form_.number);
    } else if (operands_.empty() && form_.kind >= Kind::kDecorationId) {
      p_.Error(form_.span, "bad-spirv-form", "`{}` needs an operand", keyword);
    }
  }

  void ParseItem() {
    if (operands_.empty() && p_.At(kIdentifier) && p_.Peek(1).kind == kAssign)
      return ParseNamedItem();
    if (!HasOpcode() && !std::exchange(has_number_, true)) {
      form_.number = SpirvNumberOf(p_, ParseConditional(p_), "this number");
      return;
    }
    switch (form_.kind) {
      case Kind::kInstruction:
        p_.Expected("`id = `, `set = `, `extensions = ` or `capabilities = `");
      case Kind::kStorageClass: p_.Expected("`)` after the storage class");
      case Kind::kType: return ParseTypeOperand();
      case Kind::kModeId:
      case Kind::kDecorationId: return AddSpirvId(p_, ParseConditional(p_), form_.kind, operands_);
      case Kind::kDecorationString: return operands_.push_back({.text = ParseString()});
      default:
        if (!p_.At(kNumber) && !p_.AtWord(WordKind::kTrue) && !p_.AtWord(WordKind::kFalse) &&
            !(form_.IsMode() && p_.At(kString)))
          p_.Expected("a literal");
        return AddSpirvLiteral(p_, ParseConditional(p_), operands_);
    }
  }

  void ParseNamedItem() {
    const Token& token = p_.AdvanceWord();
    const std::string_view name = token.name.text();
    p_.Advance();
    if (std::find(seen_.begin(), seen_.end(), token.name) != seen_.end())
      p_.Error(token.span, "bad-spirv-form", "`{}` is given twice", name);
    seen_.push_back(token.name);
    if (name == "extensions") {
      form_.extensions = ParseList<Name>([&] { return ParseString(); });
    } else if (name == "capabilities") {
      form_.capabilities = ParseList<uint32_t>(
          [&] { return SpirvNumberOf(p_, ParseConditional(p_), "a capability"); });
    } else if (name == "id" && HasOpcode()) {
      form_.number = SpirvNumberOf(p_, ParseConditional(p_), "`id`");
      has_number_ = true;
    } else if (name == "set" && HasOpcode()) {
      if (const Name set = ParseString(); !set.text().empty()) form_.set = set;
    } else {
      p_.Error(token.span, "bad-spirv-form", "`{}` has no meaning here", name);
      throw SyntaxError();
    }
  }

  template <typename T, typename ParseOne>
  std::span<const T> ParseList(ParseOne parse_one) {
    std::vector<T> items;
    p_.Expect(kLeftBracket);
    do {
      items.push_back(parse_one());
    } while (p_.Accept(kComma));
    p_.Expect(kRightBracket);
    return p_.arena.Copy(items);
  }

  Name ParseString() {
    if (!p_.At(kString)) p_.Expected("a string");
    return p_.Advance().name;
  }

  void ParseTypeOperand() {
    if (p_.At(kIdentifier) && p_.Peek().name.text() == "spirv_id") {
      p_.AdvanceWord();
      return AddSpirvId(p_, ParseConditional(p_), form_.kind, operands_);
    }
    if (!AtDeclaration(p_)) return AddSpirvLiteral(p_, ParseConditional(p_), operands_);
    const Span span = p_.Peek().span;
    const Type* type = ParseType(p_);
    if (type->IsError()) throw SyntaxError();
    if (type->IsUnsizedArray()) type->sizing = Sizing::kRuntime;
    if (type->Contains(Bit(TypeKind::kBuffer)) ||
        (type->IsArray() && type->Contains(Bit(TypeKind::kVoid))))
      p_.Error(span, "type-not-allowed", "`{}` cannot be a part of a `spirv_type`", type);
    operands_.push_back({.type = type});
  }

  Parser& p_;
  SpirvForm& form_;
  bool has_number_ = false;
  std::vector<Name> seen_;
  std::vector<SpirvOperand> operands_;
};

}  // namespace

SpirvForm& ParseSpirvForm(Parser& p) { return FormParser(p).Parse(); }

const Expr* ParseDecoratedValue(Parser& p) {
  const Span start = p.Peek().span;
  const SpirvForm* decorations = nullptr;
  while (p.AtWord(WordKind::kSpirvDecorate)) {
    SpirvForm& form = ParseSpirvForm(p);
    form.previous = std::exchange(decorations, &form);
  }
  const Expr* value = ParseParenthesized(p);
  return MakeDecorated(p, decorations, value, p.SpanFrom(start));
}

}  // namespace glslang_ext
