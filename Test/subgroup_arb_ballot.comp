#version 460
// The masks are 64 bits of the usual variables, and a vector is read by component.
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_gpu_shader_int64 : require

shared uint64_t mask;
shared vec2 v;

void main() {
  mask = ballotARB(gl_SubGroupInvocationARB < gl_SubGroupSizeARB) & gl_SubGroupLtMaskARB;
  v = readInvocationARB(v, 1) + readFirstInvocationARB(v.x);
}
