#version 460
// A `sample` input asks for per-sample shading; the masks are arrays of one word.

layout(location = 0) sample in float alpha;

void main() { gl_SampleMask[0] = alpha > 0.5 ? gl_SampleMaskIn[0] : 0; }
