#version 460
// Each message names the extension that is missing.

layout(descriptor_heap) uniform texture2D maps[];
layout(binding = 0, scalar) buffer Data { vec3 points[2]; };

void main() { subgroupBarrier(); }
