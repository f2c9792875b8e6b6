#version 460
// A packed dot product with one signed side, and a saturating one.
#extension GL_EXT_integer_dot_product : require

shared int signed_bytes;
shared uint unsigned_bytes;

void main() {
  signed_bytes = dotPacked4x8EXT(signed_bytes, unsigned_bytes);
  unsigned_bytes = dotPacked4x8AccSatEXT(unsigned_bytes, unsigned_bytes, 1u);
}
