#version 450
// For Vulkan 1.0 the draw parameters need their SPIR-V extension.
// flags: --target-env vulkan1.0
#extension GL_ARB_shader_draw_parameters : require

layout(location = 0) out ivec3 draw;

void main() { draw = ivec3(gl_BaseVertexARB, gl_BaseInstanceARB, gl_DrawIDARB); }
