# What all of Swivel's own targets share. Nothing here reaches a parent project.

if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang|IntelLLVM")
  message(FATAL_ERROR "Swivel's source needs the vector extensions of GCC or Clang. In Visual "
    "Studio, choose the clang-cl that it ships: cmake -T ClangCL. MSVC can link the result.")
endif()

# Gives a target flags that are spelled as for GCC, which clang-cl takes behind a prefix.
function(swivel_flags target)
  if(MSVC)
    list(TRANSFORM ARGN REPLACE "^-([fW].*)" "/clang:-\\1")
  endif()
  target_compile_options(${target} PRIVATE ${ARGN})
endfunction()

set(swivel_libm m)
set(swivel_system posix)
if(WIN32)
  set(swivel_libm "")
  set(swivel_system windows)
endif()

# Unoptimised, the kernels are many times slower, which nobody expects who did not ask for Debug.
# The flag goes first, so that any level which the parent names wins.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND NOT MSVC)
  string(PREPEND CMAKE_C_FLAGS "-O3 ")
endif()

# Files reuse the names of their static functions.
set(CMAKE_UNITY_BUILD OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

if(SWIVEL_SANITIZE)
  add_compile_options(-fsanitize=${SWIVEL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SWIVEL_SANITIZE})
endif()

# Sets `out` to the C files in and below the given folders of src/, but for those of other systems.
function(swivel_glob out)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1/*.c")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
  set(others posix windows)
  list(REMOVE_ITEM others ${swivel_system})
  list(FILTER files EXCLUDE REGEX "/src/support/system/${others}/[^/]*$")
  set(${out} ${files} PARENT_SCOPE)
endfunction()

# Gives a target that is built from src/ its include paths, warnings and arithmetic.
function(swivel_source_options target)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  set_target_properties(${target} PROPERTIES
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ON)
  if(PROJECT_IS_TOP_LEVEL OR SWIVEL_WERROR)
    swivel_flags(${target} -Wall -Wextra -Wconversion -Wshadow -Wdouble-promotion)
    target_compile_options(${target} PRIVATE
      $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes> $<$<BOOL:${SWIVEL_WERROR}>:-Werror>)
    if(MINGW)
      # Its isfinite and isnan pass a double to their float branch too, which is never taken.
      target_compile_options(${target} PRIVATE -Wno-float-conversion)
    elseif(MSVC)
      swivel_flags(${target} -Wno-sign-conversion) # its enumerations are all signed
    endif()
  else()
    # A parent's own warnings and -Werror are meant for its own code.
    target_compile_options(${target} PRIVATE -w)
  endif()
  # Error bounds and exact right angles hold only if the source decides what is fused.
  swivel_flags(${target} -fno-fast-math -ffp-contract=off -fno-math-errno)
  target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  if(MSVC)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
  endif()
  # On Win64 GCC spills AVX registers with aligned moves to a stack that it does not align (its bug
  # 54412). The assembler can make those moves unaligned, but link-time code may lose its option.
  if((WIN32 OR CYGWIN) AND SWIVEL_X86_64 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move -fno-lto)
  endif()
endfunction()

# Adds the library `target`, which its users know as swivel::`name`, from the further arguments.
function(swivel_library target name)
  add_library(${target} ${ARGN})
  add_library(swivel::${name} ALIAS ${target})
  # The soname's number rises with each release that breaks the ABI.
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name} VERSION ${PROJECT_VERSION} SOVERSION 1)
  if(MINGW)
    target_link_options(${target} PRIVATE -static-libgcc) # a DLL then needs only Windows' own
  endif()
endfunction()
