#include <algorithm>
#include <unordered_set>

#include "glslang-ext/check/declarations.h"
#include "glslang-ext/check/limits.h"
#include "glslang-ext/check/recorder.h"
#include "glslang-ext/check/spirv_intrinsics.h"

namespace glslang_ext {
namespace {

using enum Qualifier;

constexpr QualifierSet kPlacement = kMatrixOrders | QualifierSet{kOffset, kAlign};
constexpr QualifierSet kBlockLayout = kPackings | kMatrixOrders | QualifierSet{kAlign};
constexpr uint32_t kDefaultReferenceAlignment = 16;

std::span<Member> MakeMembers(Checker& c, const std::vector<WrittenMember>& written) {
  const std::span members = c.arena.NewArray<Member>(written.size());
  const uint32_t list = ++c.member_lists;
  for (size_t i = 0; i < members.size(); ++i) {
    const Declarator& declarator = written[i].declarator;
    members[i] = {declarator.name, declarator.type, declarator.span, written[i].qualifiers};
    SettlePrecision(c, members[i].qualifiers, declarator.type, declarator.span);
    CheckUserName(c, declarator.name, declarator.span);
    if (written[i].qualifiers.spirv != nullptr) CheckMemberDecorations(c, written[i].qualifiers);
    if (std::exchange(c.FactsOf(declarator.name).member_of, list) == list) {
      members[i].type = c.Error(declarator.span, "redeclaration", "there is a member `{}` already",
                                declarator.name);
    }
    if (declarator.type->Contains(Bit(TypeKind::kVoid)))
      c.Error(declarator.span, "void-variable", "`{}` cannot be `void`", declarator.name);
  }
  return members;
}

const Type* MakeStruct(Checker& c, Name name, Span span, std::span<Member> members,
                       const Qualifiers* block) {
  const Type* type = c.types.NewStruct(name, members, block);
  if (c.recorder != nullptr) c.recorder->MakeStruct(type);
  const bool fits = c.WithinLimit(span, members.size(), kMaxMembers, "the number of members") &&
                    c.WithinLimit(span, type->nested_members, kMaxNestedMembers,
                                  "the number of members at all depths") &&
                    c.WithinLimit(span, type->depth, kMaxTypeDepth, "the nesting of this type");
  return fits ? type : c.Failed();
}

// GLSL 4.60, section 4.3.9: at global scope, the name of a block can name nothing else.
bool ReserveBlockName(Checker& c, Name name, Span span) {
  c.FactsOf(name).names_block = true;
  return c.symbols.Find(name) == nullptr ||
         c.Error(span, "redeclaration", "`{}` is declared already, so it cannot name a block",
                 name);
}

// Checks one block and declares what it brings into scope.
class BlockDeclaration {
 public:
  BlockDeclaration(Checker& c, WrittenBlock& block)
      : c_(c), block_(block), written_(block.qualifiers) {}

  const Type* Declare() {
    const bool is_type = written_.HasAny({kBufferReference, kBufferType});
    if (!is_type) InheritHeapDefault(c_, written_);
    const Type* type = Build();
    if (is_type) return DeclareAsType(type);
    DeclareInstance(type);
    return nullptr;
  }

 private:
  bool IsHeap() const {
    return storage_ == Storage::kResourceHeap || storage_ == Storage::kSamplerHeap;
  }
  bool IsInterface() const { return storage_ == Storage::kInput || storage_ == Storage::kOutput; }
  bool IsReadOnly() const {
    return IsHeap() || (storage_ >= Storage::kUniform && storage_ <= Storage::kShaderRecord &&
                        storage_ != Storage::kBuffer);
  }
  bool IsLaidOut() const {
    return (storage_ >= Storage::kUniform && storage_ <= Storage::kShared) ||
           (storage_ == Storage::kSpirv && written_.HasAny(kPackings));
  }

