# The libFuzzer targets of ./dev fuzz, on an instrumented copy of the libraries. To keep the build
# short, the copy has only the baseline target.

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
    ${SWIVEL_CGLM_INCLUDE_DIR} ${SWIVEL_DEFLATE_INCLUDE_DIR} ${SWIVEL_JSMN_INCLUDE_DIR}
    ${optional_include_dirs})
  target_compile_definitions(fuzz_${name} PRIVATE ${optional_definitions})
  target_compile_options(fuzz_${name} PRIVATE ${ARGN})
  if(NOT name MATCHES "^float")
    target_link_libraries(fuzz_${name} PRIVATE fuzz_options)
  endif()
  target_sources(fuzz_library PRIVATE $<TARGET_OBJECTS:fuzz_${name}>)
endfunction()

# Tracing comparisons would take most of the time, and the dictionaries know the words already.
set(edges -fsanitize-coverage=inline-8bit-counters,pc-table)
swivel_fuzz_part(io "${io_sources};${optional_sources}" ${edges} -DSWV_ARENA_UNSHARED)
foreach(kind real batch narrow single)
  set(${kind}_sources ${core_sources})
  list(FILTER ${kind}_sources INCLUDE REGEX "\\.${kind}\\.c$")
endforeach()
set(plain_sources ${core_sources})
list(FILTER plain_sources EXCLUDE REGEX "\\.[a-z]+\\.c$")
set(kernel_flags -DSWV_TARGET=baseline ${swivel_baseline_flags})
swivel_fuzz_part(plain "${plain_sources}" ${edges})
set(kernel_sources ${batch_sources} ${narrow_sources} ${single_sources})
swivel_fuzz_part(real "${real_sources}" ${edges} -DSWV_REAL_BITS=64)
swivel_fuzz_part(kernels "${kernel_sources}" -DSWV_REAL_BITS=64 ${kernel_flags})
# libswivel_io calls little in float, so that is not worth the time that sanitizers take to build.
swivel_fuzz_part(float_real "${real_sources}" -DSWV_REAL_BITS=32)
swivel_fuzz_part(float_kernels "${kernel_sources}" -DSWV_REAL_BITS=32 ${kernel_flags})
target_link_options(fuzz_library INTERFACE ${optional_link_flag})
target_include_directories(fuzz_library INTERFACE include src tests)
target_link_libraries(fuzz_library INTERFACE
  fuzz_options ${io_library_paths} m)

# Only the libraries' edges count as coverage, so this code has none.
set(folder tests/fuzz)
add_library(fuzz_harness OBJECT ${folder}/exercise.c ${folder}/promise.c ${folder}/jobs_evaluating.c
  ${folder}/jobs_editing.c ${folder}/jobs_writing.c)
target_link_libraries(fuzz_harness PUBLIC fuzz_library)

# Sanitizers here would slow every run, and check none of Swivel.
add_library(fuzz_mutation STATIC ${folder}/bytes.c ${folder}/binary_form.c
  ${folder}/targets/mutation.c ${folder}/targets/mutation_text.c tests/support/random.c
  tests/support/reference.c)
target_include_directories(fuzz_mutation PUBLIC include src tests ${SWIVEL_DEFLATE_INCLUDE_DIR})
target_link_libraries(fuzz_mutation PUBLIC ${SWIVEL_DEFLATE_LIBRARY} m)

add_executable(fuzz_make_seeds ${folder}/targets/make_seeds.c)
target_link_libraries(fuzz_make_seeds PRIVATE fuzz_mutation)
add_custom_target(fuzz DEPENDS fuzz_make_seeds)
foreach(name fbx_binary fbx_text gltf)
  add_executable(fuzz_${name} ${folder}/targets/${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_harness fuzz_mutation)
  add_dependencies(fuzz fuzz_${name})
endforeach()
