#pragma once

#include <vector>

namespace glslang_ext::test {

// An intended difference from glslang 16.6.
struct QualifierException {
  const char* reason;
  // For fnmatch with FNM_EXTMATCH, against "SHADER: SIDE: TRAIT". Each must match at least once.
  std::vector<const char*> patterns;
};

inline const QualifierException kQualifierExceptions[] = {
    // What glslang loses, and we keep.
    {"glslang loses NonUniform on the way to a buffer's atomic or length, an attachment, a fetch "
     "through a constructed sampler and the sampled image itself; Vulkan wants it on each",
     {"nonuniformEXT / *: ours: @(OpAtomicIAdd|length) of Data* is NonUniform",
      "nonuniformEXT / *@(attachment|texture|sampler|samplerless|fetch|texels) / *: ours: OpImage* "
      "is NonUniform",
      "textures.frag: ours: OpImageSampleImplicitLod of layers is NonUniform"}},
    {"glslang ends nonuniformEXT at these operators and parameters; more of it is never wrong",
     {"nonuniformEXT / * / @(\\?:|assignment|comma|constructor|conversion|*parameter*) / *: ours: "
      "* "
      "is NonUniform",
      "nonuniformEXT / * / @(assignment|comma) / *: ours: capability ShaderNonUniform"}},
    {"Vulkan asks for these capabilities wherever such an array is indexed",
     {"@(nonuniformEXT|mediump) / *: ours: capability *Array@(NonUniform|Dynamic)Indexing"}},
    {"where glslang ends nonuniformEXT early, it declares the lesser capability",
     {"nonuniformEXT / *: glslang: capability *ArrayDynamicIndexing"}},
    {"glslang loses a reference's qualifiers on these paths, and Volatile on every atomic",
     {("* / reference / @(block|block member|initializer list|return|struct|\\?:|comma|assignment) "
       "/ *: ours: @(load|store) of * is @(Coherent in *|NonPrivate|Volatile)"),
      "* / buffer / referent / *: ours: @(load|store) of B.n is @(Coherent in *|NonPrivate)",
      "devicecoherent / *: ours: capability VulkanMemoryModelDeviceScope",
      "volatile / reference / *: ours: * is Volatile",
      "references.comp: ours: * is @(Coherent in Workgroup|NonPrivate)"}},
    {"without the Vulkan memory model glslang drops a scoped coherence; Coherent is the nearest",
     {"@(device|queuefamily|workgroup|subgroup)coherent / * / GLSL model: ours: * is "
      "@(Coherent in QueueFamily|NonPrivate)"}},
    {"`precise` forbids splitting an fma, and holds for what a constructor puts in such a member",
     {"@(precise / functions / *|terrain.tese): ours: OpExtInst 50 *is NoContraction",
      "precise / * / struct constructor / *: ours: * is NoContraction"}},
    {"a constructor has the precision of its operands (ESSL 3.20, section 4.7.3)",
     {"@(lowp|mediump) / * / constructor / *: ours: * is RelaxedPrecision"}},
    {"glslang aligns the load of a reference to 8 at most; the block promises more",
     {"references.comp: *: load of Node.next is Aligned to *"}},

    // The same meaning in another form.
    {"glslang takes the Vulkan memory model for any qualified reference, and with it another scope "
     "for atomics; we take it only where no decoration will do, as not every device has it",
     {"* / reference / * / GLSL model: *: capability VulkanMemoryModel",
      "* / reference / * / GLSL model: *: OpAtomicIAdd of Node.count is of scope [15]",
      "@(workgroup|subgroup)coherent / reference / * / GLSL model: glslang: * is Coherent in *",
      "@(coherent|volatile) / reference / * / GLSL model: ours: * is @(Coherent in *|NonPrivate)",
      "devicecoherent / reference / * / GLSL model: ours: * is Coherent in Device"}},
    {"glslang declares these for a qualifier that reaches no access",
     {"nonuniformEXT / * / @(argument|built-in|copy|returned variable) / *: glslang: capability "
      "ShaderNonUniform",
      "devicecoherent / * / @(constructor|copy|returned variable|unused load) / *: glslang: "
      "capability VulkanMemoryModelDeviceScope"}},
    {"Vulkan takes a texel's signedness from the image's type, without SignExtend or ZeroExtend",
     {"*: glslang: OpImage@(Read|Write|Fetch) of * is extended"}},
    {"glslang adds AtomicCounterMemory (1024), which Vulkan ignores",
     {"*.comp: ours: Op*Barrier * 2376", "*.comp: glslang: Op*Barrier * 3400"}},
    {"an array of images is passed as indices, which leaves no parameter for a hint to be on",
     {"* / added / array parameter / *: glslang: * is @(Restrict|NonWritable|NonReadable)"}},
    {"our built-in variables have high precision, which is never wrong",
     {"*: glslang: load of gl_* is RelaxedPrecision"}},
    {"Vulkan asks only for Volatile on this built-in",
     {"sphere.rint: glslang: load of gl_RayTmaxEXT is @(Coherent in QueueFamily|NonPrivate)"}},

    // Shaders that only one compiler takes.
    {"glslang makes an invalid module",
     {"nonuniformEXT / * / cast?( argument) / *: glslang: is invalid: *",
      "@(readonly|writeonly) / reference / *: glslang: is invalid: *Target of Non* decoration *",
      "nonprivate / texture / element / GLSL model: glslang: is invalid: *"}},
    {"GL_EXT_nonuniform_qualifier makes the cast of a resource that resource",
     {"nonuniformEXT / @(storage buffer|image atomic) / cast / *: glslang: refuses: *"}},
    {"a memory qualifier on shared memory changes nothing, so it only warns",
     {"* / buffer / shared / *: glslang: refuses: *"}},
    {"`writeonly` on a variable is about what it refers to, and in a block about the address",
     {"writeonly / reference / @(\\?:|constructor|copy) / *: glslang: refuses: *",
      "writeonly / reference / block?( member) / *: ours: refuses: *read-of-writeonly*"}},
    {"GL_KHR_memory_scope_semantics forbids a call to drop `nonprivate`",
     {"nonprivate / reference / *argument / *: ours: refuses: *memory-qualifier-dropped*"}},
};

}  // namespace glslang_ext::test
