#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>

#include "SPIRV/emit/emulated_heaps.h"

namespace glslang_ext::spirv {
namespace {

constexpr uint32_t kWordBytes = 4;

// A block of nothing but 32-bit words, which every device can read.
Place WordsOfHeap(Emitter& e, const Place& place) {
  if (e.heap_words == 0) {
    const auto array =
        e.builder.Intern(spv::OpTypeRuntimeArray, 0, {BasicId(e, Scalar::kUint)}, kWordBytes);
    if (array.is_new) e.builder.Decorate(array.id, spv::DecorationArrayStride, {kWordBytes});
    e.heap_words = e.builder.AddGlobal(spv::OpTypeStruct, 0, {array.id});
    e.builder.SetName(e.heap_words, "HeapData");
    e.builder.SetMemberName(e.heap_words, 0, "words");
    e.builder.Decorate(e.heap_words, spv::DecorationBlock);
    e.builder.DecorateMember(e.heap_words, 0, spv::DecorationOffset, {0});
    e.builder.DecorateMember(e.heap_words, 0, spv::DecorationNonWritable);
  }
  const HeapBinding binding = place.address->view->storage == Storage::kSamplerHeap
                                  ? HeapBinding::kSamplerData
                                  : HeapBinding::kResourceData;
  const QualifierSet memory =
      (place.memory & kAccessQualifiers) | QualifierSet{Qualifier::kReadOnly};
  constexpr spv::StorageClass kStorage = spv::StorageClassStorageBuffer;
  return {.type = e.types.Uint(),
          .base = EmulatedVariableId(e, binding, kStorage, e.heap_words, memory),
          .storage = kStorage,
          .indices = e.arena.New<IndexLink>(UintId(e, 0), nullptr),
          .memory = memory};
}

// What a scalar's address is sure to be a multiple of. A block that has narrow members may have a
// `heap_offset` that leaves its wider ones across two words.
uint32_t KnownAlignment(const Variable& block, uint32_t scalar_bytes) {
  const Expr* offset = block.heap_offset;
  if (offset == nullptr) return scalar_bytes;
  if (!offset->IsConstant()) return std::min(scalar_bytes, SmallestAlignment(block.type));
  return 1U << std::countr_zero(offset->values->bits | scalar_bytes);
}

// Addresses count words, or bytes if a value may start inside a word.
uint32_t UnitOf(const DataShape& shape) { return shape.alignment >= kWordBytes ? kWordBytes : 1; }

// Emits the loads of one value, which lies `offset` bytes after `start`.
class DataReader {
 public:
  // `start` is a uint, in the shape's unit; or 0 if the whole address is constant.
  DataReader(Emitter& e, const DataShape& shape, const Place& words, Id start, uint64_t offset)
      : e_(e),
        shape_(shape),
        words_(words),
        start_(start),
        offset_(offset),
        uint_(BasicId(e, Scalar::kUint)),
        scalar_bytes_(LargestScalarSize(shape.stored)) {}

  Id Read() {
    const Type* type = shape_.result;
    if (!type->IsMatrix()) return Vector(type, 0);
    WordList columns;
    for (uint32_t i = 0; i < type->columns; ++i)
      columns.push_back(Vector(type->element, uint64_t{i} * shape_.column_stride));
    return e_.Op(spv::OpCompositeConstruct, TypeId(e_, type), columns);
  }

 private:
  Id Vector(const Type* type, uint64_t at) {
    if (!type->IsVector()) return Component(type, at);
    WordList components;
    for (uint32_t i = 0; i < type->rows; ++i)
      components.push_back(Component(type->element, at + uint64_t{i} * shape_.component_stride));
    return e_.Op(spv::OpCompositeConstruct, TypeId(e_, type), components);
  }

