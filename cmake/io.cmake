# libswivel_io and the swivel command. Each gets a private copy of what it needs of src/support.

swivel_dependency(DEFLATE deflate)
swivel_dependency(JSMN)
include(cmake/optional.cmake)

swivel_glob(io_sources support scene io)
list(FILTER io_sources EXCLUDE REGEX "/process\\.c$")
swivel_library(swivel_io io ${io_sources} ${optional_sources})
swivel_source_options(swivel_io)
target_include_directories(swivel_io SYSTEM PRIVATE
  ${SWIVEL_DEFLATE_INCLUDE_DIR} ${SWIVEL_JSMN_INCLUDE_DIR} ${optional_include_dirs})
target_compile_definitions(swivel_io PRIVATE ${optional_definitions}
  $<$<BOOL:${BUILD_SHARED_LIBS}>:SWV_BUILDING_SHARED_IO>)
target_link_libraries(swivel_io PUBLIC swivel)

set(io_libraries ${optional_libraries})
if(DEFLATE_is_fetched)
  # It becomes part of libswivel_io, so that its users have nothing more to find.
  file(GLOB_RECURSE deflate_sources "${SWIVEL_DEFLATE_INCLUDE_DIR}/lib/*.c")
  list(FILTER deflate_sources EXCLUDE REGEX "/(crc32|gzip_[a-z]*)\\.c$")
  add_library(swivel_deflate OBJECT ${deflate_sources})
  set_target_properties(swivel_deflate PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(swivel_deflate PRIVATE ${SWIVEL_DEFLATE_INCLUDE_DIR})
  target_compile_options(swivel_deflate PRIVATE -w)
  target_sources(swivel_io PRIVATE $<TARGET_OBJECTS:swivel_deflate>)
  set(SWIVEL_DEFLATE_LIBRARY $<TARGET_OBJECTS:swivel_deflate>) # for the tests
else()
  list(PREPEND io_libraries deflate)
endif()
set(io_library_paths "")
foreach(name IN LISTS io_libraries)
  string(TOUPPER SWIVEL_${name}_LIBRARY path)
  list(APPEND io_library_paths ${${path}})
  target_link_libraries(swivel_io PRIVATE
    $<BUILD_INTERFACE:${${path}}> $<INSTALL_INTERFACE:swivel::${name}>)
endforeach()
if(APPLE)
  list(APPEND optional_runtime iconv) # which is no part of its C library
endif()
target_link_libraries(swivel_io PRIVATE ${optional_runtime} ${swivel_libm})
if(NOT BUILD_SHARED_LIBS)
  target_link_libraries(swivel_io INTERFACE ${optional_link_flag})
elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # C++'s own templates and libdeflate ignore the hidden visibility.
  target_link_options(swivel_io PRIVATE -Wl,--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
endif()

swivel_glob(cli_sources support/text cli)
add_executable(swivel_cli ${cli_sources}
  src/support/system/${swivel_system}/files.c src/support/system/${swivel_system}/process.c)
swivel_source_options(swivel_cli)
set_target_properties(swivel_cli PROPERTIES OUTPUT_NAME swivel PDB_NAME swivel_cli)
target_link_libraries(swivel_cli PRIVATE swivel_io ${swivel_libm})
