#version 460
// An input attachment in the resource heap has no variable, and so no InputAttachmentIndex.
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap, input_attachment_index = 1) uniform subpassInput earlier[];
layout(location = 0) out vec4 color;

void main() { color = subpassLoad(earlier[4]); }
