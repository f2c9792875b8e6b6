#include "glslang-ext/preprocessor/expander.h"

#include <algorithm>
#include <string>
#include <utility>

#include "glslang-ext/preprocessor/limits.h"
#include "glslang-ext/preprocessor/spelling.h"

namespace glslang_ext {
namespace {

using enum TokenKind;
using Role = BodyItem::Role;

constexpr uint8_t kSpacing = kAfterSpace | kStartsLine;
// Later uses go without notes in diagnostics, so that the record of them stays small.
constexpr size_t kMaxRecordedUses = 1 << 18;

// False for the comma or parenthesis that ends an argument. `depth` counts its open parentheses.
bool StaysInArgument(TokenKind kind, size_t& depth) {
  if (kind == kLeftParen) ++depth;
  if (kind != kRightParen && kind != kComma) return true;
  if (depth == 0) return false;
  if (kind == kRightParen) --depth;
  return true;
}

void MarkAsArgument(Token& token) { token.flags = (token.flags & ~kStartsLine) | kFromMacro; }

}  // namespace

void Expander::ReadFromFrames(Token& token) {
  token = {};
  if (gave_up_) return;
  PopFinishedFrames();
  if (frames_.empty()) {
    lexer_->Read(token);
    // A `#` starts a directive only where it starts a line of the source.
    if (token.kind == kHash) pending_flags_ = 0;
  } else if (Frame& frame = frames_.back(); frame.next < frame.tokens.size()) {
    token = frame.tokens[frame.next++];
  }
  token.flags |= std::exchange(pending_flags_, 0);
}

Token Expander::ReadPlainTokens(std::vector<Token>& tokens, size_t limit) {
  for (;;) {
    if (pending_flags_ == 0 && !gave_up_) {
      if (frames_.empty()) {
        lexer_->ReadPlainTokens(tokens, limit - tokens.size(),
                                [this](const Token& token) { return !NamesMacro(token); });
      } else {
        CopyPlainTokens(frames_.back(), tokens, limit - tokens.size());
      }
    }
    const Token token = Next();
    if (!IsPlain(token.kind) || tokens.size() == limit) return token;
    tokens.push_back(token);
  }
}

void Expander::CopyPlainTokens(Frame& frame, Buffer& tokens, size_t most) {
  const Token* const first = frame.tokens.data() + frame.next;
  const Token* const last = first + std::min(most, frame.tokens.size() - frame.next);
  const Token* end = first;
  while (end != last && IsPlain(end->kind) && !NamesMacro(*end)) ++end;
  if (end == first) return;
  tokens.insert(tokens.end(), first, end);
  frame.next += end - first;
}

// A frame outlives its last token, as its macro must stay disabled while that token is examined.
inline void Expander::PopFinishedFrames() {
  while (!frames_.empty() && frames_.back().macro != nullptr &&
         frames_.back().next == frames_.back().tokens.size()) {
    PopFrame();
  }
}

void Expander::PopFrame() {
  Frame& frame = frames_.back();
  if (frame.macro != nullptr) frame.macro->is_expanding = false;
  Recycle(std::move(frame.tokens));
  frames_.pop_back();
}

void Expander::Discard() {
  while (!frames_.empty()) PopFrame();
  pending_flags_ = 0;
}

bool Expander::NextIsLeftParen() {
  PopFinishedFrames();
  if (frames_.empty()) return lexer_->Peek() == '(';
  const Frame& frame = frames_.back();
  return frame.next < frame.tokens.size() && frame.tokens[frame.next].kind == kLeftParen;
}

inline void Expander::RecordUse(const Token& name, const Macro& macro) {
  if (uses_.size() < kMaxRecordedUses)
    uses_.push_back({name.span, name.written_at, name.name, &macro});
}

bool Expander::Expand(Token& name, Macro& macro) {
  if (macro.is_expanding) name.flags |= kNeverExpand;
  if ((name.flags & kNeverExpand) != 0) return false;
  if (macro.kind == Macro::Kind::kLine || macro.kind == Macro::Kind::kFile) {
    ReplaceByPlace(name, macro.kind);
    return false;
  }
  if (frames_.empty()) {
    outermost_use_ = name;
    spent_on_use_ = 0;
  }
  const bool is_call = macro.kind == Macro::Kind::kFunction;
  if (is_call && !NextIsLeftParen()) return false;

  const size_t first_argument = arguments_.size();
  const bool is_closed = !is_call || ReadArguments(name, macro);
  if (!is_call || (is_closed && CheckArgumentCount(name, macro, first_argument))) {
    RecordUse(name, macro);
    Buffer tokens = Substitute(name, macro, first_argument);
    frames_.push_back({std::move(tokens), 0, &macro});
    macro.is_expanding = true;
  } else if (keeps_bad_calls_ && !gave_up_) {
    RecordUse(name, macro);
    KeepArguments(name, first_argument, is_closed);
  }
  for (; arguments_.size() > first_argument; arguments_.pop_back()) {
    Argument& argument = arguments_.back();
    Recycle(std::move(argument.raw));
    if (argument.expanded) Recycle(std::move(*argument.expanded));
  }
  pending_flags_ = name.flags & kSpacing;
  return true;
}

// They are read again, in parentheses. Those of a call that is not closed are the rest of the file.
GLSLANG_EXT_COLD GLSLANG_EXT_NOINLINE void Expander::KeepArguments(const Token& name,
                                                                   size_t first_argument,
                                                                   bool is_closed) {
  Buffer tokens;
  for (const Argument& argument : std::span(arguments_).subspan(first_argument)) {
    tokens.push_back({tokens.empty() ? kLeftParen : kComma, kFromMacro, name.span});
    tokens.insert(tokens.end(), argument.raw.begin(), argument.raw.end());
  }
  if (is_closed) tokens.push_back({kRightParen, kFromMacro, name.span});
  frames_.push_back({std::move(tokens), 0, context_.arena.New<Macro>()});
}

void Expander::ReplaceByPlace(Token& name, Macro::Kind kind) {
  // A call that spans lines is on its last one.
  const uint32_t offset = name.span.end - 1;
  const SourceFile& file = *context_.sources.FileAt(offset);
  name.kind = kNumber;
  if (kind == Macro::Kind::kLine) {
    name.name = context_.names.Intern(ToString(file.LineAt(offset)));
  } else if (file_number_) {
    name.name = context_.names.Intern(ToString(*file_number_));
  } else {
    name.kind = kString;
    name.name = context_.names.Intern(Escape(file.NameAt(offset)));
  }
}

// Pushes them on arguments_, and widens the span of `name` to the whole call.
bool Expander::ReadArguments(Token& name, const Macro& macro) {
  NextUnexpanded();
  size_t count = 1;
  arguments_.push_back({TakeBuffer()});
  for (size_t depth = 0; Spend(1);) {
    ContinueArgument(depth);
    if (gave_up_) break;
    PopFinishedFrames();
    const bool at_directive = frames_.empty() && lexer_->AtDirective();
    Token token = at_directive ? Token() : NextUnexpanded();
    if (token.kind == kEnd) {
      context_.diagnostics.Error(name.span, "unterminated-macro-call",
                                 "the call of `{}` has no `)`{}", name.name,
                                 at_directive ? " before the next directive" : "");
      return false;
    }
    if (StaysInArgument(token.kind, depth)) {
      if (!frames_.empty() && NamesExpandingMacro(token)) token.flags |= kNeverExpand;
      MarkAsArgument(token);
      arguments_.back().raw.push_back(token);
    } else if (token.kind == kRightParen) {
      name.span = Join(name.span, token.span);
      return true;
    } else if (count++ <= macro.parameters.size() + 1) {
      // One argument too many is enough to refuse the call.
      arguments_.push_back({TakeBuffer()});
    }
  }
  return false;
}

// Takes at once the tokens that ReadArguments would only pass on. Nested calls read each of them
// many times.
void Expander::ContinueArgument(size_t& depth) {
  Buffer& raw = arguments_.back().raw;
  if (frames_.empty()) {
    const size_t old_size = raw.size();
    lexer_->ReadPlainTokens(raw, kMaxExpansionTokens,
                            [&](const Token& token) { return StaysInArgument(token.kind, depth); });
    for (Token& token : std::span(raw).subspan(old_size)) MarkAsArgument(token);
    Spend(raw.size() - old_size);
    return;
  }
  // A frame's tokens are marked already.
  Frame& frame = frames_.back();
  const Token* const first = frame.tokens.data() + frame.next;
  const Token* const last = frame.tokens.data() + frame.tokens.size();
  const Token* end = first;
  while (end != last && !NamesExpandingMacro(*end) && StaysInArgument(end->kind, depth)) ++end;
  if (end == first || !Spend(end - first)) return;
  raw.insert(raw.end(), first, end);
  frame.next += end - first;
}

bool Expander::CheckArgumentCount(const Token& name, const Macro& macro, size_t first_argument) {
  const size_t expected = macro.parameters.size();
  size_t count = arguments_.size() - first_argument;
  if (expected == 0 && count == 1 && arguments_.back().raw.empty()) count = 0;
  if (count == expected) return true;
  context_.diagnostics.Error(name.span, "macro-argument-count",
                             "too {} arguments for `{}`, which takes {}",
                             count < expected ? "few" : "many", name.name, expected);
  context_.diagnostics.Note(macro.defined_at, "`{}` is defined here", name.name);
  return false;
}

void Expander::ExpandArgument(size_t index, const Token& name) {
  Buffer expanded = TakeBuffer();
  if (nesting_ == kMaxMacroNesting) {
    context_.diagnostics.Error(name.span, "macro-nesting-limit",
                               "the call of `{}` nests deeper than the limit of {} macro calls",
                               name.name, kMaxMacroNesting);
    gave_up_ = true;
  } else {
    const size_t depth = frames_.size();
    frames_.push_back({std::move(arguments_[index].raw)});
    ++nesting_;
    for (Token token; (token = ReadPlainTokens(expanded, SIZE_MAX)).kind != kEnd;) {
      expanded.push_back(token);
    }
    --nesting_;
    while (frames_.size() > depth + 1) PopFrame();
    arguments_[index].raw = std::move(frames_.back().tokens);
    frames_.pop_back();
  }
  arguments_[index].expanded = std::move(expanded);
}

Expander::Buffer Expander::Substitute(const Token& name, const Macro& macro,
                                      size_t first_argument) {
  Buffer out = TakeBuffer();
  // Where the operands joined by `##` so far begin. An empty operand leaves the other as it is.
  size_t chain_begin = 0;
  for (const BodyItem& item : macro.body) {
    const size_t begin = out.size();
    if (!Spend(1)) break;
    AppendItem(item, name, first_argument, out);
    if (!item.pastes_to_previous) chain_begin = begin;
    if (begin == out.size()) continue;
    out[begin].flags = (out[begin].flags & ~kAfterSpace) | item.flags;
    if (begin > chain_begin) PasteAt(begin, name, out);
  }
  return out;
}

void Expander::AppendItem(const BodyItem& item, const Token& name, size_t first_argument,
                          Buffer& out) {
  if (item.role == Role::kToken) {
    out.push_back({item.kind, kFromMacro, name.span, item.written_at, item.name});
    return;
  }
  const size_t index = first_argument + item.parameter;
  const bool is_expanded = item.role == Role::kExpandedArgument;
  if (is_expanded && !arguments_[index].expanded) ExpandArgument(index, name);
  const Buffer& tokens = is_expanded ? *arguments_[index].expanded : arguments_[index].raw;
  if (!Spend(tokens.size())) return;
  if (item.role == Role::kQuotedArgument) {
    out.push_back(Quote(tokens, name));
  } else if (tokens.size() == 1) {
    out.push_back(tokens[0]);  // The usual case, and much cheaper.
  } else {
    out.insert(out.end(), tokens.begin(), tokens.end());
  }
}

Token Expander::Quote(std::span<const Token> tokens, const Token& name) {
  // Each token has a byte at least, so more of them could only pass the limit further.
  const std::string text = Spell(tokens.first(std::min(tokens.size(), kMaxTokenLength + 1)));
  return {kString, kFromMacro, name.span, 0, InternMadeToken(Escape(text), name)};
}

// Joins the token at `index` to the one before it.
void Expander::PasteAt(size_t index, const Token& name, Buffer& out) {
  Token& left = out[index - 1];
  out[index].flags &= ~kAfterSpace;
  const std::string text = Spell({&left, 2});
  const Lexeme lexeme = ScanLexeme(text.c_str());
  if (lexeme.length != text.size() || lexeme.kind == kStray) {
    context_.diagnostics.Error(name.span, "invalid-paste",
                               "`{}` pastes `{}` and `{}`, which do not make one token", name.name,
                               Spelling(left), Spelling(out[index]));
    return;
  }
  left.kind = lexeme.kind;
  left.flags &= ~kNeverExpand;
  left.span = name.span;
  left.written_at = Token::kPasted;
  if (left.kind == kIdentifier || left.kind == kNumber) left.name = InternMadeToken(text, name);
  out.erase(out.begin() + static_cast<ptrdiff_t>(index));
}

Name Expander::InternMadeToken(std::string_view text, const Token& name) {
  if (text.size() > kMaxTokenLength) {
    context_.diagnostics.Error(name.span, "token-too-long",
                               "`{}` makes a token longer than the limit of {} bytes", name.name,
                               kMaxTokenLength);
    gave_up_ = true;
  }
  // Names are never freed, so a new one costs by its length.
  Spend(text.size());
  return context_.names.Intern(text);
}

inline bool Expander::Spend(size_t tokens) {
  spent_on_use_ += tokens;
  spent_in_total_ += tokens;
  if (spent_on_use_ > kMaxExpansionTokens || spent_in_total_ > kMaxTotalExpansionTokens) {
    ReportExpansionLimit();
  }
  return !gave_up_;
}

void Expander::ReportExpansionLimit() {
  if (std::exchange(gave_up_, true)) return;
  const bool is_one_use = spent_on_use_ > kMaxExpansionTokens;
  context_.diagnostics.Error(outermost_use_.span, "macro-expansion-limit",
                             "expanding `{}` passes the limit of {} tokens for {}",
                             outermost_use_.name,
                             is_one_use ? kMaxExpansionTokens : kMaxTotalExpansionTokens,
                             is_one_use ? "one use of a macro" : "all macros of a shader");
}

Expander::Buffer Expander::TakeBuffer() {
  if (spare_buffers_.empty()) return {};
  Buffer buffer = std::move(spare_buffers_.back());
  spare_buffers_.pop_back();
  return buffer;
}

void Expander::Recycle(Buffer buffer) {
  // Keeping the rare large ones could in time make every spare buffer large.
  constexpr size_t kLargestKept = 1024;
  if (buffer.capacity() > kLargestKept) return;
  buffer.clear();
  spare_buffers_.push_back(std::move(buffer));
}

}  // namespace glslang_ext
