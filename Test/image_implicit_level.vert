#version 460
// Outside the fragment stage, `texture` samples level 0.

layout(binding = 0) uniform samplerCubeArray skies;
layout(location = 0) out vec4 result;

void main() { result = texture(skies, vec4(1)); }
