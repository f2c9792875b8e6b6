#version 460
// Plain data is read by words, the second vec2 by a function, and narrow data with no capability.
// flags: --emulate-heaps typed --target-env vulkan1.1
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_shader_16bit_storage : require

layout(push_constant) uniform Push { uint base; } push;
struct Row { texture2D unused; vec2 place; mat2 turn; };
layout(heap_offset = push.base) resourceheap Table { Row rows[]; } table;
samplerheap Settings { sampler unused; int16_t level; float16_t scale; } settings;

void main() {
  vec2 place = table.rows[1].turn * table.rows[gl_VertexIndex].place + table.rows[2].place;
  gl_Position = vec4(place, int(settings.level), float(settings.scale));
}
