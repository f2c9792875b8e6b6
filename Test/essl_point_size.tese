#version 310 es
// The OES form of tessellation shaders, with a point size.
#extension GL_OES_tessellation_shader : require
#extension GL_OES_tessellation_point_size : require
#extension GL_EXT_tessellation_point_size : require

layout(isolines, point_mode) in;

void main() { gl_PointSize = gl_TessCoord.x; }
