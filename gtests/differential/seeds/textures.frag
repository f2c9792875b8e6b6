#version 460
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_texture_shadow_lod : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_ARB_sparse_texture2 : require
#extension GL_ARB_sparse_texture_clamp : require
layout(location = 0) in vec4 p;
layout(location = 1) flat in ivec3 cell;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) uniform sampler2DArrayShadow cascades;
layout(binding = 2) uniform samplerCube sky;
layout(binding = 3) uniform usampler3D volume;
layout(binding = 4) uniform sampler2DMS samples;
layout(binding = 5) uniform samplerBuffer table;
layout(binding = 6) uniform texture2D layers[];
layout(binding = 7) uniform sampler filters[2];
layout(binding = 8) uniform samplerShadow compare;
layout(binding = 9) uniform sampler1D ramp;
layout(binding = 10, input_attachment_index = 0) uniform subpassInput earlier;
layout(binding = 11, input_attachment_index = 1) uniform isubpassInputMS stencil;
const ivec2 kTaps[4] = {ivec2(0), ivec2(1, 0), ivec2(0, 1), ivec2(1)};
vec4 Sample(texture2D image, sampler how) { return texture(sampler2D(image, how), p.xy); }
vec4 Biased(in sampler2D image, float bias) { return texture(image, p.xy, bias); }
void main() {
  color = Sample(layers[nonuniformEXT(cell.z)], filters[1]) + Biased(albedo, 1.0);
  color += textureLodOffset(albedo, p.xy, 2.0, ivec2(1, -1));
  color += textureProjGrad(albedo, p.xyz, p.xy, p.zw);
  color += textureProjOffset(ramp, p, 2);
  color += textureGather(albedo, p.xy, 2);
  color += textureGatherOffset(albedo, p.xy, cell.xy);
  color += textureGatherOffsets(cascades, p.xyz, p.w, kTaps);
  color += textureGrad(sky, p.xyz, dFdx(p.xyz), dFdyFine(p.xyz));
  color.r += texture(cascades, p) + textureLod(cascades, p, 1.0);
  color.g += texture(sampler2DShadow(layers[0], compare), p.xyz);
  color += texelFetchOffset(volume, cell, 0, ivec3(1));
  color += texelFetch(samples, cell.xy, textureSamples(samples) - 1);
  color += texelFetch(table, cell.x) + texelFetch(layers[1], cell.xy, 0);
  color.xy += textureQueryLod(sky, p.xyz) * textureQueryLevels(ramp);
  color.xyz /= textureSize(cascades, 0);
  color += subpassLoad(earlier) + subpassLoad(stencil, 1);
  vec4 texel;
  int code = sparseTextureClampARB(albedo, p.xy, 1.0, texel);
  if (sparseTexelsResidentARB(code)) color += textureClampARB(sky, p.xyz, 1.0);
}
