# The threads example for ThreadSanitizer, with only the parts of libswivel that it calls.

enable_testing()
find_package(Threads REQUIRED)

function(swivel_races_options target)
  swivel_core_options(${target})
  target_compile_definitions(${target} PRIVATE SWV_REAL_BITS=32)
  target_compile_options(${target} PRIVATE -ffunction-sections ${ARGN})
endfunction()

add_executable(races examples/threads.c src/simd/dispatch.c src/math/trs/trs.real.c)
swivel_races_options(races)
# The functions that the example leaves unused call into files that are not built here.
target_link_options(races PRIVATE -Wl,--gc-sections)
target_link_libraries(races PRIVATE Threads::Threads m)

function(swivel_races_target simd)
  add_library(races_${simd} OBJECT src/math/trs/trs.batch.c)
  swivel_races_options(races_${simd} ${ARGN})
  target_link_libraries(races PRIVATE races_${simd})
  add_test(NAME races.${simd} COMMAND races)
  set_tests_properties(races.${simd} PROPERTIES ENVIRONMENT SWIVEL_SIMD=${simd})
endfunction()

swivel_races_target(baseline -DSWV_LANE_BITS=128)
if(SWIVEL_X86_64)
  swivel_races_target(avx2 -DSWV_LANE_BITS=256 -mavx2 -mfma)
endif()

# A clean run means something only if the sanitizer reports a race that is there.
add_executable(known_race cmake/known_race.c)
target_link_libraries(known_race PRIVATE Threads::Threads)
add_dependencies(races known_race)
add_test(NAME races.are_detected COMMAND known_race)
set_tests_properties(races.are_detected PROPERTIES
  PASS_REGULAR_EXPRESSION "ThreadSanitizer: data race")
