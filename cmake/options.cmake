# What all of Swivel's own targets share. Nothing here reaches a parent project.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

if(SWIVEL_SANITIZE)
  add_compile_options(-fsanitize=${SWIVEL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SWIVEL_SANITIZE})
endif()

# Sets `out` to the C files in and below the given folders of src/.
function(swivel_glob out)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1/*.c")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
  set(${out} ${files} PARENT_SCOPE)
endfunction()

# Gives a target that is built from src/ its include paths, warnings and arithmetic.
function(swivel_source_options target)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  set_target_properties(${target} PROPERTIES
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wconversion -Wshadow -Wdouble-promotion -Wmissing-prototypes
    $<$<BOOL:${SWIVEL_WERROR}>:-Werror>
    # Error bounds and exact right angles hold only if the source decides what is fused.
    -fno-fast-math -ffp-contract=off -fno-math-errno
    $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()

# Finds the folder of a dependency's header, or stops and names its Debian package.
function(swivel_find_header out header package)
  find_path(${out} ${header})
  if(NOT ${out})
    message(FATAL_ERROR "Swivel needs <${header}>: install ${package}, or set ${out}")
  endif()
endfunction()
