# The README's C example is built from the README itself, and must print what its comment says.
set(readme_path "${PROJECT_SOURCE_DIR}/README.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${readme_path}")
file(READ "${readme_path}" readme)
if(NOT readme MATCHES "```c\n([^`]*/\\* prints ([^*]*) \\*/[^`]*)```")
  message(FATAL_ERROR "README.md has no C example with a /* prints ... */ comment")
endif()
set(example "${CMAKE_MATCH_1}")
set(printed "${CMAKE_MATCH_2}")
file(CONFIGURE OUTPUT readme_example.c CONTENT "@example@" @ONLY)

add_executable(readme_example "${CMAKE_CURRENT_BINARY_DIR}/readme_example.c")
target_link_libraries(readme_example PRIVATE swivel)
add_test(NAME readme_example COMMAND readme_example)
set_tests_properties(readme_example PROPERTIES PASS_REGULAR_EXPRESSION "^${printed}\n$")

find_package(Threads REQUIRED)
add_executable(threads_example threads.c)
target_link_libraries(threads_example PRIVATE swivel Threads::Threads)
add_test(NAME threads_example COMMAND threads_example)

if(TARGET swivel_io)
  add_executable(print_positions print_positions.c)
  target_link_libraries(print_positions PRIVATE swivel_io)
  add_test(NAME print_positions COMMAND print_positions "${CMAKE_CURRENT_SOURCE_DIR}/rig.fbx")
  set_tests_properties(print_positions PROPERTIES PASS_REGULAR_EXPRESSION "Door: 0\\.6 0 -0\\.4\n")

  add_executable(import_mesh import_mesh.c)
  target_link_libraries(import_mesh PRIVATE swivel_io)
  add_test(NAME import_mesh COMMAND import_mesh "${CMAKE_CURRENT_SOURCE_DIR}/arm.fbx" 1)
  set_tests_properties(import_mesh PROPERTIES PASS_REGULAR_EXPRESSION
    "^Sleeve: 6 vertices, 12 indices\n.*position 0\\.09 0\\.1 0, normal 0 0 1, uv 1 0\n")
endif()
