# tests/manual runs the examples as the README and the guides show them, and checks what they print.

# swivel_add_example(NAME LIBRARY...) builds NAME.c.
function(swivel_add_example name)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

swivel_add_example(door swivel)
swivel_add_example(game_frame swivel)
target_sources(game_frame PRIVATE game_assets.c)
swivel_add_example(own_parser swivel)

add_library(other_formats STATIC other_formats.c)
target_include_directories(other_formats PUBLIC .)
target_link_libraries(other_formats PUBLIC swivel)

find_package(Threads REQUIRED)
add_executable(threads_example threads.c)
target_link_libraries(threads_example PRIVATE swivel Threads::Threads)
add_test(NAME threads_example COMMAND threads_example)

if(TARGET swivel_io)
  swivel_add_example(build_scene swivel_io)
  swivel_add_example(play_file swivel_io)
  swivel_add_example(print_positions swivel_io)
  swivel_add_example(publish swivel_io)

  add_library(importer_model STATIC
    importer/import.c importer/import_mesh.c importer/memory.c importer/play.c)
  target_include_directories(importer_model PUBLIC importer)
  target_link_libraries(importer_model PUBLIC swivel_io)
  add_executable(importer importer/main.c)
  target_link_libraries(importer PRIVATE importer_model)
endif()
