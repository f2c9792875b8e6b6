#pragma once

#include "SPIRV/emit/emitter.h"

// Heaps as descriptor arrays and two buffers of bytes. A Place in such a heap has no pointer: it
// gathers a byte offset, which becomes an array index at a descriptor and a word index at data.
namespace glslang_ext::spirv {

// `index * stride` bytes, and the terms before it.
struct HeapTerm {
  Id index;  // A uint.
  uint64_t stride;
  const HeapTerm* previous;
};

struct HeapAddress {
  const Variable* view;  // The heap block or heap array that it lies in.
  uint64_t offset = 0;   // What is constant of it; the terms are the rest.
  const HeapTerm* terms = nullptr;
  HeapStyle style;
  uint64_t component_stride = 0;  // In a column of a row-major matrix; else 0.
};

// emulated_places.cpp

Place EmulatedPlaceOf(Emitter& e, const Variable& view);
// A part of `place`, by a constant or a uint. One that is an image, sampler or acceleration
// structure comes as an element of a bound array.
Place SelectEmulatedPart(Emitter& e, Place place, uint32_t part);
Place SelectEmulatedElement(Emitter& e, Place place, Id index);
Place EnterEmulatedBuffer(Emitter& e, const Place& descriptor);
// The address in units of `unit` bytes, a power of two, rounded down.
Id EmitAddress(Emitter& e, const HeapAddress& address, uint32_t unit);
// The stride of a heap array's descriptors, unless it is a specialization constant.
std::optional<uint32_t> ConstantStrideOf(const EmitOptions& options, const Variable& array);

// uniformity.cpp

// Whether all invocations that evaluate it together are sure to get the same value.
bool IsProvablyUniform(const Emitter& e, const Expr* expr);
// Finds whether that holds for a local: one that is never changed, or a loop's counter.
void NoteUniformity(Emitter& e, const Stmt& declaration);

// emulated_data.cpp

// A scalar, vector, matrix or reference, without the place's swizzle.
Id LoadEmulatedData(Emitter& e, const Place& place);
// Loads a scalar or vector of 8 or 16 bits as one of 32, which needs no capability.
Operand LoadWidenedData(Emitter& e, const Place& place);
// The functions that those two call for repeated reads. Comes after all others.
void EmitDataFunctions(Emitter& e);

// emulated_variables.cpp

// The variable at `binding` that holds `pointee`, declared when it is first asked for.
Id EmulatedVariableId(Emitter& e, HeapBinding binding, spv::StorageClass storage, Id pointee,
                      QualifierSet memory);
void DecorateAliasedVariables(Emitter& e);

// emulated_checks.cpp

// Reports each heap declaration that cannot be emulated. False if there is one.
bool CheckEmulatedDeclarations(Emitter& e, Diagnostics& diagnostics);
// Reports each bound resource at a binding that the emitted code uses for a heap.
bool CheckEmulatedBindings(const Emitter& e, Diagnostics& diagnostics);

}  // namespace glslang_ext::spirv
