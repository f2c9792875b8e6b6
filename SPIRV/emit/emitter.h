#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "SPIRV/emit/debug_info.h"
#include "SPIRV/emit/emit.h"
#include "SPIRV/emit/place.h"
#include "glslang-ext/builtins/functions.h"
#include "glslang-ext/types/heap_layout.h"

namespace glslang_ext::spirv {

// What a variable or parameter is in the module.
struct Binding {
  Id id = 0;
  uint32_t owner = 0;  // The serial of the function that it is local to; 0 for a global.
  bool is_value = false;
  bool is_nonuniform = false;
  bool is_described = false;  // Of a view of an emulated heap, which has no id.
  uint32_t format = 0;
  const Path* path = nullptr;
};

// A function, for one choice of how its opaque parameters are reached.
struct Instance {
  struct Argument {
    Path path;  // Without a root, the handle itself is passed.
    uint32_t format = 0;
    bool is_pointer = false;  // To a bound handle; one from a heap goes by value.
  };

  const Function* function = nullptr;
  Id id = 0;
  std::vector<Argument> arguments;
};

// One of the variables that stand for emulated heaps.
struct EmulatedVariable {
  Id id = 0;
  HeapBinding binding{};
  QualifierSet memory;
  bool is_storage = false;
};

// How a scalar, vector or matrix lies in an emulated heap, in bytes.
struct DataShape {
  bool operator==(const DataShape&) const = default;

  const Type* stored = nullptr;
  const Type* result = nullptr;  // The same, or that with 32-bit components.
  uint32_t alignment = 0;
  uint32_t component_stride = 0;
  uint32_t column_stride = 0;
};

// A function that reads such a value from `words`, given its address.
struct DataFunction {
  Id id;  // 0 until it is called.
  DataShape shape;
  Place words;
};

// Where `break` or `continue` goes.
struct JumpTarget {
  Id label = 0;
  bool is_reached = false;
};

// The state of emitting one module. The work is done by free functions, a file per construct.
struct Emitter {
  Emitter(const Program& program, const EmitOptions& options);

  // An instruction in the function, or an OpSpecConstantOp while `is_specializing`.
  Id Op(spv::Op opcode, Id type, Words operands = {});
  bool AtLeast(int spirv_minor) const { return program.target.spirv_minor >= spirv_minor; }
  bool InStage(StageSet stages) const { return (stages & Bit(program.stage)) != 0; }
  bool HasDerivatives() const {
    return InStage(kFragmentStage) || program.input_layout.HasAny(kDerivativeGroups);
  }

  const Program& program;
  const EmitOptions& options;
  const bool emulates_heaps;  // The options say so, and the shader has some.
  Builder builder;
  Arena arena;
  TypeTable& types;
  LayoutTable layouts;
  HeapLayoutTable heap_layouts;

  std::unique_ptr<DebugWriter> debug;  // Null unless lines are wanted.

  Intrinsics intrinsics = Intrinsics::kNone;
  bool is_specializing = false;
  Id last_result = 0;        // Of the last Op(), until it has been given a precision.
  ScalarSet arithmetic = 0;  // The small scalars whose capability is declared.

  std::vector<Id> plain_types;  // By Type::index.
  std::unordered_map<uint64_t, Id> laid_out_types;
  uint32_t type_depth = 0;
  std::vector<std::pair<const Type*, Id>> pending_references;
  std::map<std::pair<const Value*, const Type*>, Id> aggregate_constants;
  std::unordered_map<const Expr*, Id> specializations;  // `length()` shares these between trees.
  std::unordered_map<Id, Id> constant_tables;  // A variable for each constant that is indexed.

  std::vector<Binding> bindings;  // By Variable::index.
  WordList interface;
  std::optional<size_t> shared_blocks;  // Counted when the first is declared.
  Id heaps[2] = {};
  std::map<std::tuple<const Type*, bool, uint32_t, uint32_t>, Id> heap_types;
  std::unordered_map<const HeapSize*, Id> heap_sizes;
  // By binding, type and memory qualifiers.
  std::map<std::tuple<HeapBinding, Id, uint32_t>, EmulatedVariable> emulated_variables;
  std::vector<bool> uniform_locals;  // By Variable::index; empty unless heaps are emulated.
  std::vector<DataFunction> data_functions;
  Id heap_words = 0;  // The block through which an emulated heap's plain data is read.

