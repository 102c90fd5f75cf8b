# libswivel. A file's name says how often it is compiled:
#   *.batch.c  once per precision and SIMD target
#   *.real.c   once per precision, with one lane
#   *.c        once

swivel_find_header(SWIVEL_SIMDE_INCLUDE_DIR simde/x86/sse2.h libsimde-dev)
swivel_find_header(SWIVEL_CGLM_INCLUDE_DIR cglm/cglm.h libcglm-dev)

swivel_glob(plain_sources simd math transform animation mesh physics)
set(real_sources ${plain_sources})
set(batch_sources ${plain_sources})
list(FILTER plain_sources EXCLUDE REGEX "\\.(real|batch)\\.c$")
list(FILTER real_sources INCLUDE REGEX "\\.real\\.c$")
list(FILTER batch_sources INCLUDE REGEX "\\.batch\\.c$")

include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" SWIVEL_X86_64)
check_symbol_exists(__aarch64__ "" SWIVEL_ARM64)

function(swivel_core_options target)
  swivel_source_options(${target})
  target_include_directories(${target} SYSTEM PRIVATE
    ${SWIVEL_SIMDE_INCLUDE_DIR} ${SWIVEL_CGLM_INCLUDE_DIR})
  target_compile_definitions(${target} PRIVATE
    $<$<BOOL:${SWIVEL_X86_64}>:SWV_HAVE_AVX2>
    $<$<BOOL:${SWIVEL_ARM64}>:SWV_HAVE_NEON>)
endfunction()

# Adds one build of `sources` for each precision to libswivel, with any further compiler flags.
function(swivel_core_variant name sources)
  foreach(bits 32 64)
    set(variant swivel_${name}_${bits})
    add_library(${variant} OBJECT ${sources})
    swivel_core_options(${variant})
    target_compile_definitions(${variant} PRIVATE SWV_REAL_BITS=${bits})
    target_compile_options(${variant} PRIVATE ${ARGN})
    target_sources(swivel PRIVATE $<TARGET_OBJECTS:${variant}>)
  endforeach()
endfunction()

swivel_library(swivel swivel ${plain_sources})
swivel_core_options(swivel)
target_link_libraries(swivel PRIVATE m)

swivel_core_variant(single "${real_sources}")
# Kernels are private, so static and shared builds have the same ones.
if(BUILD_SHARED_LIBS)
  set_property(TARGET swivel swivel_single_32 swivel_single_64
    APPEND PROPERTY COMPILE_DEFINITIONS SWV_BUILDING_SHARED_CORE)
endif()
# Quaternions arrive in halves. Vectorised, slerp stalls on joining them and takes twice as long.
set_source_files_properties(src/math/quat/slerp.real.c PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)

# Kernels have long chains of dependent operations, which GCC interleaves only when asked to.
# Their loops are on lanes already, and GCC 12's loop vectoriser can only harm them: tuned for Zen,
# it turns a memcpy of 16 bytes into an aligned load.
set(tuning "")
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  set(tuning -fschedule-insns -fsched-pressure -fno-tree-loop-vectorize)
endif()
swivel_core_variant(baseline "${batch_sources}" -DSWV_LANE_BITS=128 ${tuning})
if(SWIVEL_X86_64)
  swivel_core_variant(avx2 "${batch_sources}" -DSWV_LANE_BITS=256 -mavx2 -mfma ${tuning})
elseif(SWIVEL_ARM64)
  swivel_core_variant(neon "${batch_sources}" -DSWV_LANE_BITS=128 -DSWV_LANE_NEON ${tuning})
endif()