  Id Component(const Type* type, uint64_t at) {
    const Id bits = Bits(at);
    if (scalar_bytes_ == 8) {
      const Id high = Bits(at + kWordBytes);
      const Id pair = e_.Op(spv::OpCompositeConstruct, BasicId(e_, Scalar::kUint, 2), {bits, high});
      return e_.Op(spv::OpBitcast, TypeId(e_, type), {pair});
    }
    if (shape_.result != shape_.stored) return Widened(type->scalar, bits);
    if (IsFloating(type->scalar) && scalar_bytes_ < kWordBytes) {
      const Id all =
          e_.Op(spv::OpBitcast, BasicId(e_, type->scalar, kWordBytes / scalar_bytes_), {bits});
      return e_.Op(spv::OpCompositeExtract, TypeId(e_, type), {all, 0});
    }
    return type->scalar == Scalar::kFloat ? e_.Op(spv::OpBitcast, TypeId(e_, type), {bits})
                                          : EmitConversion(e_, {e_.types.Uint(), bits}, type);
  }

  // The 8- or 16-bit scalar that `bits` start with as a `wide`, the 32-bit scalar of its kind.
  Id Widened(Scalar wide, Id bits) {
    const Id type = BasicId(e_, wide);
    if (IsFloating(wide)) {
      const Id set = e_.builder.Import("GLSL.std.450");
      const Id pair =
          e_.Op(spv::OpExtInst, BasicId(e_, wide, 2), {set, GLSLstd450UnpackHalf2x16, bits});
      return e_.Op(spv::OpCompositeExtract, type, {pair, 0});
    }
    if (IsSigned(wide)) bits = e_.Op(spv::OpBitcast, type, {bits});
    return e_.Op(IsSigned(wide) ? spv::OpBitFieldSExtract : spv::OpBitFieldUExtract, type,
                 {bits, UintId(e_, 0), UintId(e_, 8 * scalar_bytes_)});
  }

  Id Calculate(spv::Op opcode, Id left, uint32_t right) {
    return e_.Op(opcode, uint_, {left, UintId(e_, right)});
  }

  // The address of the byte `at`, in the shape's unit.
  Id Position(uint64_t at) {
    const auto units = static_cast<uint32_t>((offset_ + at) / UnitOf(shape_));
    if (start_ == 0) return UintId(e_, units);
    return units == 0 ? start_ : Calculate(spv::OpIAdd, start_, units);
  }

  Id Word(Id index) {
    Place word = words_;
    word.indices = e_.arena.New<IndexLink>(index, words_.indices);
    return Load(e_, word);
  }

  // A word that starts with the scalar at `at`, or with half of a 64-bit one. Above a narrower
  // scalar it may hold anything.
  Id Bits(uint64_t at) {
    const Id position = Position(at);
    if (UnitOf(shape_) == kWordBytes) return Word(position);
    const Id first = Word(Calculate(spv::OpShiftRightLogical, position, 2));
    const Id shift = Calculate(spv::OpIMul, Calculate(spv::OpBitwiseAnd, position, 3), 8);
    const Id low = e_.Op(spv::OpShiftRightLogical, uint_, {first, shift});
    if (shape_.alignment == scalar_bytes_) return low;
    // The word of the last byte, not the next word, which may lie past the buffer. Two shifts, as
    // one by 32 is undefined.
    const Id end = Position(at + std::min(scalar_bytes_, kWordBytes) - 1);
    const Id last = Word(Calculate(spv::OpShiftRightLogical, end, 2));
    const Id doubled = Calculate(spv::OpShiftLeftLogical, last, 1);
    const Id rest = Calculate(spv::OpBitwiseXor, shift, 31);
    const Id high = e_.Op(spv::OpShiftLeftLogical, uint_, {doubled, rest});
    return e_.Op(spv::OpBitwiseOr, uint_, {low, high});
  }

