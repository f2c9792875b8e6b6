#version 460
// Operations on specialization constants stay constants.

layout(constant_id = 0) const bool kIsWide = true;
layout(constant_id = 1) const int kBase = -4;
const uvec2 kSize = uvec2(kIsWide ? -kBase : 1, 2);
shared uvec2 size;

void main() { size = kSize; }