  std::unordered_map<const Type*, const Type*> copy_types;  // See Path::copy.
  std::deque<Instance> instances;
  std::map<std::vector<uint32_t>, Id> instance_ids;
  size_t instance_arguments = 0;
  const Function* function = nullptr;
  uint32_t function_serial = 0;
  uint32_t chain_depth = 0;  // The selections that enclosing chains of `else if` have open.
  JumpTarget* break_target = nullptr;
  JumpTarget* continue_target = nullptr;
};

inline spv::SourceLanguage SourceLanguageOf(const Program& program) {
  return program.version.is_es ? spv::SourceLanguageESSL : spv::SourceLanguageGLSL;
}

// types.cpp

Id FindOrDeclareType(Emitter& e, const Type* type, Layout layout, uint32_t format);
inline Id TypeId(Emitter& e, const Type* type, Layout layout = {}, uint32_t format = 0) {
  const bool is_known = layout.packing == Packing::kNone && format == 0 &&
                        type->index < e.plain_types.size() && e.plain_types[type->index] != 0;
  return is_known ? e.plain_types[type->index] : FindOrDeclareType(e, type, layout, format);
}
inline Id BasicId(Emitter& e, Scalar scalar, uint32_t rows = 1) {
  return TypeId(e, e.types.Basic(scalar, rows));
}
Id PointerId(Emitter& e, spv::StorageClass storage, Id pointee);
Id UntypedPointerId(Emitter& e, spv::StorageClass storage);
// The image under a combined sampler, or the image itself.
Id ImageId(Emitter& e, const Type* type, uint32_t format = 0);
// `block` with `memory` added to each member. In a heap it is no Block.
Id PayloadId(Emitter& e, const Type* block, QualifierSet memory, bool is_in_heap);
Id ExtentId(Emitter& e, Extent extent);
// Small scalars need a capability of one kind to lie in memory, and of another for anything else.
void RequireStorage(Emitter& e, const Type* type, spv::StorageClass storage);
void DeclareArithmetic(Emitter& e, ScalarSet fresh);
inline void RequireArithmetic(Emitter& e, const Type* type) {
  const ScalarSet fresh = type->contents & kSmallScalars & ~e.arithmetic;
  if (fresh != 0) DeclareArithmetic(e, fresh);
}

// decorations.cpp

// On a variable, or on `member` of a struct.
struct DecorationTarget {
  static constexpr uint32_t kWhole = UINT32_MAX;

