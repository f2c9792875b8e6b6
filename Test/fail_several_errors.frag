#version 460
// One run reports each independent error, and none that follows from another.
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap, binding = 0) uniform texture2D maps[];
layout(descriptor_heap, r32f) readonly uniform image2D cells[];
layout(location = 0) out vec4 colour;

vec4 shade(vec2 at, float gain) { return vec4(at, 0, 1) * gain; }

void main() {
  vec3 normal = vec4(0);
  color = shade(normal.xy);
  colour = texelFetch(maps[0], ivec2(0), 0) + ;
  imageStore(cells[1], ivec2(0), subgroupAdd(colour));
  imageStore(cells[1], ivec2(0), colour);
}