  Emitter& e_;
  const DataShape& shape_;
  const Place& words_;
  const Id start_;
  const uint64_t offset_;
  const Id uint_;
  const uint32_t scalar_bytes_;
};

DataShape ShapeOf(Emitter& e, const Place& place, const Type* result) {
  const uint32_t scalar_bytes = LargestScalarSize(place.type);
  DataShape shape{.stored = place.type,
                  .result = result,
                  .alignment = KnownAlignment(*place.address->view, scalar_bytes)};
  const HeapAddress* vector = place.address;
  if (place.type->IsMatrix()) {
    vector = SelectEmulatedPart(e, place, 1).address;
    shape.column_stride = vector->offset - place.address->offset;
  }
  shape.component_stride = vector->component_stride != 0 ? vector->component_stride : scalar_bytes;
  return shape;
}

// Null for an aligned scalar, and for the first value of each shape, which are read in place. To
// read all so would make a module, and the time to compile it, several times as large as with real
// heaps.
const DataFunction* FunctionToRead(Emitter& e, const DataShape& shape, const Place& words) {
  if (shape.stored->IsScalar() && shape.alignment == LargestScalarSize(shape.stored))
    return nullptr;
  // The list is short: there are only so many basic types.
  for (DataFunction& function : e.data_functions) {
    if (function.shape != shape || function.words.base != words.base) continue;
    if (function.id == 0) function.id = e.builder.NewId();
    return &function;
  }
  e.data_functions.push_back({0, shape, words});
  return nullptr;
}

Id ReadData(Emitter& e, const Place& place, const Type* result) {
  const DataShape shape = ShapeOf(e, place, result);
  const Place words = WordsOfHeap(e, place);
  if (const DataFunction* function = FunctionToRead(e, shape, words)) {
    const Id start = EmitAddress(e, *place.address, UnitOf(shape));
    return e.Op(spv::OpFunctionCall, TypeId(e, result), {function->id, start});
  }
  // The terms are multiples of the unit, so the constant part can be added to them afterwards.
  HeapAddress varying = *place.address;
  varying.offset = 0;
  const Id start = varying.terms != nullptr ? EmitAddress(e, varying, UnitOf(shape)) : 0;
  return DataReader(e, shape, words, start, place.address->offset).Read();
}

bool IsStorageOnly(const Emitter& e, Scalar scalar) {
  return (Bit(scalar) & kSmallScalars & ~e.arithmetic) != 0 &&
         !e.program.extensions.HasAny(RowOf(scalar).arithmetic.extensions);
}

Operand LoadWidenedVector(Emitter& e, const Place& place) {
  const Scalar narrow = place.type->scalar;
  const Type* wide = e.types.WithScalar(
      place.type, IsFloating(narrow) ? Scalar::kFloat : IntegerOf(32, IsSigned(narrow)));
  return {wide, ReadData(e, place, wide)};
}

}  // namespace

Id LoadEmulatedData(Emitter& e, const Place& place) {
  const Type* type = place.type;
  // As two words, so that all references share the functions that read them.
  if (type->Is(TypeKind::kReference)) {
    Place pair = place;
    pair.type = e.types.Basic(Scalar::kUint, 2);
    const Id words = ReadData(e, pair, pair.type);
    return e.Op(spv::OpBitcast, TypeId(e, type), {words});
  }
  CHECK(type->IsBasic());
  if (!type->IsMatrix() && IsStorageOnly(e, type->scalar)) {
    // The storage capability allows a change of width, and nothing else.
    RequireStorage(e, type, spv::StorageClassStorageBuffer);
    return EmitConversion(e, LoadWidenedVector(e, place), type);
  }
  RequireArithmetic(e, type);
  return ReadData(e, place, type);
}

Operand LoadWidenedData(Emitter& e, const Place& place) {
  const Operand whole = LoadWidenedVector(e, place);
  if (place.swizzle.count == 0) return whole;
  Place swizzled = Place::OfValue(whole.type, whole.id);
  swizzled.swizzle = place.swizzle;
  return {e.types.Basic(whole.type->scalar, place.swizzle.count), Load(e, swizzled)};
}

void EmitDataFunctions(Emitter& e) {
  Builder& builder = e.builder;
  builder.SetPrologue(nullptr);  // They stand on no line of the source.
  for (const auto& [id, shape, words] : e.data_functions) {
    if (id == 0) continue;
    builder.SetName(id, "read_heap_data");
    const Id start_type = BasicId(e, Scalar::kUint);
    const WordList start = builder.BeginFunction(id, TypeId(e, shape.result), {start_type});
    builder.EndBlock(spv::OpReturnValue, {DataReader(e, shape, words, start[0], 0).Read()});
    builder.EndFunction();
  }
}

}  // namespace glslang_ext::spirv
