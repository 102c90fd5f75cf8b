# The libFuzzer targets of ./dev fuzz, on an instrumented copy of the libraries. To keep the build
# short, the copy has only what libswivel_io calls: double precision, on the baseline target.

if(NOT CMAKE_C_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "SWIVEL_FUZZ needs Clang, for libFuzzer")
endif()

set(sanitizers address,undefined,float-cast-overflow)
add_library(fuzz_options INTERFACE)
target_compile_options(fuzz_options INTERFACE
  -fsanitize=${sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer)
target_link_options(fuzz_options INTERFACE -fsanitize=fuzzer,${sanitizers})

add_library(fuzz_library STATIC)

# Adds one build of `sources` to the copy, with any further compiler flags.
function(swivel_fuzz_part name sources)
  add_library(fuzz_${name} OBJECT ${sources})
  swivel_source_options(fuzz_${name})
  target_include_directories(fuzz_${name} SYSTEM PRIVATE ${SWIVEL_SIMDE_INCLUDE_DIR}
    ${SWIVEL_CGLM_INCLUDE_DIR} ${SWIVEL_DEFLATE_INCLUDE_DIR} ${SWIVEL_JANSSON_INCLUDE_DIR})
  target_compile_options(fuzz_${name} PRIVATE ${ARGN})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_options)
  target_sources(fuzz_library PRIVATE $<TARGET_OBJECTS:fuzz_${name}>)
endfunction()

# Tracing comparisons would take most of the time, and the dictionaries know the words already.
set(edges -fsanitize-coverage=inline-8bit-counters,pc-table)
swivel_fuzz_part(io "${io_sources}" ${edges} -D_POSIX_C_SOURCE=200809L -DSWV_ARENA_UNSHARED)
swivel_fuzz_part(core "${plain_sources};${real_sources}" ${edges} -DSWV_REAL_BITS=64)
swivel_fuzz_part(batch "${batch_sources}" -DSWV_REAL_BITS=64 -DSWV_LANE_BITS=128)
swivel_fuzz_part(float src/transform/sampler.real.c -DSWV_REAL_BITS=32)
target_include_directories(fuzz_library INTERFACE include src tests)
target_link_libraries(fuzz_library INTERFACE
  fuzz_options ${SWIVEL_DEFLATE_LIBRARY} ${SWIVEL_JANSSON_LIBRARY} m)
