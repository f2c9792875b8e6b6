// Holds nothing but a macro.

#define TWICE(x) ((x) * 2)
