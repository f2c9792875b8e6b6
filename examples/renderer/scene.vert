// Draws a square around each ball. Ball i has material i.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"

layout(location = 0) out vec2 place;  // From -1 to 1 across the ball.
layout(location = 1) flat out uint material;

void main() {
  vec4 ball = scene.balls.at[gl_InstanceIndex];
  place = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0 - 1.0;
  material = gl_InstanceIndex;
  gl_Position = vec4(ball.xy + place * ball.zw, 0.0, 1.0);
}
