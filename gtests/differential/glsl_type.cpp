#include "gtests/differential/glsl_type.h"

#include <stdexcept>

namespace glslang_ext::test {
namespace {

struct ScalarFacts {
  const char* name;
  const char* prefix;
  int bits;
};

// In the order of GlslScalar.
constexpr ScalarFacts kScalars[] = {
    {"bool", "b", 1},        {"int8_t", "i8", 8},      {"uint8_t", "u8", 8}, {"int16_t", "i16", 16},
    {"uint16_t", "u16", 16}, {"int", "i", 32},         {"uint", "u", 32},    {"int64_t", "i64", 64},
    {"uint64_t", "u64", 64}, {"float16_t", "f16", 16}, {"float", "", 32},    {"double", "d", 64}};

}  // namespace

std::vector<GlslScalar> MembersOf(GlslScalarSet set) {
  std::vector<GlslScalar> members;
  for (int bit = 0; set >> bit != 0; ++bit) {
    if ((set >> bit & 1) != 0) members.push_back(static_cast<GlslScalar>(bit));
  }
  return members;
}

GlslType GlslType::Named(std::string_view name) {
  for (const GlslScalar scalar : MembersOf(kAnyScalar)) {
    for (GlslType type{scalar}; type.rows <= 4; ++type.rows) {
      if (type.Name() == name) return type;
    }
  }
  throw std::invalid_argument("no type is called " + std::string(name));
}

std::string GlslType::Name() const {
  const ScalarFacts& facts = kScalars[static_cast<int>(scalar)];
  std::string name = facts.name;
  if (structure != nullptr) {
    name = structure->name;
  } else if (columns > 1) {
    name = facts.prefix + ("mat" + std::to_string(columns)) + 'x' + std::to_string(rows);
  } else if (rows > 1) {
    name = facts.prefix + ("vec" + std::to_string(rows));
  }
  for (const int size : sizes) name += '[' + std::to_string(size) + ']';
  return name;
}

int GlslType::Bits() const { return kScalars[static_cast<int>(scalar)].bits; }

int GlslType::Length() const {
  if (is_array()) return sizes.front();
  return columns > 1 ? columns : rows;
}

GlslType GlslType::Element() const {
  if (is_array()) return {scalar, rows, columns, structure, {sizes.begin() + 1, sizes.end()}};
  return {scalar, columns > 1 ? rows : 1};
}

}  // namespace glslang_ext::test
