# The README and docs/ against the code that they describe.
function(swivel_manual_test name)
  add_test(NAME manual.${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh" ${ARGN}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endfunction()

swivel_manual_test(links_resolve)
swivel_manual_test(names_exist)
swivel_manual_test(code_is_excerpted)

if(NOT TARGET swivel_cli)
  return()
endif()

set(compiler "${CMAKE_C_COMPILER} ${CMAKE_C_FLAGS}")
if(SWIVEL_SANITIZE)
  string(APPEND compiler " -fsanitize=${SWIVEL_SANITIZE}")
endif()
swivel_manual_test(transcripts_replay
  $<TARGET_FILE_DIR:swivel_cli> $<TARGET_FILE_DIR:swivel> "${compiler}")
swivel_add_test(manual importer_model other_formats)