  std::pair<QualifierSet, std::string_view> AllowedOnBlock() const {
    constexpr QualifierSet kBindings = {kSet, kBinding, kDescriptorHeap, kDescriptorStride};
    if (storage_ == Storage::kPushConstant) {
      if (written_.Has(kDescriptorHeap))
        return {written_.set - QualifierSet{kPushConstant}, "a `descriptor_heap` array"};
      return {kBlockLayout | (kMemoryQualifiers - QualifierSet{kWriteOnly}) |
                  QualifierSet{kUniform, kPushConstant, kBank, kMemberOffset},
              "a `push_constant` block"};
    }
    if (storage_ == Storage::kShaderRecord)
      return {kBlockLayout | kMemoryQualifiers | QualifierSet{kBuffer, kShaderRecord},
              "a shader record"};
    if (written_.Has(kBufferReference)) {
      return {kBlockLayout | kMemoryQualifiers |
                  QualifierSet{kBuffer, kBufferReference, kBufferReferenceAlign, kSet, kBinding,
                               kHitObjectRecord, kNvHitObjectRecord},
              "a `buffer_reference`"};
    }
    if (written_.Has(kBufferType)) {
      if (written_.Has(kUniform))
        return {kBlockLayout | QualifierSet{kUniform, kBufferType}, "a uniform `buffer_type`"};
      return {kBlockLayout | kMemoryQualifiers | QualifierSet{kBuffer, kBufferType},
              "a `buffer_type`"};
    }
    const QualifierSet own = written_.set & kStorageQualifiers;
    if (IsInterface())
      return {AllowedOnInterface(c_, storage_) - QualifierSet{kComponent, kIndex},
              "a block of this stage's interface"};
    if (IsHeap()) return {own | kMatrixOrders | QualifierSet{kScalar, kHeapOffset}, "a heap block"};
    if (storage_ == Storage::kUniform)
      return {own | kBlockLayout | kBindings | (kMemoryQualifiers - QualifierSet{kWriteOnly}),
              "a uniform block"};
    if (storage_ == Storage::kBuffer)
      return {own | kBlockLayout | kBindings | kMemoryQualifiers, "a storage block"};
    if (storage_ == Storage::kShared)
      return {own | kBlockLayout | (kMemoryQualifiers - QualifierSet{kReadOnly, kWriteOnly}),
              "a shared block"};
    if (storage_ == Storage::kSpirv)
      return {own | kBlockLayout | QualifierSet{kLocation, kSet, kBinding}, "this block"};
    return {own | QualifierSet{kLocation}, "this block"};
  }

  QualifierSet Ignored() const {
    return IsInterface() ? kInertMemory | QualifierSet{kReadOnly} : QualifierSet{kPrecise};
  }

  bool CheckBlock() {
    const auto [allowed, what] = AllowedOnBlock();
    // A precision on a block means nothing, but glslang takes it.
    QualifierSet more = kPrecisions;
    if (!IsReadOnly()) more.Add(kPrecise);
    if (!CheckQualifiers(c_, written_, allowed | more, what, Ignored())) return false;
    const Span span = block_.span;
    if (storage_ == Storage::kShared &&
        !c_.RequireFeature(span, Under(Extension::kSharedMemoryBlock).FromSpirv(4),
                           "a shared block"))
      return false;
    if (IsInterface()) {
      const StageSet stages =
          kAllStages & ~(storage_ == Storage::kInput ? kVertexStage : kFragmentStage);
      if (!c_.RequireFeature(
              span,
              Since(150, 320).Or({Extension::kShaderIoBlocks, Extension::kMeshShader}).In(stages),
              "an interface block of this kind"))
        return false;
    }
    if (storage_ == Storage::kUniform && written_.Has(kStd430) &&
        !c_.RequireFeature(written_.SpanOf(kStd430), Under(Extension::kScalarBlockLayout),
                           "`std430` on a uniform block")) {
      return false;
    }
    const bool may_be_array =
        IsInterface() || storage_ == Storage::kUniform || storage_ == Storage::kBuffer;
    if (block_.instance.type->IsArray() && !may_be_array) {
      const Qualifier kind =
          (written_.set & (kStorageQualifiers | QualifierSet{kPushConstant, kShaderRecord}))
              .First();
      return c_.Error(block_.instance.span, "block-array-not-allowed",
                      "a `{}` block cannot be an array", kind);
    }
    return true;
  }

