#version 460
// Swizzles, members and constant indices that name nothing.

struct Light { float power; };

void main() {
  vec2 v = vec2(0);
  v.z = 1.0;
  v = v.xg;
  v.xx = v;
  v[2] = Light(1.0).powr;
}
