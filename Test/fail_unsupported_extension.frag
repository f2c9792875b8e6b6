#version 460
// The native front end refuses by name an extension that only glslang has, if it is used.
#extension GL_AMD_gcn_shader : require
#extension GL_NV_shading_rate_image : require

void main() { gl_FragmentSizeNV; }
