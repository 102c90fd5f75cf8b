# The threads example for ThreadSanitizer, with only the parts of libswivel that it calls.

enable_testing()
find_package(Threads REQUIRED)

add_executable(races examples/threads.c)
swivel_core_sources(races "src/simd/targets.c;src/math/trs/trs.real.c;src/math/trs/trs.batch.c" 32)
# The functions that the example leaves unused call into files that are not built here.
target_link_options(races PRIVATE -Wl,--gc-sections)
target_link_libraries(races PRIVATE Threads::Threads m)
foreach(simd IN LISTS swivel_targets)
  add_test(NAME races.${simd} COMMAND races)
  set_tests_properties(races.${simd} PROPERTIES ENVIRONMENT SWIVEL_SIMD=${simd})
endforeach()

# A clean run means something only if the sanitizer reports a race that is there.
add_executable(known_race cmake/known_race.c)
target_link_libraries(known_race PRIVATE Threads::Threads)
add_dependencies(races known_race)
add_test(NAME races.are_detected COMMAND known_race)
set_tests_properties(races.are_detected PROPERTIES
  PASS_REGULAR_EXPRESSION "ThreadSanitizer: data race")
