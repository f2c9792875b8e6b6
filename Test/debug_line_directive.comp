#version 460
// `#line` changes the file and the line that the module gives.
// flags: -g
#extension GL_GOOGLE_cpp_style_line_directive : require

shared int line;

void main() {
#line 40 "generated.glsl"
  line = __LINE__;
}
