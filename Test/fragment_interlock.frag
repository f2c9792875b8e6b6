#version 460
// A critical section, with the ordering that the layout names.
#extension GL_ARB_fragment_shader_interlock : require

layout(sample_interlock_unordered) in;
layout(binding = 0) coherent buffer Layers { uint count; };

void main() {
  beginInvocationInterlockARB();
  count++;
  endInvocationInterlockARB();
}
