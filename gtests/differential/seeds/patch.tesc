#version 450
layout(vertices = 3) out;
layout(location = 0) in vec3 normals[];
layout(location = 1) in Corner { vec2 uv; flat int id; } corners[];
layout(location = 0) out vec3 smoothed[];
layout(location = 1) out Point { vec2 uv; } points[3];
layout(location = 3) patch out vec4 bounds[2];
layout(location = 5) patch out Whole { float area; } whole;
in gl_PerVertex { vec4 gl_Position; } gl_in[gl_MaxPatchVertices];
layout(binding = 0) uniform Detail { float level; } detail;
float Edge(int a, int b) { return distance(gl_in[a].gl_Position, gl_in[b].gl_Position); }
void main() {
  gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
  smoothed[gl_InvocationID] = normals[gl_InvocationID];
  points[gl_InvocationID].uv = corners[gl_InvocationID].uv * float(corners[0].id);
  barrier();
  if (gl_InvocationID == 0) {
    gl_TessLevelOuter[0] = Edge(1, 2) * detail.level;
    gl_TessLevelInner[1] = float(gl_PatchVerticesIn + gl_PrimitiveID);
    bounds[1] = gl_out[2].gl_Position;
    whole.area = float(gl_out.length() + normals.length());
  }
}
