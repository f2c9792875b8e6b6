#version 460
// Interpolation qualifiers and locations on the members of an output block.

layout(location = 1) out Surface {
  flat int material;
  noperspective centroid vec2 screen;
  layout(location = 5) invariant float fog;
} surface;

void main() { surface.material = gl_InstanceIndex; }