  // An array that grows with its uses would run into a member at an explicit offset.
  bool MaySizeByUse(const WrittenMember& member) const {
    const auto is_placed = [](const WrittenMember& other) { return other.qualifiers.Has(kOffset); };
    return !c_.IsEs() && !IsHeap() &&
           (!member.declarator.type->IsUnsizedArray() ||
            std::none_of(block_.members.begin(), block_.members.end(), is_placed));
  }

  bool CheckMember(const WrittenMember& member, bool is_last) {
    const Declarator& declarator = member.declarator;
    const Type* type = declarator.type;
    if (type->IsError()) return false;
    // Vulkan has no runtime array in a shader record, so there it is sized by use.
    if (is_last && type->IsUnsizedArray() && (storage_ == Storage::kBuffer || IsHeap()))
      type->sizing = Sizing::kRuntime;
    // This one becomes a runtime array only at a variable index, as that needs a device feature.
    const bool may_become_runtime = is_last && storage_ == Storage::kUniform &&
                                    c_.extensions.Has(Extension::kUniformBufferUnsizedArray);
    if (!CheckSizes(c_, declarator,
                    type->IsRuntimeArray() || may_become_runtime || MaySizeByUse(member)))
      return false;
    if (IsHeap()) return CheckHeapMember(c_, storage_, member);
    if (type->Contains(kOpaques | kWithoutLayout | kSpecializedVectorBit)) {
      return c_.Error(declarator.span, "type-not-allowed",
                      "`{}` is `{}`, which this block cannot hold", declarator.name, type);
    }
    QualifierSet allowed =
        kPrecisions | (written_.set & kStorageQualifiers) | QualifierSet{kPrecise};
    if (IsLaidOut() && !CheckHasLayout(c_, declarator)) return false;
    if (IsLaidOut()) allowed |= kPlacement;
    if (IsLaidOut() || type->Contains(Bit(TypeKind::kReference))) allowed |= kMemoryQualifiers;
    if (IsInterface()) allowed |= AllowedOnInterface(c_, storage_) - QualifierSet{kIndex};
    if (!CheckQualifiers(c_, member.qualifiers, allowed, "a member of this block", Ignored()))
      return false;
    if (!IsInterface()) return true;
    Qualifiers effective = member.qualifiers;
    effective.set |= written_.set & kInterpolations;
    return CheckInterfaceType(c_, storage_, effective, declarator);
  }

  const Qualifiers* EffectiveQualifiers() {
    auto* effective = c_.arena.New<Qualifiers>(static_cast<const Qualifiers&>(written_));
    if (!IsLaidOut()) return effective;
    const bool is_uniform = storage_ == Storage::kUniform || storage_ == Storage::kPushConstant;
    const Qualifiers& defaults = is_uniform                     ? c_.uniform_defaults
                                 : storage_ == Storage::kShared ? c_.shared_defaults
                                                                : c_.buffer_defaults;
    if ((storage_ == Storage::kPushConstant || storage_ == Storage::kShaderRecord) &&
        !effective->HasAny(kPackings))
      effective->set.Add(kStd430);
    effective->Inherit(defaults, kPackings);
    effective->Inherit(defaults, kMatrixOrders);
    if (written_.Has(kBufferReference)) {
      effective->Inherit(defaults, {kBufferReferenceAlign});
      if (!effective->Has(kBufferReferenceAlign))
        effective->Set(kBufferReferenceAlign, kDefaultReferenceAlignment);
    }
    return effective;
  }

  const Type* Build() {
    const std::optional<Storage> storage = StorageOf(c_, written_);
    if (!storage) return c_.Failed();
    storage_ = *storage;
    if (!CheckBlock()) return c_.Failed();
    bool is_sound = true;
    for (const WrittenMember& member : block_.members)
      is_sound = CheckMember(member, &member == &block_.members.back()) && is_sound;
    if (!is_sound) return c_.Failed();
    const std::span members = MakeMembers(c_, block_.members);
    for (Member& member : members) {
      member.qualifiers.set |=
          written_.set & (kMemoryQualifiers | kAuxiliaries | QualifierSet{kInvariant, kPrecise});
      member.qualifiers.Inherit(written_, kInterpolations);
      member.qualifiers.Inherit(written_, {kAlign});
    }
    const Type* type = MakeStruct(c_, block_.name, block_.span, members, EffectiveQualifiers());
    return type->IsError() || (IsLaidOut() && !CheckOffsets(c_, block_, type)) ? c_.Failed() : type;
  }

