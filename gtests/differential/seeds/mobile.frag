#version 310 es
// For Vulkan 1.0.
#extension GL_EXT_shader_io_blocks : require
#extension GL_OES_shader_image_atomic : require
#extension GL_OES_sample_variables : require
precision mediump float;
precision highp int;
layout(location = 0) in highp vec2 uv;
layout(location = 1) flat in lowp int mode;
layout(location = 2) in Light { vec3 direction; } light;
layout(location = 0) out vec4 colors[2];
layout(binding = 0) uniform lowp sampler2D albedo[2];
layout(binding = 1) uniform highp sampler2DShadow shadow;
layout(binding = 2, r32ui) uniform highp uimage2D counts;
layout(binding = 3, rgba8) writeonly uniform mediump image2D copy;
struct Material { mediump vec3 tint; highp float gloss; };
layout(binding = 4, std140) uniform Scene { Material materials[2]; mat3 turn; } scene;
const uint kMask = 3u << 2;
float gain = 2.0;
lowp float Shade(in highp vec3 normal, out float rim) {
  rim = 1.0 - abs(normal.z);
  return max(dot(normal, light.direction), 0.0);
}
void main() {
  float rim;
  mediump vec4 base = texture(albedo[1], uv) * Shade(scene.turn[2], rim);
  switch (mode) {
    case 0: base.rgb *= scene.materials[mode].tint; break;
    case 1: base.a = texture(shadow, vec3(uv, 0.5));
    default: base += vec4(rim * gain);
  }
  uint seen = imageAtomicAdd(counts, ivec2(uv), 1u) & kMask;
  imageStore(copy, ivec2(gl_SampleID), base);
  colors[0] = seen > 2u ? base : unpackUnorm4x8(seen);
  colors[1] = mix(base, vec4(1.0), bvec4(true));
  gl_FragDepth = 0.5;
}
