#version 460
#extension GL_EXT_multiview : require
#extension GL_EXT_device_group : require
#extension GL_ARB_shader_viewport_layer_array : require
#extension GL_EXT_fragment_shading_rate : require
layout(location = 0) in vec4 position;
layout(location = 1) in int ids[2];
layout(xfb_buffer = 0, xfb_stride = 48) out;
layout(location = 0, xfb_offset = 0) out vec4 captured;
layout(location = 1, xfb_offset = 16) flat out dvec2 wide;
layout(location = 2, xfb_buffer = 1) out Extra {
  layout(xfb_offset = 0) float age;
  layout(xfb_offset = 4) flat uvec2 cell;
};
layout(location = 6, component = 1) smooth out vec3 tail;
layout(row_major, std140) uniform;
layout(binding = 0) uniform Views { mat4 eye[2]; layout(column_major) mat2x3 skew; } views[2];
invariant gl_Position;
void main() {
  gl_Position = views[gl_DeviceIndex].eye[gl_ViewIndex] * position;
  captured = position;
  wide = dvec2(gl_BaseVertex, gl_BaseInstance);
  age = float(gl_DrawID);
  cell = uvec2(ids[0], ids[1]);
  tail = views[0].skew * position.xy;
  gl_Layer = ids[0];
  gl_ViewportIndex = 1;
  gl_CullDistance[1] = 0.5;
  gl_PrimitiveShadingRateEXT = gl_ShadingRateFlag2VerticalPixelsEXT;
}
