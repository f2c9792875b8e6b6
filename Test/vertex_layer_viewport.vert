#version 460
// From SPIR-V 1.5 on, a vertex shader's layer and viewport have core capabilities.
#extension GL_ARB_shader_viewport_layer_array : require

void main() {
  gl_Layer = 1;
  gl_ViewportIndex = 2;
}
