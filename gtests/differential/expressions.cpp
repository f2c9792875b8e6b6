#include "gtests/differential/expressions.h"

#include <utility>

#include "gtests/differential/text.h"

namespace glslang_ext::test {
namespace {

using std::to_string;

// Some of the scalars that convert to `scalar` implicitly, or else itself.
GlslScalarSet NarrowerThan(GlslScalar scalar) {
  using enum GlslScalar;
  switch (scalar) {
    case kInt16: return SetOf(kInt8);
    case kUint16: return SetOf(kUint8, kInt16);
    case kInt: return SetOf(kInt8, kInt16, kUint8, kUint16);
    case kUint: return SetOf(kInt, kInt16, kUint16, kUint8);
    case kInt64: return SetOf(kInt, kInt16, kUint8);
    case kUint64: return SetOf(kInt, kUint, kInt64);
    case kFloat: return SetOf(kHalf);
    case kDouble: return SetOf(kHalf, kFloat);
    default: return SetOf(scalar);
  }
}

std::vector<GlslType> PartsOf(const GlslType& type) {
  if (type.structure != nullptr && !type.is_array()) return type.structure->members;
  return std::vector(type.Length(), type.Element());
}

}  // namespace

ExpressionWriter::ExpressionWriter(Dice& dice)
    : dice_(dice), favourites_(SetOf(GlslScalar::kFloat, GlslScalar::kInt)) {
  for (int more = 0; more < 3; ++more) favourites_ |= SetOf(dice.Pick(MembersOf(kAnyScalar)));
}

GlslScalar ExpressionWriter::ScalarAmong(GlslScalarSet set) {
  return dice_.Pick(MembersOf((set & favourites_) != 0 ? set & favourites_ : set));
}

GlslType ExpressionWriter::ScalarOrVectorType() {
  return {ScalarAmong(kAnyScalar), dice_.Pick({1, 1, 2, 2, 3, 4})};
}

GlslType ExpressionWriter::BasicType() {
  if (dice_.Percent(80)) return ScalarOrVectorType();
  return {ScalarAmong(kFloats), dice_.Pick({2, 2, 3, 4}), dice_.Pick({2, 2, 3, 4})};
}

GlslType ExpressionWriter::AnyType() {
  GlslType type = BasicType();
  if (!structs.empty() && dice_.Percent(20)) {
    type = {.structure = &structs[dice_.Below(structs.size())]};
  }
  if (dice_.Percent(20)) type.sizes.push_back(type.is_scalar_or_vector() ? dice_.Between(1, 3) : 2);
  if (type.is_array() && type.Element().is_scalar_or_vector() && dice_.Percent(25)) {
    type.sizes.push_back(2);
  }
  return type;
}

GlslType ExpressionWriter::TypeConvertingTo(const GlslType& type) {
  if (type.is_aggregate() || dice_.Percent(70)) return type;
  return type.With(ScalarAmong(NarrowerThan(type.scalar)));
}

std::string ExpressionWriter::Tame(const GlslType& type, int depth) {
  if (depth <= 0 || type.is_aggregate() || dice_.Percent(20)) return Leaf(type);
  if (dice_.Percent(25)) {
    if (const std::optional<std::string> call = Call(type, depth)) return *call;
  }
  if (type.IsOf(kFloats) && dice_.Percent(35)) {
    return Wrapped({Expand(Choose(ExactOperations(), type), type, depth), type});
  }
  return Expand(Choose(TameOperations(), type), type, depth);
}

std::string ExpressionWriter::Constant(const GlslType& type, int depth) {
  const bool was_constant = std::exchange(is_constant_, true);
  std::string text = Tame(type, depth);
  is_constant_ = was_constant;
  return text;
}

Expression ExpressionWriter::Apply(std::span<const Operation> operations, bool is_constant) {
  const Operation operation = dice_.Pick(operations);
  GlslType type;
  do {
    type = BasicType().With(ScalarAmong(operation.scalars));
  } while (!operation.Gives(type) || (type.is_matrix() && !type.IsOf(kFloats)));
  is_constant_ = is_constant;
  Expression applied{Expand(operation, type, dice_.Between(1, 2)), type};
  is_constant_ = false;
  return applied;
}

std::string ExpressionWriter::Wrapped(const Expression& exact) {
  const std::string scalar = GlslType{exact.type.scalar}.Name();
  if (!exact.type.is_matrix()) return Fill("WRAP($0, $1)", {scalar, exact.text});
  std::vector<std::string> columns;
  for (int column = 0; column < exact.type.columns; ++column) {
    columns.push_back(Fill("WRAP($0, m[$1])", {scalar, to_string(column)}));
  }
  const std::string name = exact.type.Name();
  helpers_.insert(Fill("$0 Wrap_$0($0 m) { return $0($1); }\n", {name, Join(columns)}));
  return Fill("Wrap_$0($1)", {name, exact.text});
}

std::string ExpressionWriter::Helpers() const {
  return Join({helpers_.begin(), helpers_.end()}, "");
}

std::string ExpressionWriter::Leaf(const GlslType& type) {
  if (!is_constant_ && dice_.Percent(80)) {
    const std::optional<VariableRef> place = FindPlace(type);
    if (place && (!place->is_raw || type.IsOf(kAnyScalar & ~kFloats))) return place->text;
    if (place && !type.is_aggregate()) {
      return Wrapped({Fill("$0 * $1(64)", {place->text, GlslType{type.scalar}.Name()}), type});
    }
    if (type.is_scalar_or_vector()) return Noise(type);
  }
  if (type.is_aggregate()) return Construct(type);
  if (type.is_matrix()) return Fill("$0($1)", {type.Name(), Pieces(type, 0)});
  return "K(" + Literal(type) + ')';
}

// A value that no compiler can know.
std::string ExpressionWriter::Noise(const GlslType& type) {
  const char* pattern = "$0($1)";
  if (type.IsOf(kFloats)) {
    pattern = "($0($1 >> 28) * $0(0.5))";
  } else if (type.Bits() == 64) {
    pattern = "($0($1) * $0(0x123456789l))";
  } else if (type.scalar == GlslScalar::kBool) {
    pattern = "$0($1 & 16)";
  }
  return Fill(pattern, {type.Name(),
                        Fill("noise[$0].$1", {to_string(dice_.Below(2)), Swizzle(4, type.rows)})});
}

std::string ExpressionWriter::Literal(const GlslType& type) {
  if (type.is_scalar()) return ScalarLiteral(type);
  std::vector<std::string> elements(type.Length());
  for (std::string& element : elements) element = Literal(type.Element());
  return Fill("$0($1)", {type.Name(), Join(elements)});
}

std::string ExpressionWriter::ScalarLiteral(const GlslType& type) {
  if (type.scalar == GlslScalar::kBool) return dice_.Pick({"true", "false"});
  if (type.IsOf(kFloats)) {
    const char* suffix = type.Bits() == 16 ? "hf" : type.Bits() == 64 ? "lf" : "";
    return Fill("$0$1.$2$3",
                {dice_.Pick({"", "-"}), to_string(dice_.Below(4)), dice_.Pick({"0", "5"}), suffix});
  }
  const uint64_t top = uint64_t{1} << (type.Bits() - 1);
  const uint64_t greatest = type.IsOf(kSigned) ? top - 1 : top - 1 + top;
  const std::string digits =
      to_string(dice_.Pick({dice_.Bits() % 8, dice_.Bits() & greatest, greatest}));
  const char* sign = type.IsOf(kSigned) ? dice_.Pick({"", "-"}) : "";
  if (type.Bits() == 8) return Fill("$0($1$2)", {type.Name(), sign, digits});
  const char* width = type.Bits() == 16 ? "s" : type.Bits() == 64 ? "l" : "";
  return Fill("$0$1$2$3", {sign, digits, type.IsOf(kUnsigned) ? "u" : "", width});
}

std::optional<std::string> ExpressionWriter::Call(const GlslType& type, int depth) {
  for (const PureFunction& function : functions) {
    if (is_constant_ || function.result != type) continue;
    std::vector<std::string> arguments;
    for (const GlslType& parameter : function.parameters) {
      arguments.push_back(Tame(TypeConvertingTo(parameter), depth - 1));
    }
    return Fill("$0($1)", {function.name, Join(arguments)});
  }
  return std::nullopt;
}

std::string ExpressionWriter::Construct(const GlslType& type) {
  std::vector<std::string> arguments;
  for (const GlslType& part : PartsOf(type)) arguments.push_back(Leaf(TypeConvertingTo(part)));
  return Fill("$0($1)", {type.Name(), Join(arguments)});
}

std::string ExpressionWriter::InitializerList(const GlslType& type) {
  std::vector<std::string> items;
  for (const GlslType& part : PartsOf(type)) {
    const bool nests = !part.is_scalar() && dice_.Percent(30);
    items.push_back(nests ? InitializerList(part) : Leaf(TypeConvertingTo(part)));
  }
  return '{' + Join(items) + '}';
}

std::string ExpressionWriter::Pieces(const GlslType& type, int depth) {
  std::vector<std::string> pieces;
  // The last piece may have components to spare.
  for (int missing = type.rows * type.columns; missing > 0;) {
    const int size = dice_.Between(type.is_matrix() ? 2 : 1, 4);
    const GlslScalar scalar =
        dice_.Percent(15) ? ScalarAmong(NarrowerThan(type.scalar)) : type.scalar;
    pieces.push_back(Tame({scalar, size}, depth));
    missing -= size;
  }
  return Join(pieces);
}

std::string ExpressionWriter::Swizzle(int from, int count) {
  const char* letters = dice_.Pick({"xyzw", "rgba", "stpq"});
  std::string swizzle(count, ' ');
  for (char& letter : swizzle) letter = letters[dice_.Below(from)];
  return swizzle;
}

// It reads no float, so it stays the same while a float is being updated.
std::string ExpressionWriter::Index(int length) {
  if (is_constant_ || dice_.Percent(65)) return to_string(dice_.Below(length));
  std::string number = Noise({GlslScalar::kInt});
  const VariableRef variable = variables.empty() ? VariableRef() : dice_.Pick(variables);
  if (variable.type.is_scalar() && variable.type.IsOf(kIntegers)) number = variable.text;
  return Fill(dice_.Pick({"uint($0) % $1u", "(int($0) & 255) % $1"}), {number, to_string(length)});
}

VariableRef ExpressionWriter::PartOf(const VariableRef& place) {
  VariableRef part = place;
  if (!place.type.is_array() && place.type.structure != nullptr) {
    const int member = dice_.Below(place.type.structure->members.size());
    part.text += ".m" + to_string(member);
    part.type = place.type.structure->members[member];
  } else if (place.type.is_scalar_or_vector() && dice_.Percent(70)) {
    std::string letters = std::string("xyzw").substr(0, place.type.rows);
    for (char& letter : letters) std::swap(letter, letters[dice_.Below(letters.size())]);
    part.type.rows = dice_.Between(1, place.type.rows);
    part.text += '.' + letters.substr(0, part.type.rows);
  } else {
    part.text += '[' + Index(place.type.Length()) + ']';
    part.type = place.type.Element();
  }
  return part;
}

std::optional<VariableRef> ExpressionWriter::FindPlace(const GlslType& type) {
  for (size_t attempt = 0; attempt < variables.size() * 2; ++attempt) {
    VariableRef place = dice_.Pick(variables);
    while (place.type != type && !place.type.is_scalar_or_vector()) place = PartOf(place);
    if (place.type == type) return place;
    if (type.is_scalar_or_vector() && place.type.scalar == type.scalar) {
      const std::string text = place.text + '.' + Swizzle(place.type.rows, type.rows);
      return VariableRef{{text, type}, /*is_writable=*/false, place.is_raw};
    }
  }
  return std::nullopt;
}

const Operation& ExpressionWriter::Choose(std::span<const Operation> operations,
                                          const GlslType& type) {
  while (true) {
    const Operation& operation = operations[dice_.Below(operations.size())];
    if (operation.Gives(type)) return operation;
  }
}

std::string ExpressionWriter::Expand(const Operation& operation, const GlslType& type, int depth) {
  const Choices choices{type, ScalarAmong(operation.others), dice_.Between(2, 4)};
  std::string text;
  std::string_view rest = operation.pattern;
  for (size_t open = rest.find('`'); open != std::string_view::npos; open = rest.find('`')) {
    const size_t close = rest.find('`', open + 1);
    text += rest.substr(0, open);
    text += ExpandCode(std::string(rest.substr(open + 1, close - open - 1)), choices, depth - 1);
    rest.remove_prefix(close + 1);
  }
  return text.append(rest);
}

std::string ExpressionWriter::ExpandCode(const std::string& code, const Choices& choices,
                                         int depth) {
  if (code == "index") return Index(choices.size);
  if (code == "swizzle") return Swizzle(choices.size, choices.result.rows);
  if (code == "all") return std::string("xyzw").substr(0, choices.result.rows);
  if (code == "pieces") return Pieces(choices.result, depth);
  if (code == "top") return to_string(choices.result.Bits() - 1);
  if (code == "top of G") return to_string(GlslType{choices.other}.Bits() - 1);
  if (code[0] == '$') return TypeOfCode(code.substr(1), choices).Name();
  return Tame(TypeOfCode(code, choices), depth);
}

GlslType ExpressionWriter::TypeOfCode(std::string_view code, const Choices& choices) {
  if (code.size() > 1) return GlslType::Named(code);
  const auto& [type, other, size] = choices;
  switch (code[0]) {
    case 'S': return {type.scalar};
    case 'N': return type.With(ScalarAmong(NarrowerThan(type.scalar)));
    case 'G': return type.With(other);
    case 'g': return {other};
    case 'W': return {other, size};
    case 'V': return {type.scalar, size};
    case 'Z': return {type.scalar, 4};
    case 'A': return {type.scalar, dice_.Between(2, 4), dice_.Between(2, 4)};
    case 'Q': return {type.scalar, size, size};
    case 'X': return {type.scalar, type.rows, size};
    case 'Y': return {type.scalar, size, type.Length()};
    case 'C': return type.Element();
    case 'R': return {type.scalar, type.columns};
    case 't': return {type.scalar, type.columns, type.rows};
    case 'B': return type.With(GlslScalar::kBool);
    case 'I': return type.With(GlslScalar::kInt);
    case 'U': return type.With(GlslScalar::kUint);
    case 'F': return type.With(GlslScalar::kFloat);
    case 'b': return {GlslScalar::kBool};
    case 'i': return {GlslScalar::kInt};
    case 'u': return {GlslScalar::kUint};
    case 'f': return {GlslScalar::kFloat};
    default: return type;
  }
}

}  // namespace glslang_ext::test
