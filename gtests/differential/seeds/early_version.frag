#version 330
// For Vulkan 1.0.
#extension GL_ARB_separate_shader_objects : require
#extension GL_ARB_shading_language_420pack : require
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int count;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D image;
layout(binding = 1) uniform Blur { vec4 weights[4]; uint flags; };
const vec2 kSteps[2] = {vec2(1, 0), vec2(0, 1)};
float Luma(vec3 rgb) { return dot(rgb, vec3(0.3, 0.6, 0.1)); }
void main() {
  vec4 sum = vec4(0);
  int i = 0;
  do {
    sum += texture(image, uv + kSteps[i % 2] / textureSize(image, 0)) * weights[i];
  } while (++i < count);
  uint bits = floatBitsToUint(sum.a) ^ flags;
  color = vec4(vec3(Luma(sum.rgb)), bits >> 24u);
  color.rg = clamp(round(color.rg), 0, 1) * inverse(mat2(sum));
}
