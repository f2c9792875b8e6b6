#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "glslang-ext/base/small_vector.h"
#include "glslang-ext/check/checker.h"

namespace glslang_ext {

// Qualifiers as they stand in the source.
struct WrittenQualifiers : Qualifiers {
  // Where it was written; where they all start, if it was inherited.
  Span SpanOf(Qualifier qualifier) const;

  struct Place {
    Qualifier qualifier;
    Span span;
  };

  Span start;
  SmallVector<Place, 4> places;
  const Expr* descriptor_stride = nullptr;
  const Expr* heap_offset = nullptr;
};

// Harmless on anything but a stage input or output.
constexpr QualifierSet kInertOutsideInterface = {Qualifier::kSmooth, Qualifier::kPrecise};

// Harmless where there is no memory that others could see.
constexpr QualifierSet kInertMemory = {Qualifier::kRestrict, Qualifier::kVolatile,
                                       Qualifier::kCoherent};

struct Declarator {
  Name name;
  Span span;
  const Type* type = nullptr;
};

struct WrittenMember {
  WrittenQualifiers qualifiers;
  Declarator declarator;
};

struct WrittenBlock {
  WrittenQualifiers qualifiers;
  Name name;
  Span span;
  std::vector<WrittenMember> members;
  // Its type has the instance's array dimensions around `void`. It may have no name.
  Declarator instance;
};

// qualifiers.cpp

void AddQualifier(Checker& c, WrittenQualifiers& written, Qualifier qualifier, Span span);
// `word` or `word = value` in `layout(...)`; `value` is null if there is none.
void AddLayoutQualifier(Checker& c, WrittenQualifiers& written, Name word, Span span,
                        const Expr* value);
// `attribute` or `varying`.
void AddDeprecatedStorage(Checker& c, WrittenQualifiers& written, Name word, Span span);
// Reports the first qualifier outside `allowed`; `what` is as in "does not apply to a parameter".
// One of `ignored` only warns: it has no effect there, and glslang lets it pass.
bool CheckQualifiers(Checker& c, const WrittenQualifiers& written, QualifierSet allowed,
                     std::string_view what, QualifierSet ignored = {});

// types.cpp

// A type that is written by its name.
const Type* UseType(Checker& c, const Type* type, Span span);
Reported ReportUnknownType(Checker& c, Name name, Span span);
// A size or other number in a type, described as `what`. Nothing after an error.
std::optional<Extent> ExtentOf(Checker& c, const Expr* expr, int64_t minimum,
                               std::string_view what);
// The one Expr of all constant expressions that are spelt like `expr`, for a type to hold.
const Expr* SharedConstant(Checker& c, const Expr* expr);
// Without a `length` it is unsized.
const Type* MakeArrayType(Checker& c, const Type* element, std::optional<Extent> length, Span span);

// type_templates.cpp

// `arguments` are the parameters after the component, if there is one. `keyword` is where `coopmat`
// stands, and `span` the whole type.
const Type* MakeCooperativeMatrixType(Checker& c, const Type* component,
                                      std::span<const Expr* const> arguments, Span keyword,
                                      Span span);
const Type* MakeVectorType(Checker& c, const Type* component,
                           std::span<const Expr* const> arguments, bool is_cooperative, Span span);
const Type* MakeTensorLayoutType(Checker& c, std::span<const Expr* const> arguments, Span span);
const Type* MakeTensorViewType(Checker& c, std::span<const Expr* const> arguments, Span span);

// variables.cpp

// Checks a written precision against the type, or adds the default one.
void SettlePrecision(Checker& c, Qualifiers& qualifiers, const Type* type, Span span);
void SetDefaultPrecision(Checker& c, Qualifier precision, const Type* type, Span span);
// Only the outermost dimension may be unsized, and only if `may_be_unsized`.
bool CheckSizes(Checker& c, const Declarator& declarator, bool may_be_unsized);
bool CheckImageQualifiers(Checker& c, const WrittenQualifiers& written,
                          const Declarator& declarator, bool is_parameter);
bool CheckUserName(Checker& c, Name name, Span span);
void DeclareName(Checker& c, Name name, const Symbol& symbol);
// Every stage, if `qualifier` names no storage of a global.
StageSet StagesWithStorage(Qualifier qualifier);
// Checks that this stage has the storage that the qualifiers name.
std::optional<Storage> StorageOf(Checker& c, const WrittenQualifiers& written);
// Null if it only redeclares a variable.
const Variable* DeclareVariable(Checker& c, WrittenQualifiers written, Declarator declarator,
                                const Expr* initializer);
// `invariant name;` and `precise name;`
void Requalify(Checker& c, const WrittenQualifiers& written, Name name, Span span);

// resources.cpp

// A global of a storage other than kInput, kOutput, kPrivate and kConstant, block or not.
bool CheckResource(Checker& c, const WrittenQualifiers& written, Variable& variable);

// bindings.cpp

bool LacksBinding(const Variable& variable);
// Applies the shifts, and under `auto_map_bindings` numbers the used resources that lack a binding.
void MapBindings(Checker& c);

// blocks.cpp

const Type* DeclareStruct(Checker& c, Name name, Span span,
                          const std::vector<WrittenMember>& written);
// The reference type, if the block is a `buffer_reference`.
const Type* DeclareBlock(Checker& c, WrittenBlock& block);
// A `buffer_reference` is a type from its name on, so that its members can refer to it.
void DeclareReferenceName(Checker& c, Name name, Span span);
// `layout(buffer_reference) buffer Node;`
void DeclareForwardReference(Checker& c, const WrittenQualifiers& written, Name name, Span span);
// A block that is the type of a heap block's member. Leaves in `written` what is the member's own.
const Type* DeclareInlineReference(Checker& c, WrittenBlock& block, WrittenQualifiers& written);

// block_offsets.cpp

// `type` is `block`, and has an explicit layout: GLSL 4.60, section 4.4.5.
bool CheckOffsets(Checker& c, const WrittenBlock& block, const Type* type);

// heaps.cpp

// Applies `layout(descriptor_heap) uniform;` to a declaration that does not say otherwise.
void InheritHeapDefault(const Checker& c, WrittenQualifiers& written);
// Moves `variable`, an array of descriptors or of blocks, into its heap.
bool PlaceInHeap(Checker& c, const WrittenQualifiers& written, Variable& variable);
bool CheckHeapMember(Checker& c, Storage heap, const WrittenMember& member);
bool CheckHeapBlock(Checker& c, const WrittenBlock& block, Variable& variable);

// stage_interface.cpp

QualifierSet AllowedOnInterface(const Checker& c, Storage storage);
bool CheckInterfaceType(Checker& c, Storage storage, const Qualifiers& qualifiers,
                        const Declarator& declarator);
// A stage input or output, block or not.
bool CheckStageVariable(Checker& c, Variable& variable);
// Whether it has one element for each vertex or primitive.
bool IsArrayedInterface(const Checker& c, const Variable& variable);
// Gives such an array the size that the stage's layout implies, if that is known yet.
bool SettleArrayedSize(Checker& c, Variable& variable);
void ClaimDeferredInterface(Checker& c);
void MapLocations(Checker& c);

// tile_images.cpp

bool CheckTileImage(Checker& c, const WrittenQualifiers& written, const Variable& variable);
// Needs the locations of the outputs.
void CheckTileImagesAgainstOutputs(Checker& c);

// transform_feedback.cpp

bool SetFeedbackStride(Checker& c, const Qualifiers& qualifiers, Span span);
bool CaptureFeedback(Checker& c, Variable& variable);
void SettleFeedbackStrides(Checker& c);

// stage_layout.cpp

// What `layout(...) in;` and `layout(...) out;` may say in this stage.
QualifierSet AllowedOnStage(const Checker& c);
// `layout(...) in;` and its like.
void DeclareDefaults(Checker& c, const WrittenQualifiers& written);
// Made when it is first asked for; the size cannot change after that.
Variable* WorkgroupSize(Checker& c, Span span);
void CheckStageLayout(Checker& c, Span entry_point);

// builtin_variables.cpp

// The names of the built-in variables and constants that the shader has at this point.
std::vector<std::string_view> BuiltinNames(Checker& c);
// Those of the blocks that this stage may redeclare as `in` or as `out`.
std::vector<std::string_view> BuiltinBlockNames(const Checker& c, Qualifier direction);
// A built-in constant, or a name that stands for an expression. Null for any other name.
const Expr* MakeBuiltinValue(Checker& c, Name name, Span span);
// Null if there is no such variable, or none here; the latter is reported.
const Symbol* DeclareBuiltinVariable(Checker& c, Name name, Span span);
// Of a name that starts with `gl_`. Under GL_EXT_spirv_intrinsics it may be the shader's own.
bool RedeclaresBuiltin(const Checker& c, Name name, const Qualifiers& written);
void RedeclareBuiltinVariable(Checker& c, const WrittenQualifiers& written,
                              const Declarator& declarator);
void RedeclareBuiltinBlock(Checker& c, const WrittenBlock& written);
void CheckBuiltinUses(Checker& c);
// GLSL 4.60, section 7.1.5: any static use of these has the shader run for each sample.
bool IsPerSample(const BuiltinVariable& builtin);

// functions.cpp

Variable* MakeParameter(Checker& c, WrittenQualifiers written, const Declarator& declarator);
// A prototype, or the head of a definition.
Function* DeclareFunction(Checker& c, WrittenQualifiers written, const Declarator& declarator,
                          std::span<Variable* const> parameters, bool is_definition,
                          const SpirvForm* instruction);

// precise.cpp

// Marks each operation that contributes to something `precise`.
void PropagatePrecise(const Checker& c);

// whole_program.cpp

// What can be checked or worked out only once the whole shader has been seen.
void FinishProgram(Checker& c, Span end);

}  // namespace glslang_ext
