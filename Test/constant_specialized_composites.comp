#version 460
// Constructors of specialization constants are specialization constants.
#extension GL_EXT_spec_constant_composites : require

layout(constant_id = 0) const float kScale = 2.0;
struct Pair { vec2 v; float a[2]; };
const Pair kPair = Pair(vec2(kScale), float[](1.0, kScale));
shared Pair pair;

void main() { pair = kPair; }
