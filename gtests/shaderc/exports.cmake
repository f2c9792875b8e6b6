# OURS exports the 45 functions that GOOGLES does and nothing else, and needs only the C library.
cmake_minimum_required(VERSION 3.25)

function(exports_of out library)
  execute_process(COMMAND "${NM}" --dynamic --defined-only "${library}" OUTPUT_VARIABLE table
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[^ \n]+\n" names "${table}")
  set(${out} "${names}" PARENT_SCOPE)
endfunction()

exports_of(ours "${OURS}")
exports_of(googles "${GOOGLES}")
list(FILTER googles INCLUDE REGEX "^shaderc_")
list(LENGTH ours count)
if(NOT count EQUAL 45 OR NOT ours STREQUAL googles)
  message(FATAL_ERROR "We export\n${ours}\nand Google's library exports\n${googles}")
endif()

file(GET_RUNTIME_DEPENDENCIES LIBRARIES "${OURS}" RESOLVED_DEPENDENCIES_VAR needed
     PRE_EXCLUDE_REGEXES "^(ld-|lib(c|m|dl|pthread)\\.)")
if(needed)
  message(FATAL_ERROR "The library needs ${needed}")
endif()
