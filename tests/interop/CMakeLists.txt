# What `convert` and `edit` write, in the Khronos validator and in three.js, and docs/names.md against
# Babylon.js. `./dev engines` installs their npm packages in this folder's build directory;
# without them, or node, the tests are skipped.
if(SWIVEL_SANITIZE OR NOT TARGET swivel_cli)
  return()
endif()

# Node looks for packages beside the script that imports them.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*.js" "package.json")
foreach(script IN LISTS scripts)
  configure_file(${script} ${script} COPYONLY)
endforeach()

add_executable(interop_names EXCLUDE_FROM_ALL names.c)
target_link_libraries(interop_names PRIVATE test_support test_options)

foreach(job convert edit joints names)
  add_test(NAME interop.${job} COMMAND sh -c
    "command -v node && test -d node_modules -a -x $<TARGET_FILE:interop_names> || exit ${SWIVEL_TEST_SKIP_CODE}; node test_${job}.js")
  set_tests_properties(interop.${job} PROPERTIES LABELS engines
    ENVIRONMENT "SWIVEL_CLI=$<TARGET_FILE:swivel_cli>;SWIVEL_NAMES=$<TARGET_FILE:interop_names>;SWIVEL_SOURCE_DIR=${PROJECT_SOURCE_DIR}"
    SKIP_RETURN_CODE ${SWIVEL_TEST_SKIP_CODE})
endforeach()
