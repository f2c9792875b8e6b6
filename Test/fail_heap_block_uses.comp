#version 460
// A heap block is read-only, and what holds a descriptor cannot be copied.
#extension GL_EXT_structured_descriptor_heap : require

struct Material { texture2D albedo; float gloss; };
resourceheap Scene { Material material; int count; } scene;

void main() {
  scene.count = 1;
  Material copy = scene.material;
}
