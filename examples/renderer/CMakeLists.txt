# Built with the project's tests, or on its own against an installed glslang-ext.
cmake_minimum_required(VERSION 3.25)
project(heap-renderer LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(glslang-ext REQUIRED)
endif()
if(NOT TARGET Vulkan::Loader)
  find_package(VulkanHeaders 1.4.341 CONFIG REQUIRED)
  find_package(VulkanLoader CONFIG REQUIRED)
endif()

add_executable(heap-renderer main.cpp scene.cpp real_heaps.cpp emulated_heaps.cpp gpu.cpp)
glslang_ext_add_shaders(heap-renderer-shaders MANIFEST shaders.json BUILD_FLAGS --quiet
                        PROJECT_HEADER shaders/shaders.h PACK shaders/shaders.pack
                        EMBED_IN heap-renderer)
target_compile_features(heap-renderer PRIVATE cxx_std_20)
target_link_libraries(heap-renderer PRIVATE Vulkan::Headers Vulkan::Loader)
