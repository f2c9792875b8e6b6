#version 460
// Vulkan has no loose uniforms, no default bindings, and one push-constant block.

uniform float loose;
uniform sampler2D unbound;
layout(push_constant) uniform First { int a; };
layout(push_constant) uniform Second { int b; };

void main() {}
