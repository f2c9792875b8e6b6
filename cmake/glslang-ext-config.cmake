include("${CMAKE_CURRENT_LIST_DIR}/glslang-ext-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AddShaders.cmake")