  // GL_EXT_buffer_reference forbids it, but glslang does not, and shipped shaders have it.
  void CheckReferenceAlignment(const Type* type) {
    const uint32_t alignment = type->block->Get(kBufferReferenceAlign);
    if (alignment >= LargestScalarSize(type)) return;
    c_.diagnostics.Warning(
        written_.SpanOf(kBufferReferenceAlign), "low-reference-alignment",
        "`buffer_reference_align` is {}, but this block has a scalar of {} bytes, "
        "whose address must still be a multiple of that",
        alignment, LargestScalarSize(type));
  }

  const Type* DeclareAsType(const Type* type) {
    if (!block_.instance.name) CheckUndecorated(c_, written_, "a block that is only a type");
    if (!written_.Has(kBufferReference)) {
      if (block_.instance.name) {
        c_.Error(block_.instance.span, "buffer-type-instance",
                 "a `buffer_type` block is only a type, so it cannot declare `{}`",
                 block_.instance.name);
        c_.FactsOf(block_.instance.name).is_reported = true;
      }
      // Only a heap block can lack a name, and `buffer_type` on one has been reported.
      if (!block_.name) return nullptr;
      Type* buffer = c_.types.NewHandle(TypeKind::kBuffer, block_.name);
      buffer->element = type;
      DeclareName(
          c_, block_.name,
          {.kind = Symbol::kType, .span = block_.span, .type = type->IsError() ? type : buffer});
      return nullptr;
    }
    const auto pending =
        std::find_if(c_.forward_references.begin(), c_.forward_references.end(),
                     [&](const Type* reference) { return reference->name == block_.name; });
    Type* reference = c_.types.NewHandle(TypeKind::kReference, block_.name);
    if (pending != c_.forward_references.end()) {
      reference = *pending;
      c_.forward_references.erase(pending);
    } else if (block_.name) {
      DeclareName(c_, block_.name, {.kind = Symbol::kType, .span = block_.span, .type = reference});
    }
    reference->element = type;
    if (!type->IsError()) CheckReferenceAlignment(type);
    // With an instance name, it is a bound buffer as well.
    if (block_.instance.name)
      DeclareInstance(type->IsError()
                          ? type
                          : MakeStruct(c_, block_.name, block_.span, type->members, type->block));
    return reference;
  }

  bool CheckInstance(Variable& variable) {
    const auto kind = static_cast<uint8_t>((written_.set & kStorageQualifiers).First());
    if (block_.name &&
        !c_.claims.block_names.insert(uint64_t{block_.name.index()} << 8 | kind).second)
      return c_.Error(block_.span, "redeclaration", "there is a block `{}` of this kind already",
                      block_.name);
    if (block_.name && !written_.Has(kBufferReference) &&
        !ReserveBlockName(c_, block_.name, block_.span))
      return false;
    if (IsHeap()) return CheckHeapBlock(c_, block_, variable);
    return IsInterface() ? CheckStageVariable(c_, variable) : CheckResource(c_, written_, variable);
  }

  void DeclareInstance(const Type* type) {
    const Declarator& instance = block_.instance;
    Variable* variable = c_.NewVariable(instance.name, c_.types.WithInnermost(instance.type, type),
                                        instance.name ? instance.span : block_.span, storage_);
    variable->qualifiers = written_;
    if (variable->type->IsError() || !CheckInstance(*variable)) variable->type = c_.types.Error();
    c_.globals.push_back(variable);
    if (instance.name)
      return DeclareName(c_, instance.name, {.span = instance.span, .variable = variable});
    for (uint32_t i = 0; i < block_.members.size(); ++i) {
      const Declarator& member = block_.members[i].declarator;
      const Symbol* earlier = c_.symbols.FindInThisScope(member.name);
      const bool is_reported = (member.name.text().starts_with("gl_") &&
                                !c_.extensions.Has(Extension::kSpirvIntrinsics)) ||
                               (earlier != nullptr && earlier->variable == variable);
      if (!is_reported)
        DeclareName(c_, member.name, {Symbol::kBlockMember, member.span, variable, i});
    }
  }

