#version 460
// Diagnostics as JSON, with a note.
// flags: --diagnostics-format json

int count;
float count;

void main() {}
