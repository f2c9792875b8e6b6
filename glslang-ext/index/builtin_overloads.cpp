#include "glslang-ext/index/builtin_overloads.h"

#include <algorithm>
#include <set>

namespace glslang_ext::indexing {
namespace {

std::string_view NameOf(Role role) {
  switch (role) {
    case Role::kCoordinate: return " coordinate";
    case Role::kCompare: return " compare";
    case Role::kLod: return " lod";
    case Role::kBias: return " bias";
    case Role::kGradient: return " gradient";
    case Role::kOffset: return " offset";
    case Role::kOffsets: return " offsets";
    case Role::kSample: return " sample";
    case Role::kComponent: return " component";
    case Role::kMinLod: return " minLod";
    case Role::kTexel: return " texel";
    case Role::kPayload: return " payload";
    case Role::kCallableData: return " callable";
    case Role::kHitAttributes: return " attributes";
    case Role::kScope: return " scope";
    case Role::kStorageSemantics: return " storage";
    case Role::kSemantics: return " semantics";
    default: return "";
  }
}

std::string_view QualifierOf(Passing passing) {
  switch (passing) {
    case Passing::kOut: return "out ";
    case Passing::kInOut:
    case Passing::kMemory: return "inout ";
    case Passing::kConstant: return "const ";
    default: return "";
  }
}

std::vector<const Type*> ImageTypes(Checker& c, const Type* first_argument) {
  std::vector<const Type*> images;
  if (first_argument != nullptr && first_argument->Contains(kOpaques))
    images.push_back(first_argument);
  for (const std::string& name : PossibleTypeNames()) {
    const Word word = Classify(c.names.Intern(name), c.types);
    if (word.type != nullptr && word.type->Contains(kDescriptors) &&
        (word.availability == nullptr || c.IsEnabled(*word.availability))) {
      images.push_back(word.type);
    }
  }
  return images;
}

// A row stands for whatever shapes its arguments have, so it is shown each.
void AddEachShape(Checker& c, const BuiltinFunction& row, std::vector<Signature>& signatures) {
  ScalarSet scalars = 0;
  for (const ScalarRow& scalar : kScalarRows)
    scalars |= c.IsEnabled(scalar.arithmetic) ? Bit(scalar.scalar) : 0;
  std::vector<Pattern::Shape> shapes = {row.result.shape};
  for (const Pattern& parameter : row.parameters) {
    if (parameter.shape != Pattern::kAbsent) shapes.push_back(parameter.shape);
  }
  const bool has_matrix = std::any_of(shapes.begin(), shapes.end(), [](Pattern::Shape shape) {
    return shape >= Pattern::kMatrix && shape <= Pattern::kRow;
  });
  for (uint32_t columns = 2; columns <= (has_matrix ? 4 : 2); ++columns) {
    for (uint32_t rows = has_matrix ? 2 : 1; rows <= 4; ++rows) {
      std::vector<const Type*> arguments;
      for (const Pattern::Shape shape : std::span(shapes).subspan(1)) {
        arguments.push_back(c.types.Basic(Scalar::kFloat, shape == Pattern::kRow ? columns : rows,
                                          shape == Pattern::kMatrix ? columns : 1));
      }
      AddOverloads(row, arguments, scalars, c.types, signatures);
    }
  }
}

}  // namespace

void Overload::AddParameter(std::string_view spelling, const Type* type) {
  if (!types.empty()) text.label += ", ";
  const auto begin = static_cast<uint32_t>(text.label.size());
  text.label += spelling;
  text.parameters.push_back({begin, static_cast<uint32_t>(text.label.size())});
  types.push_back(type);
}

Overload OverloadOf(const Signature& signature) {
  Overload overload{
      {ToString(signature.result) + ' ' + std::string(signature.function->name) + '('}};
  for (const Parameter& parameter : std::span(signature.parameters).first(signature.count)) {
    overload.AddParameter(std::string(QualifierOf(parameter.passing)) + ToString(parameter.type) +
                              std::string(NameOf(parameter.role)),
                          parameter.type);
  }
  overload.text.label += ')';
  return overload;
}

std::vector<Overload> BuiltinOverloads(Checker& c, Name name, const Type* first_argument) {
  std::vector<Signature> signatures;
  bool is_open = false;
  for (const BuiltinFunction& row : FindBuiltinFunction(name)) {
    const Form form = row.lowering.form;
    if (!c.Has(row.availability)) continue;
    if (form < Form::kPrintf) {
      AddEachShape(c, row, signatures);
    } else if (form < Form::kSample) {
      is_open = true;
    } else {
      for (const Type* image : ImageTypes(c, first_argument))
        AddOverloads(row, {&image, 1}, kAllScalars, c.types, signatures);
    }
  }
  // Those on single-precision floats are the ones most wanted.
  std::stable_partition(signatures.begin(), signatures.end(), [&](const Signature& it) {
    return it.scalar == Scalar::kFloat || (it.count > 0 && it.parameters[0].type == first_argument);
  });
  std::vector<Overload> overloads;
  std::set<std::string> labels;
  for (const Signature& signature : signatures) {
    Overload overload = OverloadOf(signature);
    if (c.Has(signature.extra) && labels.insert(overload.text.label).second)
      overloads.push_back(std::move(overload));
  }
  // Its parameters depend on its arguments.
  if (is_open) overloads.push_back({{std::string(name.text()) + "(...)"}});
  return overloads;
}

}  // namespace glslang_ext::indexing
