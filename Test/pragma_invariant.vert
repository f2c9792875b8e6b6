#version 460
// `invariant(all)` decorates every output.
#pragma STDGL invariant(all)

layout(location = 0) out float fog;

void main() {
  fog = 0.0;
  gl_Position = vec4(0);
}
