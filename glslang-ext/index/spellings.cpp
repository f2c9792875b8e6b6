#include "glslang-ext/index/spellings.h"

#include <fmt/format.h>

#include "glslang-ext/preprocessor/macro.h"

namespace glslang_ext::indexing {
namespace {

constexpr size_t kLongestText = 2000;
constexpr size_t kLongestComment = 4 * kLongestText;

void AppendToken(TokenKind kind, uint8_t flags, Name name, std::string& text) {
  if (!text.empty() && (flags & kAfterSpace) != 0) text += ' ';
  const std::string_view quote = kind == TokenKind::kString ? "\"" : "";
  text.append(quote).append(name ? name.text() : ToString(kind)).append(quote);
}

std::string SpellScalar(Scalar scalar, Value value) {
  if (scalar == Scalar::kBool) return value.bits != 0 ? "true" : "false";
  if (IsSigned(scalar)) return std::to_string(value.integer());
  if (IsUnsigned(scalar)) return std::to_string(value.bits) + 'u';
  std::string text = WidthOf(scalar) == 64 ? fmt::format("{}", value.real())
                                           : fmt::format("{}", static_cast<float>(value.real()));
  if (text.find_first_of(".en") == std::string::npos) text += ".0";
  return text;
}

void AppendValue(Constant constant, std::string& text) {
  const Type* type = constant.type;
  if (type->IsScalar()) {
    text += SpellScalar(type->scalar, *constant.values);
    return;
  }
  text += ToString(type) + '(';
  const uint32_t count = type->IsBasic() || type->IsAggregate() ? type->PartCount() : 0;
  uint32_t part = 0;
  for (; part < count && text.size() < kLongestText; ++part) {
    if (part > 0) text += ", ";
    AppendValue(constant.Part(part), text);
  }
  text += count == 0 ? "...)" : part < count ? ", ...)" : ")";
}

std::string_view Trim(std::string_view text, std::string_view first = " \t") {
  text.remove_prefix(std::min(text.find_first_not_of(first), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

// Without the marks that start its lines.
std::string TextOfComment(std::string_view comment) {
  std::string text;
  for (size_t at = 0; at < comment.size() && text.size() < kLongestText;) {
    const size_t end = std::min(comment.find('\n', at), comment.size());
    std::string_view line = Trim(comment.substr(at, end - at));
    if (line.ends_with("*/")) line.remove_suffix(2);
    text.append(Trim(Trim(line, "/*!<"))) += '\n';
    at = end + 1;
  }
  return std::string(Trim(text, "\n"));
}

// `before` ends with a line break.
std::string_view CommentEnding(std::string_view before) {
  size_t start = before.size();
  while (start > 0 && before.size() - start < kLongestText) {
    const size_t line_start = StartOfLine(before, start - 1);
    const std::string_view line = Trim(before.substr(line_start, start - line_start));
    if (line.starts_with("//")) {
      start = line_start;
      continue;
    }
    if (start < before.size() || !line.ends_with("*/")) break;
    const size_t furthest = before.size() - std::min(before.size(), kLongestComment);
    const size_t found = before.substr(furthest).rfind("/*");
    if (found == std::string_view::npos) break;
    const size_t open = furthest + found;
    const size_t first = StartOfLine(before, open);
    if (Trim(before.substr(first, open - first)).empty()) start = open;
    break;
  }
  return before.substr(start);
}

}  // namespace

std::string SpellTokens(const NameRecord& record, size_t begin, size_t end) {
  std::string text;
  for (size_t at = begin; at < end; ++at) {
    if (text.size() > kLongestText) return text + " ...";
    const Token& token = record.tokens()[at];
    AppendToken(token.kind, token.flags, token.name, text);
  }
  return text;
}

std::string SpellTyped(const Type* type, std::string_view name) {
  const std::string innermost = ToString(type->Innermost());
  return innermost + ' ' + std::string(name) + ToString(type).substr(innermost.size());
}

std::string SpellType(const NameRecord& record, const Entity& entity) {
  if (entity.kind == NameKind::kType || entity.kind == NameKind::kBlock) return "";
  if (entity.type != nullptr && !entity.type->IsError()) return ToString(entity.type);
  return SpellTokens(record, entity.type_at, entity.type_at + 1);
}

std::string SpellDeclaration(const NameRecord& record, const Entity& entity) {
  if (entity.kind == NameKind::kFunction) return SpellTokens(record, entity.first, entity.last + 1);
  if (entity.kind == NameKind::kType || entity.kind == NameKind::kBlock)
    return SpellTokens(record, entity.first, entity.token + (entity.name ? 1 : 0));
  std::string text = SpellTokens(record, entity.first, entity.type_at);
  if (!text.empty()) text += ' ';
  if (entity.type != nullptr && !entity.type->IsError())
    return text + SpellTyped(entity.type, entity.name.text());
  return text + SpellType(record, entity) + ' ' + std::string(entity.name.text());
}

std::string SpellValue(Constant constant) {
  std::string text;
  AppendValue(constant, text);
  return text;
}

std::string SpellMacro(Name name, const Macro& macro) {
  std::string text = "#define " + std::string(name.text());
  if (macro.kind == Macro::Kind::kFunction) {
    text += '(';
    for (const Name& parameter : macro.parameters)
      text.append(&parameter == macro.parameters.data() ? "" : ", ").append(parameter.text());
    text += ')';
  }
  for (const BodyItem& item : macro.body) {
    if (text.size() > kLongestText) return text + " ...";
    if (item.pastes_to_previous) {
      text += "##";
    } else if (&item == macro.body.data() || (item.flags & kAfterSpace) != 0) {
      text += ' ';
    }
    if (item.role == BodyItem::Role::kQuotedArgument) text += '#';
    AppendToken(item.kind, 0, item.name, text);
  }
  return text;
}

std::string CommentAt(const SourceManager& sources, uint32_t offset) {
  const std::optional<size_t> indentation = IndentationAt(sources, offset);
  if (!indentation) return "";
  const std::string_view text = sources.FileAt(offset)->text();
  const size_t start = offset - sources.FileAt(offset)->begin() - *indentation;
  const std::string_view above = CommentEnding(text.substr(0, start));
  if (!above.empty()) return TextOfComment(above);
  std::string_view line = text.substr(start, kLongestText);
  line = line.substr(0, line.find('\n'));
  const size_t slashes = line.find("//");
  return slashes != std::string_view::npos ? TextOfComment(line.substr(slashes)) : "";
}

std::string CommentOf(NameRecord& record, const Entity& entity) {
  const Entity& original = record.entities()[entity.original];
  for (const Entity* declaration : {&entity, &record.DefinitionOf(entity), &original}) {
    std::string comment =
        CommentAt(record.shader().sources(), record.SpanOf(declaration->first).begin);
    if (!comment.empty()) return comment;
  }
  return "";
}

std::string CommentOf(const SourceManager& sources, const Macro& macro) {
  const SourceFile* file = sources.FileAt(macro.defined_at.begin);
  if (file == nullptr) return "";
  const size_t start = StartOfLine(file->text(), macro.defined_at.begin - file->begin());
  return CommentAt(sources, file->begin() + static_cast<uint32_t>(start));
}

}  // namespace glslang_ext::indexing
