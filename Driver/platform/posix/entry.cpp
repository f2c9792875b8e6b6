#include "Driver/platform/entry.h"

int main(int argc, char** argv) { return glslang_ext::Main({argv + (argc > 0), argv + argc}); }
