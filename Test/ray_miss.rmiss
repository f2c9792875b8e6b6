#version 460
// A shader record is a read-only std430 block with no binding.
#extension GL_EXT_ray_tracing : require

layout(location = 0) rayPayloadInEXT float brightness;
layout(shaderRecordEXT) buffer Sky { float bands[2]; float glow; };

void main() { brightness = glow; }
