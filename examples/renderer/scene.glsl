// What scene.vert and scene.frag share: the whole scene, as one block in each heap.
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_buffer_reference : require

layout(push_constant) uniform Push { uint scene; } push;

layout(buffer_reference) readonly buffer Balls { vec4 at[]; };  // The centre, then the half size.
layout(buffer_type) uniform Finish { vec2 tiling; float gloss, sharpness; };
layout(buffer_type) uniform Light { vec3 direction; float ambient; };

struct Material {
  texture2D albedo;
  Finish finish;
};

layout(heap_offset = push.scene) resourceheap Scene {
  Balls balls;  // Plain data: an address.
  Light light;
  Material materials[];
} scene;

samplerheap Filters { sampler tiled; } filters;
