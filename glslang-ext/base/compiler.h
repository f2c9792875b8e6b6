#pragma once

// All that C++ compilers spell differently.

#ifdef _MSC_VER
#define GLSLANG_EXT_NOINLINE __declspec(noinline)
#define GLSLANG_EXT_COLD
#define GLSLANG_EXT_FLATTEN
#else
#define GLSLANG_EXT_NOINLINE [[gnu::noinline]]
#define GLSLANG_EXT_COLD [[gnu::cold]]
// Inlines every call in the function.
#define GLSLANG_EXT_FLATTEN [[gnu::flatten]]
#endif

// From a shared library.
#ifdef _WIN32
#define GLSLANG_EXT_EXPORT __declspec(dllexport)
#else
#define GLSLANG_EXT_EXPORT __attribute__((visibility("default")))
#endif
