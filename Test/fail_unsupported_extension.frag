#version 460
// The native front end refuses by name an extension that only glslang has.
#extension GL_NV_shading_rate_image : require

void main() {}