  Checker& c_;
  WrittenBlock& block_;
  WrittenQualifiers& written_;
  Storage storage_ = Storage::kPrivate;
};

}  // namespace

const Type* DeclareStruct(Checker& c, Name name, Span span,
                          const std::vector<WrittenMember>& written) {
  bool is_sound = true;
  for (const WrittenMember& member : written) {
    const Type* innermost = member.declarator.type->Innermost();
    if (innermost->IsError()) continue;
    if (innermost->Contains(kHitObjectTypes | Bit(TypeKind::kAttachment))) {
      is_sound = c.Error(member.declarator.span, "type-not-allowed",
                         "`{}` is `{}`, which a struct cannot hold", member.declarator.name,
                         member.declarator.type);
      continue;
    }
    QualifierSet allowed = kPrecisions | QualifierSet{kPrecise};
    // A struct in a heap block has nowhere else to say these.
    if (c.Has(kStructuredHeaps) && innermost->Contains(kDescriptors) && !innermost->IsStruct()) {
      allowed.Add(kDescriptorSize);
      if (innermost->Is(TypeKind::kStorageImage))
        allowed |= kMemoryQualifiers | QualifierSet{kFormat};
      if (innermost->Is(TypeKind::kBuffer) && innermost->element->block->Has(kBuffer))
        allowed |= kMemoryQualifiers;
    }
    is_sound = CheckQualifiers(c, member.qualifiers, allowed, "a member of a struct") &&
               CheckSizes(c, member.declarator, false) &&
               CheckImageQualifiers(c, member.qualifiers, member.declarator, true) && is_sound;
  }
  const Type* type =
      is_sound ? MakeStruct(c, name, span, MakeMembers(c, written), nullptr) : c.Failed();
  if (name) DeclareName(c, name, {.kind = Symbol::kType, .span = span, .type = type});
  return type;
}

const Type* DeclareBlock(Checker& c, WrittenBlock& block) {
  return BlockDeclaration(c, block).Declare();
}

void DeclareReferenceName(Checker& c, Name name, Span span) {
  const Symbol* earlier = c.symbols.Find(name);
  if (earlier != nullptr && earlier->kind == Symbol::kType &&
      earlier->type->Is(TypeKind::kReference))
    return;
  Type* reference = c.types.NewHandle(TypeKind::kReference, name);
  c.forward_references.push_back(reference);
  // A reference needs a block that is decorated Block, never BufferBlock.
  c.program.uses_storage_buffer_class = true;
  DeclareName(c, name, {.kind = Symbol::kType, .span = span, .type = reference});
}

void DeclareForwardReference(Checker& c, const WrittenQualifiers& written, Name name, Span span) {
  constexpr QualifierSet kAllowed = kPackings | kMatrixOrders | kMemoryQualifiers |
                                    QualifierSet{kBuffer, kBufferReference, kBufferReferenceAlign};
  CheckQualifiers(c, written, kAllowed, "the forward declaration of a reference");
  DeclareReferenceName(c, name, span);
}

const Type* DeclareInlineReference(Checker& c, WrittenBlock& block, WrittenQualifiers& written) {
  if (!written.Has(kBufferReference)) {
    return c.Error(written.start, "inline-block",
                   "a block inside a heap block must be a `buffer_reference`; declare others with "
                   "`buffer_type`");
  }
  constexpr QualifierSet kOfMember = {kOffset};
  block.qualifiers.set = written.set - kOfMember;
  written.set = written.set & kOfMember;
  written.numbers[static_cast<int>(kAlign)] = 0;
  return DeclareBlock(c, block);
}

}  // namespace glslang_ext
