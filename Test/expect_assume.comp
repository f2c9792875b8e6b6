#version 460
// Hints about values.
#extension GL_EXT_expect_assume : require

shared int count;

void main() {
  assumeEXT(count > 0);
  count = expectEXT(count, 1);
}
