#version 460
// The format is an OpString, with its escapes replaced.
// flags: --target-env vulkan1.1
#extension GL_EXT_debug_printf : require

void main() { debugPrintfEXT("group\t%v3u \"%f\"", gl_WorkGroupID, 0.5); }
