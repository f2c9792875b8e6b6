#pragma once

#include <cstdint>
#include <set>

#include "SPIRV/inspect/reflection.h"
#include "glslang-ext/api/result.h"

namespace glslang_ext::spirv {

// A small module can use its types, names and constants so often that no memory would hold their
// listing. This counts the bytes that it would take, roughly, in the widest format.
class ListingBudget {
 public:
  static constexpr uint64_t kMaxMebibytes = 256;
  static Failure PassedLimit();

  explicit ListingBudget(const Formulas& formulas) : formulas_(formulas) {}

  void ChargeRow(uint64_t text_bytes, uint32_t depth = 0);
  void Charge(const Resource& resource);
  void Charge(const EntryPoint& entry_point);  // For all but its resources.
  bool is_spent() const { return bytes_ > kMaxMebibytes << 20; }
  // Those that were charged only once, since they are to be listed apart.
  const std::set<Formula>& shared_parts() const { return shared_parts_; }

 private:
  void Charge(Formula formula);
  void Charge(const DataType& type, uint32_t depth);

  const Formulas& formulas_;
  uint64_t bytes_ = 0;
  std::set<Formula> shared_parts_;
};

}  // namespace glslang_ext::spirv
