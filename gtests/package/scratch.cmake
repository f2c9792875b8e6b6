# Makes a temporary folder, `work`, in which `run` runs commands.

string(RANDOM LENGTH 12 random)
set(work "$ENV{TMPDIR}" "$ENV{TEMP}" /tmp)
list(FILTER work INCLUDE REGEX ".")
list(GET work 0 work)
cmake_path(SET work NORMALIZE "${work}/glslang-ext-test-${random}")
file(MAKE_DIRECTORY "${work}")

# Sets `output` in the caller.
function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${work}" RESULT_VARIABLE status
                  OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "In ${work}, `${ARGN}` ended with ${status}:\n${output}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()
