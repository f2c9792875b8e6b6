#pragma once

#include <vector>

#include "SPIRV/ir/node.h"

namespace glslang_ext::spirv {

// Finds a node that is equal to another in its opcode, type, marks and operands.
class ValueTable {
 public:
  // Gives the equal node that was added with the same `variant`; or else adds this one, and gives
  // null. An added node must not change while it is in the table.
  Node* FindOrAdd(Node& node, uint32_t variant = 0);
  Node* Find(const Node& node) const;

  size_t size() const { return entries_.size(); }
  // Forgets the nodes that were added last.
  void ShrinkTo(size_t size);

 private:
  struct Entry {
    Node* node;
    uint32_t variant;
    uint32_t hash;
    uint32_t next;  // In its bucket. Like the buckets, it counts entries from 1.
  };

  Node* Find(const Node& node, uint32_t variant, uint32_t hash) const;
  uint32_t& BucketOf(uint32_t hash) { return buckets_[hash & (buckets_.size() - 1)]; }

  std::vector<Entry> entries_;
  std::vector<uint32_t> buckets_ = std::vector<uint32_t>(256);
};

}  // namespace glslang_ext::spirv
