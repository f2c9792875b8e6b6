#version 460
// The domain, spacing, winding and point mode are execution modes.

layout(quads, fractional_odd_spacing, cw, point_mode) in;
layout(location = 0) patch in float height;

void main() { gl_Position = vec4(gl_TessCoord.xy, height, gl_TessLevelInner[1]); }
