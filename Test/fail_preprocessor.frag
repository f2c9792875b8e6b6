#version 460
// Errors of the preprocessor, with notes that lead into an included file.
// flags: -DQUALITY=3
#include "fail_preprocessor.h"

#if QUALITY > 2
#error QUALITY must be 0, 1 or 2
#endif

#define MIX(a, b) ((a) + (b))

void main() {
	float π = MIX(1.0, 2.0, 3.0);
}
