#version 460
// Reading with no format, and writing an extended one to a multisampled array.
#extension GL_EXT_shader_image_load_formatted : require

layout(binding = 0) readonly uniform image2D source;
layout(binding = 1, rg16f) writeonly uniform image2DMSArray target;

void main() { imageStore(target, ivec3(0), 2, imageLoad(source, ivec2(0))); }
