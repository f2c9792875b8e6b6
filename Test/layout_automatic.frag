#version 460
// Automatic bindings and locations skip those that are stated, and a shift adds to a kind.
// flags: --amb --aml --shift-ubo-binding 10

layout(binding = 0) uniform sampler2D stated;
uniform sampler2D automatic;
uniform Tint { vec4 tint; };
in vec2 second;
layout(location = 0) in vec2 first;
out vec4 color;

void main() { color = texture(stated, first) * texture(automatic, second) * tint; }
