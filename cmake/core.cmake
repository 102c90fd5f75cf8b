# libswivel. A file's name says how often it is compiled:
#   *.batch.c   once per precision and SIMD target
#   *.narrow.c  the same, but not for AVX-512, which runs the build for AVX2
#   *.single.c  as a narrow file, with lanes of up to four reals
#   *.real.c    once per precision, with one lane
#   *.c         once

swivel_dependency(SIMDE)
swivel_dependency(CGLM)

include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" SWIVEL_X86_64)
check_symbol_exists(__aarch64__ "" SWIVEL_ARM64)
check_symbol_exists(__wasm__ "" SWIVEL_WASM)

function(swivel_core_options target)
  swivel_source_options(${target})
  target_include_directories(${target} SYSTEM PRIVATE
    ${SWIVEL_SIMDE_INCLUDE_DIR} ${SWIVEL_CGLM_INCLUDE_DIR})
  target_compile_definitions(${target} PRIVATE
    $<$<BOOL:${SWIVEL_X86_64}>:SWV_X86_64>
    $<$<BOOL:${SWIVEL_ARM64}>:SWV_ARM64>
    $<$<NOT:$<BOOL:${SWIVEL_AVX512}>>:SWV_NO_AVX512>
    $<$<BOOL:${SWIVEL_PORTABLE_512}>:SWV_PORTABLE_512>
    $<$<BOOL:${BUILD_SHARED_LIBS}>:SWV_BUILDING_SHARED_CORE>)
  if(SWIVEL_WASM AND SWIVEL_WASM_SIMD)
    target_compile_options(${target} PRIVATE -msimd128)
  endif()
  # Before 16, Clang forgets that a load which it merges into a vector comes before the next store.
  # So it must keep the source's order, and make no vectors of its own.
  if(SWIVEL_WASM AND CMAKE_C_COMPILER_VERSION VERSION_LESS 16)
    target_compile_options(${target} PRIVATE
      -fno-slp-vectorize -fno-vectorize "SHELL:-mllvm -pre-RA-sched=source")
  endif()
  # A program that is linked with --gc-sections then keeps only the functions that it calls.
  if(NOT WIN32)
    target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections)
  endif()
endfunction()

# The SIMD targets of src/simd/targets.h, and the flags of each.
set(swivel_targets baseline)
set(swivel_baseline_flags -DSWV_LANE_BITS=128 -DSWV_DISPATCHES)
if(SWIVEL_X86_64)
  list(APPEND swivel_targets avx2)
  if(SWIVEL_AVX512)
    list(APPEND swivel_targets avx512)
  endif()
  set(swivel_avx2_flags -DSWV_LANE_BITS=256 -DSWV_FUSED -mavx2 -mfma)
  set(swivel_avx512_flags -DSWV_LANE_BITS=512 -DSWV_FUSED -DSWV_NARROW_TARGET=avx2 -mavx2 -mfma)
  if(SWIVEL_PORTABLE_512)
    # Clang takes minutes to optimise one of these files.
    list(APPEND swivel_avx512_flags -Wno-psabi -O0)
  else()
    list(APPEND swivel_avx512_flags -mavx512f -mavx512dq -mavx512vl)
  endif()
elseif(SWIVEL_ARM64)
  list(APPEND swivel_targets neon)
  set(swivel_neon_flags -DSWV_LANE_BITS=128 -DSWV_FUSED)
endif()

# Kernels have long chains of dependent operations, which GCC interleaves only when asked to.
# Their loops are on lanes already, and GCC 12's loop vectoriser can only harm them: tuned for Zen,
# it turns a memcpy of 16 bytes into an aligned load. Copies for constant arguments only add size.
# Structs of lanes are larger than those that it keeps in registers by default.
set(swivel_kernel_tuning "")
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  set(swivel_kernel_tuning -fschedule-insns -fsched-pressure -frename-registers -fno-tree-loop-vectorize
    -fno-ipa-cp-clone --param=sra-max-scalarization-size-Ospeed=1024)
endif()

# Adds to `target` a build of those `sources` that match `kinds`, for each of `precisions`, with any
# further compiler flags.
function(swivel_core_variant target name sources kinds precisions)
  list(FILTER sources INCLUDE REGEX "\\.(${kinds})\\.c$")
  foreach(bits IN LISTS precisions)
    set(variant ${target}_${name}_${bits})
    add_library(${variant} OBJECT ${sources})
    swivel_core_options(${variant})
    target_compile_definitions(${variant} PRIVATE SWV_REAL_BITS=${bits})
    swivel_flags(${variant} ${ARGN})
    if("-mavx2" IN_LIST ARGN AND NOT MSVC)
      # The compiler's intrinsics take longer to read than most files take to build.
      target_precompile_headers(${variant} PRIVATE <simde/x86/fma.h>)
    endif()
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${variant}>)
  endforeach()
endfunction()

# Adds to `target` all the builds that the names of `sources` ask for.
function(swivel_core_sources target sources precisions)
  foreach(source IN LISTS sources)
    if(source MATCHES "\\.narrow\\.c$")
      set_property(SOURCE ${source} PROPERTY COMPILE_DEFINITIONS SWV_NARROW)
    elseif(source MATCHES "\\.single\\.c$")
      set_property(SOURCE ${source} PROPERTY COMPILE_DEFINITIONS SWV_NARROW SWV_SINGLE)
    elseif(NOT source MATCHES "\\.(batch|real)\\.c$")
      target_sources(${target} PRIVATE ${source})
    endif()
  endforeach()
  swivel_core_options(${target})
  swivel_core_variant(${target} real "${sources}" real "${precisions}")
  foreach(simd IN LISTS swivel_targets)
    set(kinds "batch|narrow|single")
    if(swivel_${simd}_flags MATCHES SWV_NARROW_TARGET)
      set(kinds batch)
    endif()
    swivel_core_variant(${target} ${simd} "${sources}" "${kinds}" "${precisions}"
      -DSWV_TARGET=${simd} ${swivel_${simd}_flags} ${swivel_kernel_tuning})
  endforeach()
endfunction()

swivel_glob(core_sources simd math transform animation mesh physics)
swivel_library(swivel swivel)
swivel_core_sources(swivel "${core_sources}" "32;64")
target_link_libraries(swivel PRIVATE ${swivel_libm})

if(NOT SWIVEL_IO)
  configure_file(packaging/swivel_without_io.h include/swivel/swivel.h COPYONLY)
  target_include_directories(swivel BEFORE INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
endif()
