#version 460
// Recursion through a second function.

void pong();
void ping() { pong(); }
void pong() { ping(); }

void main() { ping(); }
