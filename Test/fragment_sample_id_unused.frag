#version 460
// Any mention of `gl_SampleID` or `gl_SamplePosition` turns per-sample shading on.

void main() {
  gl_SampleID;
  gl_SamplePosition;
}
