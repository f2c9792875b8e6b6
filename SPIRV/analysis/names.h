#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "SPIRV/analysis/origins.h"
#include "SPIRV/module/module.h"

namespace glslang_ext::spirv {

// What to call the things in a module. One without a name gets one made from its id, such as
// `struct_12`, that nothing else in the module has. A Names must not outlive its module.
class Names {
 public:
  explicit Names(const Module& module) : module_(module) {}

  // A variable without a name is called after its block, and the struct of an inline buffer
  // reference after the member that points at it.
  std::string Of(spv::Id id) const;
  std::string OfMember(spv::Id type, uint32_t member) const;

  // The name of the heap array or block whose layout is `type`. An array without a name is called
  // after `payload`, the data of its buffers, if that is given and has one.
  std::string OfHeapView(spv::Id type, spv::Id payload = 0) const;
  // `path`, which names a struct of type `type` in a heap, continued to one of its members. A
  // struct that only exists to decorate an image adds nothing.
  std::string OfHeapMember(const std::string& path, spv::Id type, uint32_t member,
                           bool is_outermost) const;

  // As a shader would write it: `lights.items[2].color`, with `[]` for an index that varies.
  std::string OfPlace(const Origin& origin) const;

 private:
  bool IsArrayWrapper(spv::Id type) const;
  std::string OfReferrer(spv::Id type) const;
  std::string Unused(std::string name) const;

  const Module& module_;
  // Each is filled when it is first needed.
  mutable std::unordered_set<std::string> taken_;
  // For each type that a member points at, the first such struct and member.
  mutable std::optional<std::unordered_map<spv::Id, std::pair<spv::Id, uint32_t>>> referrers_;
};

// `name` with every byte that is not printable ASCII written as \xNN, so that a terminal may show
// it.
std::string Printable(std::string_view name);

}  // namespace glslang_ext::spirv
