#version 460
// The view and the device, each with its capability.
#extension GL_EXT_multiview : require
#extension GL_EXT_device_group : require

layout(location = 0) out ivec2 where;

void main() { where = ivec2(gl_ViewIndex, gl_DeviceIndex); }
