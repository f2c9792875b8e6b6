#version 460
// An extension that only glslang has does no harm while nothing of it is used.
#extension GL_AMD_gcn_shader : require
#extension GL_NV_shading_rate_image : require

void main() {}
