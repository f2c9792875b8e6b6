#version 460
#extension GL_EXT_shader_tile_image : require
#extension GL_EXT_post_depth_coverage : require
#extension GL_NV_fragment_shader_barycentric : require
#extension GL_AMD_texture_gather_bias_lod : require
#extension GL_AMD_shader_image_load_store_lod : require
layout(early_fragment_tests, post_depth_coverage) in;
layout(non_coherent_depth_attachment_readEXT) in;
layout(location = 0) tileImageEXT highp attachmentEXT previous;
layout(binding = 0) uniform sampler2D map;
layout(binding = 1, rgba8) uniform image2D pyramid;
layout(location = 0) pervertexNV in vec2 corners[];
layout(location = 0) out vec4 color;
void main() {
  vec2 uv = corners[0] * gl_BaryCoordNV.x;
  color = colorAttachmentReadEXT(previous) * depthAttachmentReadEXT();
  color += textureGather(map, uv, 1, 0.5) + textureGatherLodAMD(map, uv, 2.0);
  color += imageLoadLodAMD(pyramid, ivec2(uv), 1);
}
