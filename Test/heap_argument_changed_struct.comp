#version 460
// A callee that changes a plain member of a heap struct changes its own copy.
#extension GL_EXT_structured_descriptor_heap : require

struct Brush { layout(r32i) iimage1D canvas; int ink; };
resourceheap Brushes { Brush all[]; } brushes;

void paint(Brush brush) {
  brush.ink += 1;
  imageStore(brush.canvas, 0, ivec4(brush.ink));
}
void main() { paint(brushes.all[2]); }
