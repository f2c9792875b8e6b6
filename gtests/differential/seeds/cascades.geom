#version 450
// For Vulkan 1.1.
layout(triangles, invocations = 4) in;
layout(points, max_vertices = 6) out;
layout(location = 0) in vec2 uvs[];
layout(location = 1) in Corner { vec3 normal; flat uint id; } corners[3];
layout(location = 0) out vec2 uv;
layout(location = 1, stream = 1) out Side { vec3 normal; } side;
layout(location = 2, component = 1) flat out uint id;
layout(binding = 0) uniform Lights { mat4 matrices[4]; };
void main() {
  for (int i = 0; i < gl_in.length(); i++) {
    gl_Position = matrices[gl_InvocationID] * gl_in[i].gl_Position;
    gl_PointSize = gl_in[i].gl_PointSize;
    gl_Layer = gl_InvocationID;
    gl_PrimitiveID = gl_PrimitiveIDIn;
    uv = uvs[2];
    id = corners[i].id;
    EmitVertex();
  }
  EndPrimitive();
  side.normal = corners[0].normal;
  EmitStreamVertex(1);
  EndStreamPrimitive(1);
}
