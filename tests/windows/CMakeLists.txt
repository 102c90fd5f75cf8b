# The command under Wine. Its main tests are the host's own program, which ./dev windows builds.
set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME windows.paths_and_streams COMMAND ${here}/paths_and_streams.sh $<TARGET_FILE:swivel_cli>)
if(BUILD_SHARED_LIBS)
  add_test(NAME windows.dlls COMMAND ${here}/dlls_are_sound.sh ${PROJECT_BINARY_DIR})
endif()
if(SWIVEL_HOST_TEST_CLI)
  add_test(NAME windows.cli COMMAND env SWIVEL_CONFORMANCE=none SWIVEL_WINDOWS_CLI=${here}/swivel.sh
    SWIVEL_EXE=$<TARGET_FILE:swivel_cli> ${SWIVEL_HOST_TEST_CLI})
  set_tests_properties(windows.cli PROPERTIES COST 1000)
endif()
