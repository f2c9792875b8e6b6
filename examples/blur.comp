// One pass of a separable Gaussian blur. Both images come from the resource heap, so the host only
// pushes two indices: there is no descriptor set.
#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require

layout(local_size_x = 8, local_size_y = 8) in;

layout(descriptor_heap, r32f) writeonly uniform image2D Writes[];
layout(descriptor_heap, r32f) readonly uniform image2D Reads[];

layout(push_constant) uniform Pass {
  uint source;
  uint target;
  ivec2 direction;  // (1, 0) or (0, 1).
} pass;

const float kWeights[] = {1.0 / 16.0, 4.0 / 16.0, 6.0 / 16.0, 4.0 / 16.0, 1.0 / 16.0};
const int kRadius = kWeights.length() / 2;

void main() {
  ivec2 size = imageSize(Reads[pass.source]);
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, size))) return;

  float sum = 0.0;
  for (int i = -kRadius; i <= kRadius; ++i) {
    ivec2 tap = clamp(pixel + i * pass.direction, ivec2(0), size - 1);
    sum += kWeights[i + kRadius] * imageLoad(Reads[pass.source], tap).x;
  }
  imageStore(Writes[pass.target], pixel, vec4(sum));
}
