#version 460
// What belongs to other stages.

shared int count;

void main() {
  gl_PointSize = gl_FragCoord.x;
  gl_PointSize = dFdx(1.0);
  discard;
}
