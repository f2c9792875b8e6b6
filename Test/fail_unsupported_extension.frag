#version 460
#extension GL_NV_shading_rate_image : require

void main() {}
