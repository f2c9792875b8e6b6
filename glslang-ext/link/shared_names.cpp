#include "glslang-ext/link/shared_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <unordered_map>

#include "glslang-ext/builtins/keywords.h"
#include "glslang-ext/types/layout.h"

namespace glslang_ext {
namespace {

using enum Qualifier;
using Text = std::string_view;
using Clash = std::optional<NameClash>;

// Null if it is no block. In a heap array, a block lies behind its descriptor.
const Type* BlockOf(const Variable& variable) {
  const Type* type = variable.type->Innermost();
  if (type->Is(TypeKind::kBuffer)) type = type->element;
  return type->block != nullptr ? type : nullptr;
}

// A block goes by the name of its type.
Text SharedName(const Variable& variable) {
  const Type* block = BlockOf(variable);
  return (block != nullptr ? block->name : variable.name).text();
}

bool IsRedeclared(const Type& builtin_block) { return builtin_block.members[0].span.begin != 0; }

// An array that is sized by its uses takes any length that holds them.
bool HaveOneLength(const Type& a, const Type& b) {
  if (a.IsUnsizedArray()) return b.IsUnsizedArray() || a.length.value <= b.length.value;
  if (b.IsUnsizedArray()) return b.length.value <= a.length.value;
  return a.length.value == b.length.value &&
         (a.length.specialized == nullptr) == (b.length.specialized == nullptr);
}

std::string SpellAll(QualifierSet qualifiers) {
  std::string text;
  for (; !qualifiers.empty(); qualifiers = qualifiers - QualifierSet{qualifiers.First()})
    text += fmt::format("{}{}", text.empty() ? "" : " ", ToString(qualifiers.First()));
  return text.empty() ? "unqualified" : '`' + text + '`';
}

// Finds what one stage's declarations have in common with another's, by name.
class Declarations {
 public:
  void Add(const Variable& variable) {
    if (variable.name) instances_.emplace(variable.name.text(), &variable);
    const Type* block = BlockOf(variable);
    if (block == nullptr) return;
    Space& space = spaces_[variable.Has(kBuffer) ? 1 : 0];
    space.blocks.emplace(block->name.text(), &variable);
    if (variable.name) {
      space.globals.emplace(variable.name.text(), Global{&variable, variable.span});
      return;
    }
    for (const Member& member : block->members)
      space.globals.emplace(member.name.text(), Global{&variable, member.span});
  }

  // Two blocks are one by their type's name, and anything else by its own.
  const Variable* TwinOf(const Variable& other) const {
    if (BlockOf(other) != nullptr) {
      const auto& blocks = spaces_[other.Has(kBuffer) ? 1 : 0].blocks;
      if (const auto found = blocks.find(SharedName(other)); found != blocks.end())
        return found->second;
    }
    const auto found = instances_.find(other.name.text());
    if (found == instances_.end()) return nullptr;
    return BlockOf(other) == nullptr || BlockOf(*found->second) == nullptr ? found->second
                                                                           : nullptr;
  }

  // Where a member of `other`, a block without an instance name, is the name of something else.
  std::optional<Span> OtherMeaningOf(const Variable& other, const Member& member) const {
    const auto& globals = spaces_[other.Has(kBuffer) ? 1 : 0].globals;
    if (const auto found = globals.find(member.name.text()); found != globals.end()) {
      if (SharedName(*found->second.variable) != SharedName(other)) return found->second.span;
    }
    const auto found = instances_.find(member.name.text());
    if (found == instances_.end() || other.Has(kBuffer) || BlockOf(*found->second) != nullptr)
      return std::nullopt;
    return found->second->span;
  }

 private:
  struct Global {
    const Variable* variable;
    Span span;
  };
  struct Space {
    std::unordered_map<Text, const Variable*> blocks;
    std::unordered_map<Text, Global> globals;
  };

  std::unordered_map<Text, const Variable*> instances_;
  Space spaces_[2];  // `buffer` blocks have names of their own.
};

// Finds the first way in which two declarations of one name differ.
class Comparison {
 public:
  Comparison(Stage earlier_stage, const Variable& earlier, const Variable& later)
      : earlier_stage_(earlier_stage),
        a_(earlier),
        b_(later),
        whole_{a_.span, b_.span, std::string(SharedName(b_))} {}

  Clash OfVaryings() {
    const auto per_vertex = [](const Variable& it) {
      return it.is_arrayed ? it.type->element : it.type;
    };
    if (Clash clash = OfTypes(whole_, per_vertex(a_), per_vertex(b_))) return clash;
    if (a_.is_auto_mapped || b_.is_auto_mapped) return std::nullopt;
    const Type* a = BlockOf(a_);
    const Type* b = BlockOf(b_);
    if (a == nullptr || a_.Has(kLocation) || b_.Has(kLocation))
      return OfLocations(whole_, FirstLocated(a_), FirstLocated(b_));
    for (size_t i = 0; i < a->members.size(); ++i) {
      const Member& x = a->members[i];
      const Member& y = b->members[i];
      if (Clash clash = OfLocations(MemberOf(whole_, x, y), x.qualifiers, y.qualifiers))
        return clash;
    }
    return std::nullopt;
  }

