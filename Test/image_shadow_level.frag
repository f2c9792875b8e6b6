#version 460
// An explicit level on a shadow array, whose reference is the coordinate's last component.
#extension GL_EXT_texture_shadow_lod : require

layout(binding = 0) uniform sampler2DArrayShadow cascades;
layout(location = 0) in vec4 at;
layout(location = 0) out float light;

void main() { light = textureLod(cascades, at, 1.0); }
