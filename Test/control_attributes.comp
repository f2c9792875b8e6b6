#version 460
// Attributes become the controls of the merge instructions.
#extension GL_EXT_control_flow_attributes : require

shared bool busy;

void main() {
  [[dont_unroll, dependency_length(4)]] while (busy) {
    [[flatten]] if (busy) busy = false;
  }
}
