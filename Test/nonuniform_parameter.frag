#version 460
// A divergently chosen sampler is still NonUniform where the callee samples it.
#extension GL_EXT_nonuniform_qualifier : require

layout(binding = 0) uniform sampler2D maps[];
layout(location = 0) flat in int pick;
layout(location = 0) out vec4 color;

vec4 center(sampler2D map) { return texture(map, vec2(0.5)); }
void main() { color = center(maps[nonuniformEXT(pick)]); }
