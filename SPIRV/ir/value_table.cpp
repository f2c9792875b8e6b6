#include "SPIRV/ir/value_table.h"

#include "glslang-ext/base/hash.h"

namespace glslang_ext::spirv {
namespace {

uint32_t HashOf(const Node& node, uint32_t variant) {
  uint64_t hash = MixHash(uint64_t{node.type} << 16 | node.opcode, variant);
  for (const uint32_t word : node.operands) hash = MixHash(hash, word);
  return MixHash(hash, 0) >> 32;
}

}  // namespace

Node* ValueTable::Find(const Node& node, uint32_t variant, uint32_t hash) const {
  for (uint32_t at = buckets_[hash & (buckets_.size() - 1)]; at != 0; at = entries_[at - 1].next) {
    const Entry& entry = entries_[at - 1];
    if (entry.hash != hash || entry.variant != variant) continue;
    const Node& other = *entry.node;
    if (other.opcode == node.opcode && other.type == node.type && other.marks == node.marks &&
        std::equal(node.operands.begin(), node.operands.end(), other.operands.begin(),
                   other.operands.end(), [](uint32_t a, uint32_t b) { return a == b; })) {
      return entry.node;
    }
  }
  return nullptr;
}

Node* ValueTable::Find(const Node& node) const { return Find(node, 0, HashOf(node, 0)); }

Node* ValueTable::FindOrAdd(Node& node, uint32_t variant) {
  const uint32_t hash = HashOf(node, variant);
  if (Node* equal = Find(node, variant, hash)) return equal;
  if (entries_.size() == buckets_.size()) {
    buckets_.assign(buckets_.size() * 4, 0);
    uint32_t count = 0;
    for (Entry& entry : entries_) entry.next = std::exchange(BucketOf(entry.hash), ++count);
  }
  entries_.push_back({&node, variant, hash, std::exchange(BucketOf(hash), entries_.size() + 1)});
  return nullptr;
}

void ValueTable::ShrinkTo(size_t size) {
  for (; entries_.size() > size; entries_.pop_back())
    BucketOf(entries_.back().hash) = entries_.back().next;
}

}  // namespace glslang_ext::spirv
