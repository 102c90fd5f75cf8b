# The libraries that libswivel_io can do without. Each is on by default where it is found.
# Sets optional_definitions, optional_include_dirs, optional_libraries (by name, each with a
# SWIVEL_<NAME>_LIBRARY), optional_sources and optional_runtime.

foreach(list IN ITEMS definitions include_dirs libraries sources runtime)
  set(optional_${list} "")
endforeach()

macro(swivel_optional name purpose package header library usable)
  string(TOUPPER "${library}" upper)
  find_path(SWIVEL_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES stb)
  set(found ${usable})
  if(upper)
    find_library(SWIVEL_${upper}_LIBRARY ${library})
  endif()
  if(NOT SWIVEL_${name}_INCLUDE_DIR OR (upper AND NOT SWIVEL_${upper}_LIBRARY))
    set(found OFF)
  endif()
  option(SWIVEL_${name} "${purpose}" ${found})
  if(SWIVEL_${name} AND NOT found)
    message(FATAL_ERROR "SWIVEL_${name} needs ${package}")
  elseif(SWIVEL_${name})
    list(APPEND optional_definitions SWIVEL_HAS_${name})
    list(APPEND optional_include_dirs ${SWIVEL_${name}_INCLUDE_DIR})
    list(APPEND optional_libraries ${library})
  endif()
endmacro()

# Draco has no C interface, and only the top-level project can enable another language.
if(PROJECT_IS_TOP_LEVEL)
  include(CheckLanguage)
  check_language(CXX)
endif()
set(has_cxx OFF)
if(CMAKE_CXX_COMPILER_LOADED OR (PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_COMPILER))
  set(has_cxx ON)
endif()

swivel_optional(STB "Convert and pack FBX images" libstb-dev stb_image_write.h "" ON)
swivel_optional(MESHOPT "Decode meshopt" libmeshoptimizer-dev meshoptimizer.h meshoptimizer ON)
swivel_optional(DRACO "Decode Draco" "libdraco-dev and C++" draco/compression/decode.h draco
  ${has_cxx})

if(SWIVEL_DRACO)
  enable_language(CXX)
  set(optional_sources ${PROJECT_SOURCE_DIR}/src/io/decoders/draco.cpp)
  set(optional_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER optional_runtime INCLUDE REGEX "c\\+\\+")
endif()

# src/io/decoders.c has the reason.
set(optional_link_flag "")
if(optional_libraries AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  set(optional_link_flag -Wl,-u,swvi_linked_decoders)
endif()
