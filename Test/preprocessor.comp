#version 460
// Pasting, conditions, `#line` and `-D`, in the declarations of heap arrays.
// flags: -DSLOT=3 -e copy
#extension GL_EXT_descriptor_heap : require

#define HEAP_IMAGES(access) layout(descriptor_heap, r32f) access##only uniform image2D access##s[]
HEAP_IMAGES(read);
HEAP_IMAGES(write);

#if defined(GL_EXT_descriptor_heap) && VULKAN >= 100 && \
    SLOT % 2 == 1
#line 700
const ivec2 kTexel = ivec2(__LINE__, __VERSION__);
#else
#error this branch is not taken
#endif

void main() { imageStore(writes[SLOT], kTexel, imageLoad(reads[SLOT + 1], kTexel)); }
