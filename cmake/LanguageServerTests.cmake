# The language server under a real client. Neovim is looked for when the test runs, so that it may be
# installed after the build is configured.
add_test(NAME neovim_test COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:glslang-ext>"
         "-DSOURCE_DIR=${PROJECT_SOURCE_DIR}" "-DSTATE_DIR=${PROJECT_BINARY_DIR}/gtests/neovim"
         -P "${PROJECT_SOURCE_DIR}/gtests/language_server/run_neovim.cmake")
set_tests_properties(neovim_test PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped: no nvim")
