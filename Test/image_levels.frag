#version 460
// Levels for storage images and gathers, a variable offset, and an attachment without an index.
#extension GL_AMD_shader_image_load_store_lod : require
#extension GL_AMD_texture_gather_bias_lod : require
#extension GL_EXT_texture_offset_non_const : require
#extension GL_EXT_optional_input_attachment_index : require

layout(binding = 0, rgba8) uniform image2D pyramid;
layout(binding = 1) uniform sampler2D map;
layout(binding = 2) uniform subpassInput depth;
layout(location = 0) flat in ivec2 at;
layout(location = 0) out vec4 color;

void main() {
  imageStoreLodAMD(pyramid, at, 2, imageLoadLodAMD(pyramid, at, 1));
  color = textureGather(map, vec2(0), 1, 0.5);
  color += textureGatherLodOffsetAMD(map, vec2(0), 3.0, ivec2(1), 2);
  color += textureOffset(map, vec2(0), at) + subpassLoad(depth);
}
