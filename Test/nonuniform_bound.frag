#version 460
// A divergent index into bound textures marks the sampled image that is made from one.
// flags: --target-env vulkan1.1
#extension GL_EXT_nonuniform_qualifier : require

layout(binding = 0) uniform texture2D maps[];
layout(binding = 1) uniform sampler mode;
layout(location = 0) flat in int pick;
layout(location = 0) out vec4 shade;

void main() { shade = texture(sampler2D(maps[nonuniformEXT(pick)], mode), vec2(0)); }
