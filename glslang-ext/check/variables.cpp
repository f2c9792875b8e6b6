#include "glslang-ext/builtins/variables.h"

#include "glslang-ext/builtins/image_formats.h"
#include "glslang-ext/check/declarations.h"
#include "glslang-ext/check/expressions.h"
#include "glslang-ext/check/limits.h"
#include "glslang-ext/check/recorder.h"
#include "glslang-ext/check/spirv_intrinsics.h"

namespace glslang_ext {
namespace {

using enum Qualifier;

constexpr QualifierSet kOnAnyVariable = kPrecisions | QualifierSet{kPrecise};

struct StorageRow {
  Qualifier qualifier;
  Storage storage;
  StageSet stages;
};

constexpr StorageRow kStorages[] = {
    {kIn, Storage::kInput, kVertexPipelineStages | kFragmentStage},
    {kOut, Storage::kOutput, kVertexPipelineStages | kFragmentStage | kMeshStage},
    {kPushConstant, Storage::kPushConstant, kAllStages},
    {kShaderRecord, Storage::kShaderRecord, kRayStages},
    {kUniform, Storage::kUniform, kAllStages},
    {kBuffer, Storage::kBuffer, kAllStages},
    {kShared, Storage::kShared, kWorkgroupStages},
    {kTaskPayload, Storage::kTaskPayload, kTaskStage | kMeshStage},
    {kRayPayload, Storage::kRayPayload, kTracingStages},
    {kRayPayloadIn, Storage::kRayPayloadIn, kHitStages | Bit(Stage::kMiss)},
    {kHitAttribute, Storage::kHitAttribute, kObjectStages},
    {kCallableData, Storage::kCallableData, kTracingStages | Bit(Stage::kCallable)},
    {kCallableDataIn, Storage::kCallableDataIn, Bit(Stage::kCallable)},
    {kHitObjectAttribute, Storage::kHitObjectAttribute, kTracingStages},
    {kNvHitObjectAttribute, Storage::kNvHitObjectAttribute, kTracingStages},
    {kTileImage, Storage::kTileImage, kFragmentStage},
    {kSpirvStorage, Storage::kSpirv, kAllStages},
    {kResourceHeap, Storage::kResourceHeap, kAllStages},
    {kSamplerHeap, Storage::kSamplerHeap, kAllStages},
};

// The type whose default precision `type` takes; null if it has no precision.
const Type* PrecisionKey(Checker& c, const Type* type) {
  type = type->Innermost();
  if (type->IsBasic())
    return type->Contains(kSingles) ? c.types.Float()
           : type->Contains(kInts)  ? c.types.Int()
                                    : nullptr;
  if (type->Is(TypeKind::kAttachment)) return type;
  if (type->Is(TypeKind::kTexture))
    return c.types.Image(TypeKind::kCombinedSampler, type->scalar, type->image);
  return type->Contains(kDescriptors) && !type->IsStruct() && !type->Is(TypeKind::kBuffer) &&
                 !type->Is(TypeKind::kAccelerationStructure)
             ? type
             : nullptr;
}

// ESSL 3.20, section 4.7.4. Empty where the shader has to say.
QualifierSet InitialPrecision(const Checker& c, const Type* key) {
  if (!c.IsEs() || key->Is(TypeKind::kSampler)) return {kHighp};
  if (key->IsScalar() && !c.InStage(kFragmentStage)) return {kHighp};
  if (key->IsScalar()) return key->scalar == Scalar::kInt ? QualifierSet{kMediump} : QualifierSet{};
  const bool is_plain =
      key->image == ImageShape{Dimension::k2D} || key->image == ImageShape{Dimension::kCube};
  return key->Is(TypeKind::kCombinedSampler) && key->scalar == Scalar::kFloat && is_plain
             ? QualifierSet{kLowp}
             : QualifierSet{};
}

bool CheckSpecializationConstant(Checker& c, const WrittenQualifiers& written,
                                 const Variable& variable) {
  const Span span = written.SpanOf(kConstantId);
  if (!variable.type->IsScalar() || !variable.initializer->IsConstant()) {
    return c.Error(span, "bad-specialization-constant",
                   "`constant_id` needs a scalar with a constant initializer, which `{}` is not",
                   variable.name);
  }
  return c.claims.constant_ids.insert(written.Get(kConstantId)).second ||
         c.Error(span, "constant-id-reused", "`constant_id = {}` is used already",
                 written.Get(kConstantId));
}

// These have no Value, yet may initialize a global `const`.
bool IsMadeOfConstant(const Expr* expr) {
  const bool is_wrapping =
      (expr->kind == ExprKind::kConvert || expr->kind == ExprKind::kConstruct) &&
      (expr->type->Is(TypeKind::kReference) || expr->type->Is(TypeKind::kCooperativeMatrix) ||
       expr->type->IsLongVector());
  return is_wrapping && std::ranges::all_of(expr->operands, [](const Expr* operand) {
           return operand->values != nullptr || IsMadeOfConstant(operand);
         });
}

// A local, a global of the shader's own, or a constant.
bool CheckOwnVariable(Checker& c, const WrittenQualifiers& written, Variable& variable) {
  const bool is_global = c.symbols.at_global_scope();
  const bool is_const = written.Has(kConst);
  QualifierSet allowed = kOnAnyVariable | QualifierSet{kConst, kNonUniform};
  if (is_global && is_const) allowed.Add(kConstantId);
  if (variable.type->Contains(Bit(TypeKind::kReference))) allowed |= kMemoryQualifiers;
  if (!CheckQualifiers(c, written, allowed, is_global ? "a global variable" : "a local variable",
                       is_global ? kInertOutsideInterface : kInertMemory))
    return false;
  if (variable.type->Contains(kDescriptors)) {
    return c.Error(variable.span, "opaque-not-uniform",
                   "`{}` holds a descriptor, so it must be a `uniform` or a parameter",
                   variable.name);
  }
  if (variable.type->Contains(Bit(TypeKind::kAttachment))) {
    return c.Error(variable.span, "type-not-allowed",
                   "`{}` is an attachment, so it must be `tileImageEXT` or a parameter",
                   variable.name);
  }
  if (variable.type->Contains(kHitObjectTypes) &&
      !c.Require(variable.span, kAlways.In(kTracingStages).FromSpirv(4),
                 ToString(variable.type->Innermost())))
    return false;
  if (!CheckArithmetic(c, variable.type, variable.span)) return false;
  const Expr* initializer = variable.initializer;
  if (initializer == nullptr) {
    return !is_const || c.Error(variable.span, "const-without-initializer",
                                "`{}` is `const`, so it needs an initializer", variable.name);
  }
  if (initializer->values != nullptr) {
    if (is_const) variable.storage = Storage::kConstant;
    if (is_const && written.spirv != nullptr && !written.Has(kConstantId)) {
      c.diagnostics.Warning(written.spirv->span, "ignored-qualifier",
                            "a decoration has no effect on a constant without a `constant_id`");
    }
  } else if (is_const && (is_global ? !IsMadeOfConstant(initializer) : !c.IsEnabled(kPack420))) {
    return c.WithinLimit(initializer->span, initializer->type->flat_size, kMaxConstantScalars,
                         "the number of scalars in this constant") &&
           c.Error(initializer->span, "initializer-not-constant",
                   "the initializer of `{}` must be a constant expression", variable.name);
  } else if (is_global && initializer->kind != ExprKind::kNull &&
             !c.RequireFeature(initializer->span,
                               Since(140, 0).Or(Extension::kShaderNonConstantGlobalInitializers),
                               "a global initializer that is not constant")) {
    return false;
  }
  return !written.Has(kConstantId) || CheckSpecializationConstant(c, written, variable);
}

bool CheckVariable(Checker& c, WrittenQualifiers& written, Variable& variable) {
  const Declarator declarator{variable.name, variable.span, variable.type};
  if (variable.type->Contains(Bit(TypeKind::kVoid)))
    return c.Error(variable.span, "void-variable", "`{}` cannot be `void`", variable.name);
  if (!c.symbols.at_global_scope() || !written.HasAny(kStorageQualifiers - QualifierSet{kConst})) {
    return CheckOwnVariable(c, written, variable) && CheckSizes(c, declarator, !c.IsEs());
  }
  const std::optional<Storage> storage = StorageOf(c, written);
  if (!storage) return false;
  variable.storage = *storage;
  if (variable.initializer != nullptr &&
      (*storage != Storage::kShared || variable.initializer->kind != ExprKind::kNull)) {
    return c.Error(variable.initializer->span, "initializer-not-allowed",
                   "`{}` is `{}`, so it cannot have this initializer", variable.name,
                   (written.set & kStorageQualifiers).First());
  }
  if (*storage == Storage::kInput || *storage == Storage::kOutput) {
    return CheckQualifiers(c, written, AllowedOnInterface(c, *storage),
                           *storage == Storage::kInput ? "an input of this stage"
                                                       : "an output of this stage") &&
           CheckInterfaceType(c, *storage, written, declarator) && CheckStageVariable(c, variable);
  }
  return CheckResource(c, written, variable);
}

// `layout(constant_id = 1) gl_MaxClipDistances;`
void SpecializeBuiltinConstant(Checker& c, const WrittenQualifiers& written, Name name, Span span) {
  const Expr* value = MakeName(c, name, span);
  Variable* variable = c.NewVariable(name, value->type, span, Storage::kConstant);
  variable->qualifiers = written;
  variable->initializer = value;
  if (value->IsError() || !CheckSpecializationConstant(c, written, *variable)) return;
  c.symbols.DeclareOutermost(name, {.span = span, .variable = variable});
}

// `const bool gl_EnableOpacityMicromapEXT = true;`
void RedefineBuiltinConstant(Checker& c, const WrittenQualifiers& written,
                             const Declarator& declarator, const Expr* initializer) {
  const Name name = declarator.name;
  if (!c.Require(declarator.span, FindBuiltinConstant(name.text())->availability, name.text()) ||
      (initializer != nullptr && initializer->IsError()))
    return;
  if (written.set != QualifierSet{kConst} || declarator.type != c.types.Bool() ||
      initializer == nullptr || !initializer->IsConstant() ||
      initializer->type != declarator.type || c.symbols.Find(name) != nullptr) {
    c.Error(declarator.span, "bad-redeclaration",
            "`{}` can be redeclared once: as a `const bool` with a constant value, or with only a "
            "`constant_id`",
            name);
    return;
  }
  Variable* variable = c.NewVariable(name, declarator.type, declarator.span, Storage::kConstant);
  variable->initializer = initializer;
  c.symbols.DeclareOutermost(name, {.span = declarator.span, .variable = variable});
}

// `float a[]; float a[4];`
bool Resizes(const Symbol* earlier, const WrittenQualifiers& written, const Type* type) {
  if (earlier == nullptr || earlier->kind != Symbol::kVariable) return false;
  Variable& variable = *earlier->variable;
  const Type* old = variable.type;
  if (!old->IsArray() || old->sizing != Sizing::kImplicit || !type->IsArray() ||
      type->element != old->element ||
      (variable.qualifiers.set & kStorageQualifiers) != (written.set & kStorageQualifiers)) {
    return false;
  }
  if (type->IsUnsizedArray()) return true;
  if (type->length.value < old->length.value) return false;
  old->length = type->length;
  variable.type = type;
  return true;
}

}  // namespace

void SettlePrecision(Checker& c, Qualifiers& qualifiers, const Type* type, Span span) {
  const Type* key = PrecisionKey(c, type);
  if (qualifiers.HasAny(kPrecisions)) {
    if (key == nullptr && !type->IsError())
      c.Error(span, "precision-on-wrong-type", "`{}` cannot have a precision", type);
  } else if (key != nullptr) {
    qualifiers.set |= c.symbols.DefaultPrecision(key);
    if (!qualifiers.HasAny(kPrecisions)) qualifiers.set |= InitialPrecision(c, key);
    if (!qualifiers.HasAny(kPrecisions)) {
      c.Error(span, "no-default-precision",
              "`{}` needs a precision, or a default one such as `precision highp {};`", type, key);
      c.symbols.SetDefaultPrecision(key, kHighp);
    }
  }
}

void SetDefaultPrecision(Checker& c, Qualifier precision, const Type* type, Span span) {
  const Type* key = PrecisionKey(c, type);
  if (key != nullptr && !type->IsArray() && (!type->IsBasic() || type == key)) {
    c.symbols.SetDefaultPrecision(key, precision);
  } else if (!type->IsError()) {
    c.Error(span, "precision-on-wrong-type", "`{}` cannot have a default precision", type);
  }
}

bool CheckSizes(Checker& c, const Declarator& declarator, bool may_be_unsized) {
  const Type* type = declarator.type;
  if (may_be_unsized && type->IsArray()) type = type->element;
  for (; type->IsArray(); type = type->element) {
    if (type->IsUnsizedArray())
      return c.Error(declarator.span, "array-needs-size", "`{}` needs an array size here",
                     declarator.name);
  }
  return true;
}

bool CheckImageQualifiers(Checker& c, const WrittenQualifiers& written,
                          const Declarator& declarator, bool is_parameter) {
  const Type* image = declarator.type->Innermost();
  if (!image->Is(TypeKind::kStorageImage)) return true;
  const ImageFormat& format = kImageFormats[written.Get(kFormat)];
  if (!written.Has(kFormat)) {
    return is_parameter || written.Has(kWriteOnly) ||
           c.extensions.Has(Extension::kShaderImageLoadFormatted) ||
           c.Error(declarator.span, "image-needs-format",
                   "`{}` needs a format, `writeonly`, or GL_EXT_shader_image_load_formatted",
                   declarator.name);
  }
  if (format.texel != image->scalar) {
    return c.Error(written.SpanOf(kFormat), "image-format-mismatch",
                   "`{}` is not a format for `{}`", format.name, image);
  }
  if (c.IsEs() && !format.name.starts_with("r32") && !written.HasAny({kReadOnly, kWriteOnly})) {
    return c.Error(declarator.span, "image-needs-access",
                   "in ESSL, the `{}` image `{}` must be `readonly` or `writeonly`", format.name,
                   declarator.name);
  }
  return true;
}

bool CheckUserName(Checker& c, Name name, Span span) {
  return !name.text().starts_with("gl_") || c.extensions.Has(Extension::kSpirvIntrinsics) ||
         c.Error(span, "reserved-name", "`{}` is reserved, as it starts with `gl_`", name);
}

void DeclareName(Checker& c, Name name, const Symbol& symbol) {
  if (c.recorder != nullptr) c.recorder->Declare(name, symbol);
  if (!CheckUserName(c, name, symbol.span)) {
    c.FactsOf(name).is_reported = true;
  } else if (c.symbols.at_global_scope() && c.FactsOf(name).names_block) {
    c.Error(symbol.span, "redeclaration", "`{}` is the name of a block already", name);
    c.FactsOf(name).is_reported = true;
  } else if (const Symbol* earlier = c.symbols.FindInThisScope(name)) {
    c.Error(symbol.span, "redeclaration", "`{}` is declared already in this scope", name);
    c.diagnostics.Note(earlier->span, "`{}` was declared here", name);
    // Either declaration may be the one that a use means.
    c.FactsOf(name).is_reported = true;
    const Type* error = c.types.Error();
    c.symbols.Declare(
        name, symbol.kind == Symbol::kType
                  ? Symbol{.kind = Symbol::kType, .span = earlier->span, .type = error}
                  : Symbol{.span = earlier->span,
                           .variable = c.NewVariable(name, error, symbol.span, Storage::kLocal)});
  } else {
    c.symbols.Declare(name, symbol);
  }
}

StageSet StagesWithStorage(Qualifier qualifier) {
  for (const StorageRow& row : kStorages) {
    if (row.qualifier == qualifier) return row.stages;
  }
  return kAllStages;
}

std::optional<Storage> StorageOf(Checker& c, const WrittenQualifiers& written) {
  for (const StorageRow& row : kStorages) {
    if (!written.Has(row.qualifier) || !written.HasAny(kStorageQualifiers)) continue;
    // Every stage has built-in inputs.
    const StageSet stages = IsDecoratedAsBuiltin(written) ? kAllStages : row.stages;
    if (!c.Require(written.SpanOf(row.qualifier), kAlways.In(stages), ToString(row.qualifier)))
      return std::nullopt;
    return row.storage;
  }
  c.Error(written.start, "missing-storage",
          "this declaration needs one of `in`, `out`, `uniform` and `buffer`");
  return std::nullopt;
}

const Variable* DeclareVariable(Checker& c, WrittenQualifiers written, Declarator declarator,
                                const Expr* initializer) {
  const bool is_global = c.symbols.at_global_scope();
  if (is_global && declarator.name.text() == kEnableMicromaps) {
    RedefineBuiltinConstant(c, written, declarator, initializer);
    return nullptr;
  }
  if (is_global && initializer == nullptr && declarator.name.text().starts_with("gl_") &&
      RedeclaresBuiltin(c, declarator.name, written)) {
    RedeclareBuiltinVariable(c, written, declarator);
    return nullptr;
  }
  if (initializer == nullptr &&
      Resizes(c.symbols.FindInThisScope(declarator.name), written, declarator.type))
    return nullptr;
  if (initializer != nullptr) {
    declarator.type = CompleteSizes(c, declarator.type, initializer->type);
    initializer = Coerce(c, initializer, declarator.type, "the initializer");
    // A constant or an array takes too much from its initializer to be of use without it.
    if (initializer->IsError() && (written.Has(kConst) || declarator.type->IsArray()))
      declarator.type = c.types.Error();
  }
  InheritHeapDefault(c, written);
  Variable* variable = c.NewVariable(declarator.name, declarator.type, declarator.span,
                                     is_global ? Storage::kPrivate : Storage::kLocal);
  variable->qualifiers = written;
  variable->initializer = initializer;
  SettlePrecision(c, variable->qualifiers, variable->type, variable->span);
  const bool is_sound =
      !variable->type->IsError() && (initializer == nullptr || !initializer->IsError());
  if (is_sound && !CheckVariable(c, written, *variable)) variable->type = c.types.Error();
  DeclareName(c, variable->name, {.span = variable->span, .variable = variable});
  if (is_global) c.globals.push_back(variable);
  if (is_sound && initializer != nullptr && initializer->values == nullptr) {
    Expr* target = NewExpr(c, ExprKind::kVariable, variable->type, variable->span);
    target->variable = variable;
    c.flows.push_back({target, initializer});
  }
  return variable;
}

void Requalify(Checker& c, const WrittenQualifiers& written, Name name, Span span) {
  if (written.set == QualifierSet{kConstantId} && c.symbols.at_global_scope() &&
      c.symbols.Find(name) == nullptr && FindBuiltinConstant(name.text()) != nullptr) {
    return SpecializeBuiltinConstant(c, written, name, span);
  }
  if (!CheckQualifiers(c, written, {kInvariant, kPrecise}, "a name that is declared already"))
    return;
  const Symbol* symbol = c.symbols.Find(name);
  if (symbol == nullptr) symbol = DeclareBuiltinVariable(c, name, span);
  if (symbol == nullptr || symbol->variable == nullptr) {
    MakeName(c, name, span);  // For its error.
    return;
  }
  Variable& variable = *symbol->variable;
  if (variable.type->IsError()) return;
  const bool is_interface = variable.storage == Storage::kOutput ||
                            (variable.storage == Storage::kInput &&
                             AllowedOnInterface(c, Storage::kInput).Has(kInvariant));
  if (written.Has(kInvariant) && (!is_interface || !c.symbols.at_global_scope())) {
    c.Error(span, "bad-invariant",
            "`invariant` applies only to an output, at global scope; `{}` is not one", name);
  }
  (symbol->kind == Symbol::kBlockMember ? variable.type->members[symbol->member].qualifiers
                                        : variable.qualifiers)
      .set |= written.set;
}

}  // namespace glslang_ext
