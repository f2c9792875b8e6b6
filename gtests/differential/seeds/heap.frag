#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require
layout(descriptor_heap) uniform texture2D textures[];
layout(descriptor_heap) uniform sampler samplers[];
layout(descriptor_heap) uniform Material { vec4 tint; uint albedo; } materials[];
layout(descriptor_heap) buffer Counter { uint hits; } counters[];
layout(location = 0) in vec2 uv;
layout(location = 1) flat in uint id;
layout(location = 0) out vec4 color;
void main() {
  color = texture(sampler2D(textures[materials[id].albedo], samplers[0]), uv);
  color *= materials[2].tint;
  counters[1].hits = id;
}
