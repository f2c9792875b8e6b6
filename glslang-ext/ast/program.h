#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "glslang-ext/api/target.h"
#include "glslang-ext/ast/expr.h"
#include "glslang-ext/ast/stmt.h"
#include "glslang-ext/base/extensions.h"
#include "glslang-ext/types/type_table.h"

namespace glslang_ext {

enum class Storage : uint8_t {
  kLocal,
  kParameter,
  kConstant,  // Specialization constants too.
  kPrivate,
  kInput,
  kOutput,
  kUniform,
  kBuffer,
  kPushConstant,
  kShaderRecord,
  kShared,
  kTaskPayload,
  kRayPayload,
  kRayPayloadIn,
  kHitAttribute,
  kCallableData,
  kCallableDataIn,
  kHitObjectAttribute,
  kNvHitObjectAttribute,
  kTileImage,
  kSpirv,  // Its `spirv_storage_class` has the number.
  // A heap block or a `descriptor_heap` array. An array of blocks has elements of
  // TypeKind::kBuffer.
  kResourceHeap,
  kSamplerHeap,
};

// An incoming payload or callable data shares its locations with the outgoing ones.
constexpr Storage OutgoingOf(Storage storage) {
  if (storage == Storage::kRayPayloadIn) return Storage::kRayPayload;
  return storage == Storage::kCallableDataIn ? Storage::kCallableData : storage;
}

struct Variable {
  bool Has(Qualifier qualifier) const { return qualifiers.Has(qualifier); }
  bool IsBound() const { return storage == Storage::kUniform || storage == Storage::kBuffer; }
  // For a message: a block without an instance name goes by its type's.
  Name ShownName() const { return name ? name : type->name; }
  bool IsInHeap() const { return storage >= Storage::kResourceHeap; }

  Name name;  // None for a block without an instance name.
  const Type* type = nullptr;
  Span span;
  Storage storage = Storage::kLocal;
  bool is_written = false;
  bool is_written_twice = false;  // In two places of the source, besides its initializer.
  // A parameter whose value alone will not do: it is indexed at run time, or an atomic acts on it.
  bool needs_address = false;
  // A built-in whose mere mention asks for a fragment invocation per sample, and which has one.
  bool asks_for_sample_shading = false;
  bool is_arrayed = false;      // An input or output with an element for each vertex or primitive.
  bool is_auto_mapped = false;  // Its binding or location is not the shader's own.
  uint32_t binding_shift = 0;   // What the options added to its binding.
  uint32_t index = 0;           // Dense, for side tables.
  Qualifiers qualifiers;
  const BuiltinVariable* builtin = nullptr;
  const Expr* initializer = nullptr;
  const Expr* descriptor_stride = nullptr;
  const Expr* heap_offset = nullptr;
  uint32_t heap_offset_reads =
      0;  // Of heap blocks, in evaluating `heap_offset` and theirs in turn.
};

struct Function {
  Name name;
  Span span;
  const Type* result = nullptr;
  QualifierSet result_qualifiers;
  std::span<Variable*> parameters;
  bool is_defined = false;
  bool wants_inlining = false;
  bool forbids_inlining = false;
  uint32_t index = 0;  // Dense, for side tables.
  const Stmt* body = nullptr;
  Function* next_overload = nullptr;
  const SpirvForm* instruction = nullptr;   // It has no body, and a call is this instruction.
  const SpirvForm* result_forms = nullptr;  // The decorations of its result.
};

// One checked shader: whatever is in it can be emitted.
struct Program {
  std::unique_ptr<TypeTable> types;  // The emitter asks for further ones.
  Stage stage = Stage::kVertex;
  LanguageVersion version;
  Target target;
  ExtensionSet extensions;  // Each that was enabled at some point.
  // Those that a directive names. Some act just by being enabled, but not under `all : warn`.
  ExtensionSet named_extensions;
  // What `layout(...) in;` and `layout(...) out;` said.
  Qualifiers input_layout;
  Qualifiers output_layout;
  // In the order of declaration; a built-in one at its first mention.
  std::span<Variable* const> globals;
  const Function* entry_point = nullptr;
  Variable* workgroup_size = nullptr;       // gl_WorkGroupSize, in the stages that have it.
  const Expr* expects_micromaps = nullptr;  // gl_EnableOpacityMicromapEXT, under its extension.
  uint32_t variable_count = 0;
  // Its `spirv_execution_mode`s, and forms of which only the requirements are left.
  std::vector<const SpirvForm*> spirv_forms;
  bool uses_heaps = false;
  bool uses_vulkan_memory_model = false;
  bool uses_storage_buffer_class = false;
  bool uses_variable_pointers = false;
  bool uses_transform_feedback = false;
  bool uses_micromap_flag = false;
  bool has_invariant_outputs = false;
  bool wants_maximal_reconvergence = false;
  bool wants_subgroup_uniform_control_flow = false;
  bool wants_64bit_indexing = false;
};

// What an access such as `a.b[i].c` starts from: a variable, a value, or a followed reference.
inline const Expr* RootOf(const Expr* expr) {
  while (expr->IsAccess() || expr->IsResourceCast()) {
    const Expr* outer = expr->operands[0];
    if (expr->kind == ExprKind::kDereference && outer->type->Is(TypeKind::kReference)) break;
    expr = outer;
  }
  return expr;
}

// Whether it depends on specialization constants, and is more than one of them by name.
inline bool IsComputedFromSpecialization(const Expr* expr) {
  return expr->constness == Constness::kSpecialization &&
         (expr->kind != ExprKind::kVariable || !expr->variable->Has(Qualifier::kConstantId));
}

// Null if the access does not start from a variable.
inline Variable* RootVariableOf(const Expr* expr) {
  const Expr* root = RootOf(expr);
  return root->kind == ExprKind::kVariable ? root->variable : nullptr;
}

// Null unless `spirv_storage_class` gives it.
const SpirvForm* SpirvStorageOf(const Qualifiers& qualifiers);
// Whether a `spirv_decorate` makes it a built-in.
bool IsDecoratedAsBuiltin(const Qualifiers& qualifiers);

// Those of kAccessQualifiers that hold for what is reached through `reference`.
QualifierSet QualifiersThrough(const Expr* reference);

}  // namespace glslang_ext
