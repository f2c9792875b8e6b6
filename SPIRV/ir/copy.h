#pragma once

#include <functional>
#include <vector>

#include "SPIRV/ir/ir_module.h"

namespace glslang_ext::spirv {

// Copies a list of nodes, with all that they hold. Values and labels from outside stay as they are.
class Copier {
 public:
  using MapPosition = std::function<uint32_t(uint32_t)>;

  explicit Copier(IrModule& module, MapPosition map_position = {})
      : module_(module), map_position_(std::move(map_position)) {}
  Copier(const Copier&) = delete;
  Copier& operator=(const Copier&) = delete;
  ~Copier();

  // The copy will use `value` where the original uses `outer`.
  void Substitute(Node& outer, Id value);
  NodeList Copy(const NodeList& nodes);

 private:
  void UseCopies(const Node& node);
  Node& CopyNode(Node& original);
  Node& CopyConstruct(const Node& original);
  void CopyLabel(Label& original, Label& copy);
  uint32_t PositionOf(const Node& original) const;

  IrModule& module_;
  const MapPosition map_position_;
  std::vector<Node*> copied_;
};

}  // namespace glslang_ext::spirv
