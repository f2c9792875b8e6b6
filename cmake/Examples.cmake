# The target `examples` compiles every shader in examples/ with the executable just built.

file(GLOB example_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/examples/*")
set(example_shaders ${example_files})
list(FILTER example_shaders INCLUDE REGEX
     "\\.(vert|tesc|tese|geom|frag|comp|task|mesh|rgen|rint|rahit|rchit|rmiss|rcall)$")

set(validation "")
if(TARGET glslang-ext-spirv-tools)
  set(validation --spirv-val)
endif()

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/examples")
set(example_modules "")
foreach(shader IN LISTS example_shaders)
  cmake_path(GET shader FILENAME name)
  set(module "${PROJECT_BINARY_DIR}/examples/${name}.spv")
  add_custom_command(
    OUTPUT "${module}"
    COMMAND glslang-ext -V --quiet --target-env vulkan1.3 ${validation} "${shader}" -o "${module}"
    DEPENDS glslang-ext ${example_files}
    COMMENT "Compiling examples/${name} to ${module}"
    VERBATIM)
  list(APPEND example_modules "${module}")
endforeach()
add_custom_target(examples DEPENDS ${example_modules})
add_dependencies(examples glslang-ext)
