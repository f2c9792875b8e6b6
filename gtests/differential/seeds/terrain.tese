#version 320 es
precision highp float;
precision mediump sampler2DArray;
layout(triangles, fractional_even_spacing, ccw) in;
layout(location = 0) in vec3 normals[];
layout(location = 1) in Point { mediump vec2 uv; } points[];
layout(location = 3) patch in vec4 bounds[2];
layout(location = 0) out mediump vec3 normal;
layout(location = 1) flat out highp uint layer;
layout(binding = 0) uniform sampler2DArray heights;
vec3 Mix(vec3 a, vec3 b, vec3 c) { return mat3(a, b, c) * gl_TessCoord; }
void main() {
  normal = Mix(normals[0], normals[1], normals[2]);
  layer = uint(gl_PrimitiveID) & 3u;
  precise float height = textureLod(heights, vec3(points[0].uv, layer), 0.0).x;
  height = fma(height, gl_TessLevelOuter[2], bounds[1].w);
  gl_Position = gl_in[gl_PatchVerticesIn - 1].gl_Position + vec4(0.0, height, 0.0, 0.0);
}
