# No program is part of `all`: the peers' templates take longer to compile than Swivel does.
enable_language(CXX)
add_subdirectory(files)
add_subdirectory(scaling)
find_path(SWIVEL_GLM_INCLUDE_DIR glm/glm.hpp)
find_path(SWIVEL_EIGEN_INCLUDE_DIR Eigen/Geometry PATH_SUFFIXES eigen3)
find_path(SWIVEL_CGLM_INCLUDE_DIR cglm/cglm.h)
if(NOT SWIVEL_GLM_INCLUDE_DIR OR NOT SWIVEL_EIGEN_INCLUDE_DIR OR NOT SWIVEL_CGLM_INCLUDE_DIR)
  message(STATUS "No benchmark: it needs cglm, GLM and Eigen")
  return()
endif()

set(SWIVEL_BENCH_TOPICS "*" CACHE STRING "Files of bench/rows to build, such as pivot;trs")
list(TRANSFORM SWIVEL_BENCH_TOPICS REPLACE "(.+)" "rows/\\1.cpp" OUTPUT_VARIABLE row_patterns)
file(GLOB rows CONFIGURE_DEPENDS ${row_patterns})
file(GLOB harness CONFIGURE_DEPENDS main.cpp harness/*.cpp)
set_source_files_properties(${harness} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# add_benchmark(TARGET PROGRAM [PEER_FLAG...]). The flags do not reach libswivel.
function(add_benchmark target program)
  set(flags -O3 ${ARGN} -fno-math-errno)
  list(JOIN flags " " flags_text)
  add_executable(${target} EXCLUDE_FROM_ALL ${harness} ${rows})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${program}
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
    CXX_STANDARD 17
    CXX_STANDARD_REQUIRED ON)
  target_link_libraries(${target} PRIVATE swivel)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_include_directories(${target} SYSTEM PRIVATE
    ${SWIVEL_CGLM_INCLUDE_DIR} ${SWIVEL_GLM_INCLUDE_DIR} ${SWIVEL_EIGEN_INCLUDE_DIR})
  target_compile_options(${target} PRIVATE
    ${flags} -Wall -Wextra -Wconversion $<$<BOOL:${SWIVEL_WERROR}>:-Werror>)
  target_compile_definitions(${target} PRIVATE NDEBUG GLM_FORCE_INTRINSICS
    BENCH_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
    BENCH_PEER_FLAGS="${flags_text}")
  target_precompile_headers(${target} PRIVATE
    <Eigen/Geometry> <glm/glm.hpp> <glm/gtc/quaternion.hpp>)
endfunction()

add_benchmark(swivel_bench swivel-bench -march=native)

# Both sides held to one instruction set: the compiler's default (SSE2 on x86-64), or AVX2.
add_benchmark(swivel_bench_baseline swivel-bench-baseline)
set(held_targets baseline)
if(SWIVEL_X86_64)
  add_benchmark(swivel_bench_avx2 swivel-bench-avx2 -march=native -mno-avx512f)
  list(APPEND held_targets avx2)
endif()
foreach(simd IN LISTS held_targets)
  target_compile_definitions(swivel_bench_${simd} PRIVATE BENCH_TARGET="${simd}")
  set_target_properties(swivel_bench_${simd} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endforeach()
