#version 460
// `demote` goes on and `terminateInvocation` stops; for Vulkan 1.1 each needs an extension.
// flags: --target-env vulkan1.1
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_terminate_invocation : require

void main() {
  demote;
  if (helperInvocationEXT()) terminateInvocation;
}
