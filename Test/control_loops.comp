#version 460
// `continue` in a `for` runs its step, and a `do` tests in its continue block.

shared bool busy;

void main() {
  for (int i = 0; i < 4; ++i) {
    if (busy) continue;
    break;
  }
  do busy = !busy; while (busy);
}
