# Swivel as its users get it: installed, packed, and as part of their own CMake project.
if(SWIVEL_SANITIZE OR CMAKE_CROSSCOMPILING OR NOT TARGET swivel_cli OR NOT SWIVEL_INSTALL)
  return()
endif()

set(installed "${CMAKE_CURRENT_SOURCE_DIR}/installed_copy_works.sh" "${PROJECT_SOURCE_DIR}")
add_test(NAME package.installed COMMAND ${installed} "${PROJECT_BINARY_DIR}")
if(NOT BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  add_test(NAME package.installed_shared
    COMMAND ${installed} "${PROJECT_BINARY_DIR}/tests/api/shared")
  set_tests_properties(package.installed_shared PROPERTIES FIXTURES_REQUIRED shared_libraries)
endif()

add_test(NAME package.subdirectory COMMAND "${CMAKE_COMMAND}" -G "${CMAKE_GENERATOR}"
  -S "${CMAKE_CURRENT_SOURCE_DIR}/parent" -B "${CMAKE_CURRENT_BINARY_DIR}/parent"
  "-DSWIVEL_SOURCE=${PROJECT_SOURCE_DIR}")
