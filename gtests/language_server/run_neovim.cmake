# Runs neovim_test.lua on PROGRAM. Neovim keeps its logs in STATE_DIR.
find_program(nvim nvim)
if(nvim)
  set(ENV{XDG_STATE_HOME} "${STATE_DIR}")
  execute_process(COMMAND "${nvim}" --headless --clean -l "${CMAKE_CURRENT_LIST_DIR}/neovim_test.lua"
                          "${PROGRAM}" "${SOURCE_DIR}/docs/editors.md" COMMAND_ERROR_IS_FATAL ANY)
elseif(DEFINED ENV{CI})
  message(FATAL_ERROR "CI must run this test, but nvim is not on the PATH")
else()
  message(STATUS "Skipped: no nvim on the PATH")
endif()
