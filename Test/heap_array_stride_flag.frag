#version 460
// `--heap-stride` sets the stride in the resource heap only, and yields to `descriptor_stride`.
// flags: --heap-stride 96
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap) uniform texture1D ramps[];
layout(descriptor_heap) uniform sampler modes[];
layout(descriptor_heap, descriptor_stride = 32) uniform Where { float at; } places[];
layout(location = 0) out vec4 color;

void main() { color = texture(sampler1D(ramps[1], modes[1]), places[1].at); }
