#version 460
// Tile images, one of them as an argument, and the reads of depth and stencil.
#extension GL_EXT_shader_tile_image : require

layout(non_coherent_color_attachment_readEXT, non_coherent_stencil_attachment_readEXT) in;
layout(location = 0) tileImageEXT mediump attachmentEXT colors[2];
layout(location = 2) tileImageEXT uattachmentEXT ids;
layout(location = 0) out vec4 color;

vec4 Second(attachmentEXT attachment) { return colorAttachmentReadEXT(attachment, 1); }

void main() {
  color = Second(colors[1]) * depthAttachmentReadEXT();
  color.a = colorAttachmentReadEXT(ids).x + stencilAttachmentReadEXT(3);
}
