#version 460
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_terminate_invocation : require
#extension GL_EXT_fragment_shader_barycentric : require
#extension GL_ARB_fragment_shader_interlock : require
#extension GL_ARB_shader_stencil_export : require
#extension GL_EXT_mesh_shader : require
layout(early_fragment_tests) in;
layout(sample_interlock_ordered) in;
layout(depth_greater) out float gl_FragDepth;
layout(location = 0) sample in vec2 uv;
layout(location = 1) noperspective centroid in float edge[2];
layout(location = 3) flat in uint id;
layout(location = 4) pervertexEXT in vec3 corners[];
layout(location = 5) perprimitiveEXT in vec4 face;
layout(location = 6) in Surface { vec3 normal; flat dvec2 place; } surface;
layout(location = 0, index = 0) out vec4 color;
layout(location = 0, index = 1) out vec4 blend;
layout(location = 1, component = 2) out uvec2 picked;
layout(binding = 0, r32ui) coherent uniform uimage2D heads;
void main() {
  color = vec4(interpolateAtCentroid(uv), interpolateAtSample(edge[1], gl_SampleID), 1.0);
  color.xyz += interpolateAtOffset(surface.normal, gl_SamplePosition);
  blend = face * fwidthCoarse(gl_FragCoord) + vec4(corners[2] * gl_BaryCoordEXT, gl_PointCoord.x);
  picked = uvec2(id, gl_PrimitiveID + gl_Layer);
  if (!gl_FrontFacing) demote;
  if (helperInvocationEXT()) terminateInvocation;
  if (surface.place.x < 0.0) discard;
  beginInvocationInterlockARB();
  imageStore(heads, ivec2(gl_FragCoord.xy), uvec4(id));
  endInvocationInterlockARB();
  gl_SampleMask[0] = gl_SampleMaskIn[0] & 5;
  gl_FragStencilRefARB = 1;
}
