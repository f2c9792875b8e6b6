#include "glslang-ext/index/name_record.h"

#include <algorithm>
#include <map>

#include "glslang-ext/index/braces.h"

namespace glslang_ext::indexing {

using enum TokenKind;

NameRecord::NameRecord(PreprocessedShader& shader, const IndexInput& input, const Focus& focus)
    : shader_(shader), focus_(focus) {
  BalanceBraces(shader);
  for (Token& token : shader.stream().tokens) {
    spans_.push_back(token.span);
    const auto number = static_cast<uint32_t>(spans_.size());
    token.span = {number, number + 1};
  }
  meanings_.resize(spans_.size());
  if (focus.is_cursor) FindCursor();

  // A declaration that is refused loses its type, so nothing is refused that a flag could allow.
  for (const Limit& limit : input.options.limits) limits_.push_back({limit.name, limit.value});
  options_ = {
      .stage = input.shader.stage,
      .target = VulkanTarget(4),
      .auto_map_bindings = true,
      .auto_map_locations = true,
      .source_entry_point = shader.context().arena.CopyText(input.options.source_entry_point),
      .limits = limits_};
  parser_.emplace(shader.stream(), options_, shader.context());
  const HeapEmulation& emulation = input.options.heap_emulation;
  heap_layouts_.emplace(parser_->layouts, emulation.is_on() ? emulation.slot : 0);
  parser_->SetRecorder(*this);
  try {
    ParseDeclarations(*parser_);
  } catch (const Abandon&) {
    // What came before is of use all the same.
  }
  parser_->recorder = nullptr;
  if (!has_reached_cursor_) NoteVisible();
  // Only the call that takes a function's name as an argument chooses among its overloads.
  for (const CallSite& site : parser_->calls) {
    if (site.call->kind == ExprKind::kFunctionName)
      meanings_[PositionOf(site.call->span)] = {
          meanings_[PositionOf(site.call->function->span)].entity};
  }
}

void NameRecord::FindCursor() {
  for (const SourceFile* reading : shader_.ReadingsOf(focus_.file)) {
    const uint32_t offset = reading->begin() + focus_.offset + (focus_.follows_argument ? 1 : 0);
    for (uint32_t at = 0; at < spans_.size(); ++at) {
      const Token& token = tokens()[at];
      const uint32_t begin = token.written_at != 0 ? token.written_at : spans_[at].begin;
      if (begin > offset || offset - begin >= token.name.text().size()) continue;
      cursor_ = at;
      return;
    }
  }
}

void NameRecord::NoteVisible() {
  for (const Name name : parser_->symbols.names_in_scope())
    visible_.push_back({name, parser_->symbols.Find(name)});
}

FileRange NameRecord::WrittenRangeOf(size_t position) const {
  const Token& token = tokens()[position];
  if (token.written_at == 0 || token.written_at == Token::kPasted)
    return shader_.RangeOf(spans_[position]);
  const auto length = static_cast<uint32_t>(Spelling(token).size());
  return shader_.RangeOf({token.written_at, token.written_at + length});
}

FileRange NameRecord::WrittenRangeOf(const MacroUse& use) const {
  if (use.written_at == Token::kPasted) return shader_.RangeOf(use.span);
  const uint32_t begin = use.written_at != 0 ? use.written_at : use.span.begin;
  return shader_.RangeOf({begin, begin + static_cast<uint32_t>(use.name.text().size())});
}

std::optional<FileRange> NameRecord::RangeOf(const Entity& entity) const {
  const bool has_body = entity.kind == NameKind::kFunction && entity.last + 1 < spans_.size() &&
                        tokens()[entity.last + 1].kind == kLeftBrace;
  FileRange range = shader_.RangeOf(spans_[entity.token]);
  for (const uint32_t end : {entity.first, has_body ? Closing(entity.last + 1) : entity.last}) {
    const FileRange other = shader_.RangeOf(spans_[end]);
    if (other.file != range.file) return std::nullopt;
    range.begin = std::min(range.begin, other.begin);
    range.end = std::max(range.end, other.end);
  }
  return range;
}

uint32_t NameRecord::Closing(uint32_t open) const {
  const TokenKind opener = tokens()[open].kind;
  const TokenKind closer = opener == kLeftBrace ? kRightBrace : kRightParen;
  size_t depth = 0;
  for (uint32_t at = open;; ++at) {
    const TokenKind kind = tokens()[at].kind;
    const bool ends_statement = kind == kSemicolon || kind == kLeftBrace || kind == kRightBrace;
    if (kind == kEnd || (opener != kLeftBrace && ends_statement)) return at - 1;
    if (kind == opener) ++depth;
    if (kind == closer && --depth == 0) return at;
  }
}

bool NameRecord::StartsLine(size_t position) const {
  return (position == 0 || spans_[position - 1].end <= spans_[position].begin ||
          shader_.sources().FileAt(spans_[position - 1].begin) !=
              shader_.sources().FileAt(spans_[position].begin)) &&
         IndentationAt(shader_.sources(), spans_[position].begin).has_value();
}

const Entity* NameRecord::EntityAt(size_t position) const {
  if (position >= meanings_.size() || meanings_[position].entity == kAbsent) return nullptr;
  return &entities_[meanings_[position].entity];
}

// A built-in has the span of its first use, or of a use of its neighbour.
const Entity* NameRecord::EntityOf(const Symbol* symbol, Name name) const {
  const Entity* entity = symbol != nullptr ? EntityAt(PositionOf(symbol->span)) : nullptr;
  return entity != nullptr && entity->name == name ? entity : nullptr;
}

const Entity& NameRecord::DefinitionOf(const Entity& entity) const {
  const uint32_t definition = entities_[entity.original].definition;
  return definition != kAbsent ? entities_[definition] : entity;
}

uint32_t NameRecord::NumberOf(const Entity* entity) const {
  return entity != nullptr ? static_cast<uint32_t>(entity - entities_.data()) : kAbsent;
}

std::vector<const MacroChange*> NameRecord::MacrosAtFocus() const {
  const std::vector<const SourceFile*> readings = shader_.ReadingsOf(focus_.file);
  const SourceFile* file = readings.empty() ? nullptr : readings[0];
  // The end of its line is past a `#define` that the focus lies in.
  const auto is_later = [&](Span span) {
    return file != nullptr && span.begin > file->begin() + focus_.offset &&
           span.begin <= file->begin() + file->text().size();
  };
  const size_t position =
      cursor_ != kAbsent ? cursor_
                         : std::find_if(spans_.begin(), spans_.end(), is_later) - spans_.begin();
  std::map<uint32_t, const MacroChange*> latest;
  for (const MacroChange& change : shader_.macro_changes()) {
    if (change.token_index > position || (cursor_ == kAbsent && is_later(change.span))) break;
    if (change.token_index == position && is_later(change.span)) break;
    latest[change.name.index()] = &change;
  }
  std::vector<const MacroChange*> defined;
  for (const auto& [name, change] : latest) {
    if (change->macro != nullptr) defined.push_back(change);
  }
  return defined;
}

}  // namespace glslang_ext::indexing
