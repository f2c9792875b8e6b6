#version 460
// Writing the depth replaces it, in the direction that the redeclaration promises.

layout(depth_greater) out float gl_FragDepth;

void main() { gl_FragDepth = gl_FragCoord.z + 0.25; }
