# Bad input and scarce memory. watch.c stands between the library's objects, to fail what they ask
# of each other, so they are linked in even where the library is shared.
if(NOT TARGET swivel_io OR NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    return()
endif()

swivel_add_test(limits swivel ${io_library_paths})
add_dependencies(test_limits swivel_cli)
target_include_directories(test_limits SYSTEM PRIVATE ${SWIVEL_DEFLATE_INCLUDE_DIR})
target_sources(test_limits PRIVATE $<TARGET_OBJECTS:swivel_io>
    ../cli/folder.c ../cli/run.c ../fuzz/binary_form.c ../fuzz/bytes.c ../io/fixture.c)
target_link_options(test_limits PRIVATE
    LINKER:--wrap=swvi_arena_allocate LINKER:--wrap=swvi_arena_zeroed
    LINKER:--wrap=swvi_arena_copy_text LINKER:--wrap=swvi_arena_copy)

add_test(NAME limits.allocating_objects COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/allocating_objects.sh"
    $<TARGET_OBJECTS:swivel_io> COMMAND_EXPAND_LISTS)
