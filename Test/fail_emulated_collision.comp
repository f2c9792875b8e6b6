#version 460
// A bound resource can share the heaps' set, but not a binding that they use.
// flags: --emulate-heaps typed
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap) buffer Counter { uint count; } counters[];
layout(binding = 2) uniform Free { uint index; };
layout(binding = 7) uniform Taken { uint step_size; };
layout(set = 1, binding = 7) uniform Elsewhere { uint scale; };

void main() { counters[index].count += step_size * scale; }
