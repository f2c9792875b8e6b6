#pragma once

#include <array>
#include <cstdint>

#include "glslang-ext/ast/expr.h"

namespace glslang_ext {

enum class StmtKind : uint8_t {
  kBlock,        // `body`
  kExpression,   // `expr`
  kDeclaration,  // `variable`, with its initializer if any
  kIf,           // `expr`, `body`, `otherwise`
  kSwitch,       // `expr`; `body` is a list with kCase among its statements
  kCase,         // `expr`, or none for `default`
  kLoop,         // `prelude`, then `expr` if any, `body`, `step`
  kDoWhile,      // `body`, `expr`
  kBreak,
  kContinue,
  kReturn,  // `expr` if any
  kDiscard,
  kDemote,
  kTerminateInvocation,
  kIgnoreIntersection,
  kTerminateRay,
};

// The numbers that attributes give a loop, in the order of SPIR-V's loop controls; 0 for none.
enum class LoopCount : uint8_t {
  kDependencyLength,
  kMinIterations,
  kMaxIterations,
  kIterationMultiple,
  kPeelCount,
  kPartialCount,
};
using LoopCounts = std::array<uint32_t, 6>;

// GL_EXT_control_flow_attributes and GL_EXT_control_flow_attributes2.
struct ControlHints {
  bool unroll : 1 = false;
  bool dont_unroll : 1 = false;
  bool flatten : 1 = false;
  bool dont_flatten : 1 = false;
  bool dependency_infinite : 1 = false;
  LoopCounts* counts = nullptr;
};

// A statement is the head of a list, and an empty one is null.
struct Stmt {
  StmtKind kind = StmtKind::kBlock;
  Span span;
  ControlHints hints;
  const Expr* expr = nullptr;
  const Stmt* body = nullptr;
  const Stmt* otherwise = nullptr;
  const Stmt* prelude = nullptr;  // Declares the variable of `while (bool b = ...)`.
  const Expr* step = nullptr;
  const Variable* variable = nullptr;
  Stmt* next = nullptr;
};

}  // namespace glslang_ext