  Clash OfUniforms() {
    if (Clash clash = OfTypes(whole_, a_.type, b_.type)) return clash;
    QualifierSet compared = kMemoryQualifiers | QualifierSet{kPushConstant, kShaderRecord};
    if (BlockOf(a_) == nullptr) compared |= kPrecisions;
    for (; !compared.empty(); compared = compared - QualifierSet{compared.First()}) {
      const QualifierSet group =
          kPrecisions.Has(compared.First()) ? kPrecisions : QualifierSet{compared.First()};
      const QualifierSet here = b_.qualifiers.set & group;
      const QualifierSet there = a_.qualifiers.set & group;
      if (here != there) return Differ(whole_, "is " + SpellAll(here), SpellAll(there));
    }
    const std::optional<uint32_t> there = WrittenBinding(a_);
    const std::optional<uint32_t> here = WrittenBinding(b_);
    if (here && there && here != there)
      return Differ(whole_, fmt::format("has binding {}", *here), std::to_string(*there));
    if (a_.Has(kLocation) && b_.Has(kLocation)) {
      if (Clash clash = OfLocations(whole_, a_.qualifiers, b_.qualifiers)) return clash;
    }
    if (BlockOf(a_) == nullptr) return std::nullopt;
    if (a_.name.text().empty() != b_.name.text().empty()) {
      return Differ(whole_, b_.name ? "has an instance name" : "has no instance name",
                    a_.name ? "has one" : "none");
    }
    return OfLayouts(BlockOf(a_), BlockOf(b_));
  }

 private:
  struct Subject {
    Span earlier;
    Span later;
    std::string name;
  };

  // A built-in member that is not redeclared has no place of its own.
  static Subject MemberOf(const Subject& outer, const Member& a, const Member& b) {
    return {a.span.begin != 0 ? a.span : outer.earlier, b.span.begin != 0 ? b.span : outer.later,
            fmt::format("{}.{}", outer.name, b.name.text())};
  }

  static const Qualifiers& FirstLocated(const Variable& variable) {
    const Type* block = BlockOf(variable);
    return block == nullptr || variable.Has(kLocation) ? variable.qualifiers
                                                       : block->members[0].qualifiers;
  }

  static std::optional<uint32_t> WrittenBinding(const Variable& variable) {
    if (!variable.Has(kBinding) || variable.is_auto_mapped) return std::nullopt;
    return variable.qualifiers.Get(kBinding) - variable.binding_shift;
  }

  NameClash Differ(const Subject& subject, Text here, Text there) const {
    return {subject.earlier, subject.later,
            fmt::format("`{}` {} here, but {} in the {} stage", subject.name, here, there,
                        ToString(earlier_stage_))};
  }

  // Each stage has its own types, so they are compared by their parts and spelling.
  Clash OfTypes(const Subject& subject, const Type* earlier, const Type* later) {
    const Type* a = earlier;
    const Type* b = later;
    while (a->IsArray() && b->IsArray() && HaveOneLength(*a, *b)) {
      a = a->element;
      b = b->element;
    }
    if (a->Is(TypeKind::kBuffer)) a = a->element;
    if (b->Is(TypeKind::kBuffer)) b = b->element;
    if (a->IsArray() || a->kind != b->kind || ToString(a) != ToString(b)) {
      return Differ(subject, fmt::format("is `{}`", ToString(later)),
                    fmt::format("`{}`", ToString(earlier)));
    }
    if (a->IsStruct()) return OfMembers(subject, *a, *b);
    // References may form a cycle, or a chain of any length.
    if (!a->Is(TypeKind::kReference) || a->element == nullptr || b->element == nullptr ||
        references_followed_ == kMostReferencesFollowed)
      return std::nullopt;
    ++references_followed_;
    Clash clash = OfMembers(subject, *a->element, *b->element);
    --references_followed_;
    return clash;
  }

  Clash OfMembers(const Subject& subject, const Type& a, const Type& b) {
    if (!visited_.emplace(&a, &b).second) return std::nullopt;
    for (size_t i = 0; i < std::min(a.members.size(), b.members.size()); ++i) {
      const Member& x = a.members[i];
      const Member& y = b.members[i];
      const Subject member = MemberOf(subject, x, y);
      if (x.name.text() != y.name.text()) {
        return Differ({member.earlier, member.later, subject.name},
                      fmt::format("has the member `{}`", y.name.text()),
                      fmt::format("`{}`", x.name.text()));
      }
      if (Clash clash = OfTypes(member, x.type, y.type)) return clash;
    }
    const size_t count = b.members.size();
    if (count == a.members.size()) return std::nullopt;
    return Differ(subject, fmt::format("has {} member{}", count, count == 1 ? "" : "s"),
                  std::to_string(a.members.size()));
  }

