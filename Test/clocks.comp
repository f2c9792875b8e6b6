#version 460
// The two clocks differ in their scope.
#extension GL_ARB_shader_clock : require
#extension GL_EXT_shader_realtime_clock : require

shared uvec2 times[2];

void main() {
  times[0] = clock2x32ARB();
  times[1] = clockRealtime2x32EXT();
}
