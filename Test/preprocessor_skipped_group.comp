#version 460
// Nothing in a skipped group is lexed strictly, and `##else` there is read as `#else`.

shared int chosen;

void main() {
#if 0
  chosen = 0x + 'a';
##else
  chosen = 2;
#endif
}
