#version 460
// A fragment shader's per-primitive input needs the mesh capability.
#extension GL_EXT_mesh_shader : require

layout(location = 0) perprimitiveEXT flat in uint material;
layout(location = 0) out uint id;

void main() { id = material; }
