# The ordinary suite replays the seeds and regressions. cmake/fuzz.cmake builds the fuzzers.
if(NOT TARGET swivel_io)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(test_fuzz ${sources} ${PROJECT_SOURCE_DIR}/src/support/text/utf8.c)
target_include_directories(test_fuzz SYSTEM PRIVATE ${SWIVEL_DEFLATE_INCLUDE_DIR})
target_link_libraries(test_fuzz PRIVATE
    test_support test_options swivel_io ${SWIVEL_DEFLATE_LIBRARY})
swivel_register_test(fuzz)

# Built with the suite, so that they keep compiling and ./dev lint sees them.
file(GLOB sources CONFIGURE_DEPENDS targets/*.c)
add_library(fuzz_targets OBJECT ${sources})
target_include_directories(fuzz_targets SYSTEM PRIVATE ${SWIVEL_DEFLATE_INCLUDE_DIR})
target_link_libraries(fuzz_targets PRIVATE test_options)
