#version 460
// Writing the stencil reference needs a capability and an execution mode.
#extension GL_ARB_shader_stencil_export : require

void main() { gl_FragStencilRefARB = 7; }
