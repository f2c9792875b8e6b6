#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gtests/differential/dice.h"
#include "gtests/differential/operations.h"

namespace glslang_ext::test {

struct Expression {
  std::string text;
  GlslType type;
};

// A variable, or a part of one.
struct VariableRef : Expression {
  bool is_writable = true;
  // Its floats come from a buffer: they are finite and small, but not tame.
  bool is_raw = false;
};

// One that has no side effect.
struct PureFunction {
  std::string name;
  GlslType result;
  std::vector<GlslType> parameters;
};

// Writes random expressions that have no side effect and one right value. Each can take a postfix
// operator with no further parentheses.
class ExpressionWriter {
 public:
  explicit ExpressionWriter(Dice& dice);

  GlslType ScalarOrVectorType();
  GlslType BasicType();
  GlslType AnyType();
  // Implicitly; it is often `type` itself.
  GlslType TypeConvertingTo(const GlslType& type);

  std::string Tame(const GlslType& type, int depth);
  // Made of literals, so that compilers can fold it.
  std::string Constant(const GlslType& type, int depth);
  std::string Literal(const GlslType& type);
  std::string InitializerList(const GlslType& type);
  // Applies one of `operations`, each about as often as any other.
  Expression Apply(std::span<const Operation> operations, bool is_constant = false);
  std::string Wrapped(const Expression& exact);

  // A member, an element, a column, a component or a swizzle that repeats none.
  VariableRef PartOf(const VariableRef& place);
  std::optional<VariableRef> FindPlace(const GlslType& type);
  std::string Index(int length);

  // The functions that Wrapped has called so far.
  std::string Helpers() const;

  // What expressions may use.
  std::deque<StructType> structs;
  std::vector<VariableRef> variables;
  std::vector<PureFunction> functions;

 private:
  // The random choices that the codes of one pattern share.
  struct Choices {
    GlslType result;
    GlslScalar other;
    int size;
  };

  std::string Leaf(const GlslType& type);
  std::string Noise(const GlslType& type);
  std::string ScalarLiteral(const GlslType& type);
  std::optional<std::string> Call(const GlslType& type, int depth);
  std::string Construct(const GlslType& type);
  std::string Pieces(const GlslType& type, int depth);
  std::string Swizzle(int from, int count);
  const Operation& Choose(std::span<const Operation> operations, const GlslType& type);
  std::string Expand(const Operation& operation, const GlslType& type, int depth);
  std::string ExpandCode(const std::string& code, const Choices& choices, int depth);
  GlslType TypeOfCode(std::string_view code, const Choices& choices);
  GlslScalar ScalarAmong(GlslScalarSet set);

  Dice& dice_;
  // A shader keeps to a few scalar types, so that its variables fit its expressions.
  GlslScalarSet favourites_;
  bool is_constant_ = false;
  std::set<std::string> helpers_;
};

}  // namespace glslang_ext::test
