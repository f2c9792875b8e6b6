#version 460
// An instanced geometry shader sends a primitive to a layer and a viewport.

layout(lines_adjacency, invocations = 6) in;
layout(line_strip, max_vertices = 2) out;

void main() {
  gl_Layer = gl_InvocationID;
  gl_ViewportIndex = gl_in.length();
  gl_PrimitiveID = gl_PrimitiveIDIn;
  EmitVertex();
  EndPrimitive();
}