  Clash OfLocations(const Subject& subject, const Qualifiers& a, const Qualifiers& b) const {
    for (const Qualifier which : {kLocation, kComponent}) {
      if (a.Get(which) == b.Get(which)) continue;
      return Differ(subject, fmt::format("has {} {}", ToString(which), b.Get(which)),
                    std::to_string(a.Get(which)));
    }
    return std::nullopt;
  }

  Clash OfLayouts(const Type* a, const Type* b) const {
    const QualifierSet here = b->block->set & kPackings;
    const QualifierSet there = a->block->set & kPackings;
    if (here != there) return Differ(whole_, "is " + SpellAll(here), SpellAll(there));
    const Layout earlier = Layout::OfBlock(*a->block);
    const Layout later = Layout::OfBlock(*b->block);
    LayoutTable earlier_table;
    LayoutTable later_table;
    for (size_t i = 0; i < a->members.size(); ++i) {
      const Member& x = a->members[i];
      const Member& y = b->members[i];
      const bool is_row_major = later.OfMember(y).is_row_major;
      if (is_row_major != earlier.OfMember(x).is_row_major) {
        return Differ(MemberOf(whole_, x, y), is_row_major ? "is `row_major`" : "is `column_major`",
                      is_row_major ? "`column_major`" : "`row_major`");
      }
      const uint64_t offset = later_table.Of(b, later).offsets[i];
      const uint64_t earlier_offset = earlier_table.Of(a, earlier).offsets[i];
      if (offset != earlier_offset) {
        return Differ(MemberOf(whole_, x, y), fmt::format("has offset {}", offset),
                      std::to_string(earlier_offset));
      }
    }
    return std::nullopt;
  }

  static constexpr int kMostReferencesFollowed = 8;

  const Stage earlier_stage_;
  const Variable& a_;
  const Variable& b_;
  const Subject whole_;
  std::set<std::pair<const Type*, const Type*>> visited_;
  int references_followed_ = 0;
};

// glslang's choice of when `gl_PerVertex` has to be the same on both sides.
bool IsComparedBuiltinBlock(const Type& output, const Type& input, Stage later) {
  return IsRedeclared(input) || (IsRedeclared(output) && later == Stage::kGeometry);
}

// The members of a heap block are matched by nothing: each stage has its own view of the heap.
bool IsSharedUniform(const Variable& variable) {
  return variable.qualifiers.HasAny({kUniform, kBuffer}) && variable.builtin == nullptr;
}

}  // namespace

std::vector<NameClash> CompareVaryings(const Program& earlier, const Program& later) {
  Declarations outputs;
  for (const Variable* variable : earlier.globals) {
    if (variable->storage == Storage::kOutput && variable->builtin == nullptr)
      outputs.Add(*variable);
  }
  std::vector<NameClash> clashes;
  for (const Variable* input : later.globals) {
    const Variable* output = input->storage == Storage::kInput ? outputs.TwinOf(*input) : nullptr;
    if (output == nullptr) continue;
    const Type* block = BlockOf(*input);
    if (block != nullptr && block->members[0].builtin != nullptr && BlockOf(*output) != nullptr &&
        !IsComparedBuiltinBlock(*BlockOf(*output), *block, later.stage))
      continue;
    if (Clash clash = Comparison(earlier.stage, *output, *input).OfVaryings())
      clashes.push_back(std::move(*clash));
  }
  return clashes;
}

std::vector<NameClash> CompareUniforms(const Program& earlier, const Program& later) {
  Declarations uniforms;
  for (const Variable* variable : earlier.globals) {
    if (IsSharedUniform(*variable)) uniforms.Add(*variable);
  }
  std::vector<NameClash> clashes;
  for (const Variable* variable : later.globals) {
    if (!IsSharedUniform(*variable)) continue;
    if (const Variable* twin = uniforms.TwinOf(*variable)) {
      if (Clash clash = Comparison(earlier.stage, *twin, *variable).OfUniforms())
        clashes.push_back(std::move(*clash));
    } else if (!variable->name) {
      for (const Member& member : variable->type->members) {
        const std::optional<Span> other = uniforms.OtherMeaningOf(*variable, member);
        if (!other) continue;
        clashes.push_back(
            {*other, member.span,
             fmt::format("`{}` is a member of `{}` here, but names something else in the {} stage",
                         member.name.text(), SharedName(*variable), ToString(earlier.stage))});
      }
    }
  }
  return clashes;
}

}  // namespace glslang_ext
