#include "glslang-ext/index/member_layout.h"

#include <algorithm>

#include "glslang-ext/index/spellings.h"

namespace glslang_ext::indexing {
namespace {

// A member or an element of `whole`.
struct Step {
  const Type* whole;
  std::optional<uint32_t> part;  // Nothing for an index that is not constant.
};

// From the block inwards; empty if there is no block.
std::vector<Step> PathTo(const Type* owner, uint32_t member, const Expr* expr) {
  std::vector<Step> path = {{owner, member}};
  for (; path.back().whole->block == nullptr; expr = expr->operands[0]) {
    if (expr == nullptr || (expr->kind != ExprKind::kMember && expr->kind != ExprKind::kIndex))
      return {};
    Step& step = path.emplace_back(Step{expr->operands[0]->type});
    if (expr->kind == ExprKind::kMember) {
      step.part = expr->member;
    } else if (expr->operands[1]->IsConstant()) {
      step.part = static_cast<uint32_t>(expr->operands[1]->values->bits);
    }
  }
  std::reverse(path.begin(), path.end());
  return path;
}

// As it is written in the block's qualifiers.
std::string SpellHeapOffset(const NameRecord& record, const Type* block) {
  const Entity* member = record.EntityAt(NameRecord::PositionOf(block->members[0].span));
  const Entity& owner = record.entities()[member->parent];
  uint32_t begin = owner.first;
  while (begin < owner.type_at && record.tokens()[begin].name.text() != "heap_offset") ++begin;
  begin += 2;
  uint32_t end = begin;
  for (; end < owner.type_at; ++end) {
    const TokenKind kind = record.tokens()[end].kind;
    if (kind == TokenKind::kComma || kind == TokenKind::kRightParen) break;
    if (kind == TokenKind::kLeftParen) end = record.Closing(end);
  }
  return SpellTokens(record, begin, end);
}

void AddHeapStart(NameRecord& record, const Type* block, MemberLayout& layout) {
  for (const Variable* variable : record.checker().globals) {
    if (variable->type != block) continue;
    const Expr* start = variable->heap_offset;
    layout.heap_start.emplace();
    if (start == nullptr) continue;
    if (start->IsConstant()) {
      layout.heap_start->number = start->values->bits;
    } else {
      layout.heap_start_text = SpellHeapOffset(record, block);
    }
  }
}

}  // namespace

std::optional<MemberLayout> LayoutOfMember(NameRecord& record, const Type* owner, uint32_t member,
                                           const Expr* whole) {
  const std::vector<Step> path = PathTo(owner, member, whole);
  if (path.empty()) return std::nullopt;
  const Type* block = path[0].whole;
  Layout plain = Layout::OfBlock(*block->block);
  if (plain.packing == Packing::kNone) return std::nullopt;
  const bool is_heap = plain.packing == Packing::kHeap;
  HeapStyle style{.is_row_major = plain.is_row_major};
  LayoutTable& plain_layouts = record.checker().layouts;
  HeapLayoutTable& heap_layouts = record.heap_layouts();
  const auto add_elements = [&](const Type* array, uint32_t count, ByteCount& bytes) {
    if (is_heap) return bytes.terms.push_back({count, heap_layouts.Of(array->element, style).size});
    bytes.number += count * plain_layouts.Of(array, plain).stride;
  };

  constexpr std::string_view kRules[] = {"", "std140", "std430", "scalar", "heap"};
  MemberLayout layout{.within = block->name ? '`' + ToString(block) + '`' : "the block",
                      .rules = kRules[static_cast<int>(plain.packing)]};
  if (is_heap) AddHeapStart(record, block, layout);
  Name last_name;
  for (const auto& [type, part] : path) {
    if (!part) {
      layout = {.within = "each element of `" + std::string(last_name.text()) + '`',
                .rules = layout.rules};
    } else if (type->IsArray()) {
      add_elements(type, *part, layout.offset);
    } else {
      if (is_heap) {
        layout.offset.terms.push_back({1, heap_layouts.Of(type, style).offsets[*part]});
      } else {
        layout.offset.number += plain_layouts.Of(type, plain).offsets[*part];
      }
      const Member& selected = type->members[*part];
      plain = plain.OfMember(selected);
      style = style.OfMember(selected);
      last_name = selected.name;
    }
  }
  const Type* type = owner->members[member].type;
  layout.is_stride = type->IsUnsizedArray();
  if (layout.is_stride) {
    add_elements(type, 1, layout.size);
  } else if (is_heap) {
    layout.size.terms.push_back({1, heap_layouts.Of(type, style).size});
  } else {
    layout.size.number = plain_layouts.Of(type, plain).size;
  }
  return layout;
}

}  // namespace glslang_ext::indexing
