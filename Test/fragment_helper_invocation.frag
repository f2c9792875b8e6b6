#version 460
// In SPIR-V 1.6 `gl_HelperInvocation` is volatile, since `demote` changes it.
#extension GL_EXT_demote_to_helper_invocation : require

layout(location = 0) out float is_helper;

void main() {
  demote;
  is_helper = float(gl_HelperInvocation);
}