  Id id;
  uint32_t member = kWhole;
};

void Decorate(Emitter& e, DecorationTarget target, spv::Decoration decoration, Words operands = {});
void DecorateMemory(Emitter& e, DecorationTarget target, QualifierSet qualifiers);
void DecorateInterface(Emitter& e, DecorationTarget target, const Qualifiers& qualifiers,
                       const BuiltinVariable* builtin);
void DecoratePrecision(Emitter& e, DecorationTarget target, QualifierSet qualifiers);
void DecorateMatrix(Emitter& e, DecorationTarget target, const Type* type, Layout layout);
// A variable or parameter that holds buffer references must say whether they alias.
void DecorateAliasing(Emitter& e, Id id, const Type* type, QualifierSet qualifiers, bool is_value);
Id MarkNonUniform(Emitter& e, Id id);

// constants.cpp

Id ConstantId(Emitter& e, Constant constant);
// Every component of the scalar or vector is `value`.
Id SplatId(Emitter& e, const Type* type, Value value);
Id UintId(Emitter& e, uint32_t value);
// A `const` variable that depends on specialization.
Id SpecializationId(Emitter& e, const Variable& variable);

// variables.cpp

spv::StorageClass StorageClassOf(const Emitter& e, const Variable& variable);
// Declares the variable when it is first asked for.
Place PlaceOf(Emitter& e, const Variable& variable);
Place NewTemporary(Emitter& e, const Type* type);
// Under `invert_y`, negates gl_Position.y; else does nothing.
void InvertPosition(Emitter& e);
void RequireBuiltin(Emitter& e, const BuiltinVariable& builtin);

// heaps.cpp

Place HeapPlaceOf(Emitter& e, const Variable& variable);
// From the descriptor of a buffer to its data.
Place EnterBuffer(Emitter& e, const Place& descriptor);

// places.cpp

Place EmitPlace(Emitter& e, const Expr* expr);
Path EmitPath(Emitter& e, const Expr* expr);
Place PlaceOf(Emitter& e, const Path& path);
// Where the plain members at the end of `path` are now.
Place PlainPlaceOf(Emitter& e, const Path& path);
// A member, element, column or component.
Place SelectPart(Emitter& e, Place place, uint32_t part);
Place SelectElement(Emitter& e, Place place, Id index);
// If it is a bound resource, marks each access to it as one that invocations may differ in.
Place AsNonUniform(Emitter& e, Place place);
Id PointerTo(Emitter& e, const Place& place);

// loads_and_stores.cpp

// A value always has the type without a layout.
Id Load(Emitter& e, const Place& place);
void Store(Emitter& e, const Place& place, Id value);
// Appends the memory operands of an access, if it has any.
void AddMemoryOperands(Emitter& e, const Place& place, bool is_store, WordList& operands);
// The scope that `memory` is coherent at, under the Vulkan memory model; else 0.
Id CoherenceScope(Emitter& e, QualifierSet memory);
Id ScopeId(Emitter& e, uint32_t scope);
// Whether an array is better walked by a loop than element by element.
bool NeedsLoop(const Type* type);
void EmitForEachElement(Emitter& e, const Type* array, const std::function<void(Id index)>& body);

// expressions.cpp

Id EmitValue(Emitter& e, const Expr* expr);
// For a value that is only stored, changed in width or dropped, which small scalars allow freely.
Id EmitCopiedValue(Emitter& e, const Expr* expr);
void EmitEffects(Emitter& e, const Expr* expr);

// operations.cpp

struct Operand {
  const Type* type;
  Id id;
};

Id EmitUnary(Emitter& e, Operator op, Operand operand, bool is_precise);
// Both operands are evaluated already, so `&&` and `||` do not short-circuit.
Id EmitBinary(Emitter& e, Operator op, const Type* result, Operand left, Operand right,
              bool is_precise);
Id EmitConversion(Emitter& e, Operand operand, const Type* result);
Id EmitSelect(Emitter& e, const Type* type, Operand condition, Id yes, Id no);
// Repeats a scalar to fill a vector like `shape`. If either is not that, gives the operand.
Id Widen(Emitter& e, Operand operand, const Type* shape);
Id Extract(Emitter& e, Operand composite, uint32_t part);

// constructors.cpp

Id EmitConstruction(Emitter& e, const Expr* expr);

// functions.cpp

Id EmitCall(Emitter& e, const Expr* call);
// Of a function that an instruction calls by itself.
Id CallbackId(Emitter& e, const Function& function);
// Emits the entry point and all that it calls. Gives the entry point's id.
Id EmitFunctions(Emitter& e);

// builtin_calls.cpp, abort.cpp, bit_calls.cpp, image_calls.cpp and synchronization.cpp

// An argument of a built-in, evaluated as far as its parameter wants.
struct Argument {
  Role role;
  const Expr* expr;
  Id value = 0;
  Place place;
  Place sampler;  // Of a `sampler2D(texture, sampler)`, whose `place` is the texture.
};

// An opaque argument, which may be a `sampler2D(texture, sampler)`.
Argument EmitHandleArgument(Emitter& e, const Expr* expr);
Id EmitBuiltinCall(Emitter& e, const Expr* call);
void StoreResult(Emitter& e, const Argument& out, Operand value);
void EmitAbort(Emitter& e, const Expr* call);
Id EmitResizedBits(Emitter& e, const Expr* call, std::span<const Argument> arguments);
Id EmitImageCall(Emitter& e, const Expr* call, std::span<const Argument> arguments);
// `arguments` are those after the memory, or after the image and its coordinates.
Id EmitAtomic(Emitter& e, const Signature& signature, Id pointer, QualifierSet memory,
              std::span<const Argument> arguments);
void EmitBarrier(Emitter& e, const Lowering& lowering, std::span<const Argument> arguments);

// cooperative_calls.cpp

Id EmitOpenCall(Emitter& e, const Expr* call);
// Declares what that needs. Gives 0 if the conversion of the components will do it too.
Id ChangeMatrixUse(Emitter& e, Operand matrix, const Type* result);

// statements.cpp

void EmitStatements(Emitter& e, const Stmt* list);
void EmitInitializer(Emitter& e, const Variable& variable);
// Leaves the function that is being emitted.
void EmitReturn(Emitter& e, Id value);

}  // namespace glslang_ext::spirv
