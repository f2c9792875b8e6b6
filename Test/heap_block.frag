#version 460
// A table of materials: a struct of descriptors at a `heap_offset`, passed to a function.
#extension GL_EXT_structured_descriptor_heap : require

layout(push_constant) uniform Push { uint start; };
layout(buffer_type) uniform Tint { vec4 colour; };
struct Material { texture2D albedo; Tint tint; };
layout(heap_offset = start) resourceheap Scene { uint count; Material materials[]; } scene;
samplerheap Samplers { layout(descriptor_size = 64) sampler nearest; sampler linear; };
layout(location = 0) out vec4 shade;

vec4 look(Material m) { return texture(sampler2D(m.albedo, linear), vec2(0)) * m.tint.colour; }
void main() { shade = look(scene.materials[scene.count]); }
