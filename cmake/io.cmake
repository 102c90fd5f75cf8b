# libswivel_io and the swivel command. Each gets its own private copy of src/support/text.

set(or_do_without ". With -DSWIVEL_IO=OFF, libswivel alone builds without it")
swivel_find_header(SWIVEL_DEFLATE_INCLUDE_DIR libdeflate.h libdeflate-dev "${or_do_without}")
find_library(SWIVEL_DEFLATE_LIBRARY deflate REQUIRED)
swivel_find_header(SWIVEL_JSMN_INCLUDE_DIR jsmn.h libjsmn-dev "${or_do_without}")

include(cmake/optional.cmake)

swivel_glob(io_sources support scene io)
swivel_library(swivel_io io ${io_sources} ${optional_sources})
swivel_source_options(swivel_io)
target_include_directories(swivel_io SYSTEM PRIVATE
  ${SWIVEL_DEFLATE_INCLUDE_DIR} ${SWIVEL_JSMN_INCLUDE_DIR} ${optional_include_dirs})
target_compile_definitions(swivel_io PRIVATE ${optional_definitions}
  _POSIX_C_SOURCE=200809L $<$<BOOL:${BUILD_SHARED_LIBS}>:SWV_BUILDING_SHARED_IO>)
target_link_libraries(swivel_io PUBLIC swivel)
set(io_libraries deflate ${optional_libraries})
set(io_library_paths "")
foreach(name IN LISTS io_libraries)
  string(TOUPPER SWIVEL_${name}_LIBRARY path)
  list(APPEND io_library_paths ${${path}})
  target_link_libraries(swivel_io PRIVATE
    $<BUILD_INTERFACE:${${path}}> $<INSTALL_INTERFACE:swivel::${name}>)
endforeach()
target_link_libraries(swivel_io PRIVATE ${optional_runtime} m)
if(NOT BUILD_SHARED_LIBS)
  target_link_libraries(swivel_io INTERFACE ${optional_link_flag})
elseif(SWIVEL_DRACO AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # C++'s own templates ignore the hidden visibility.
  target_link_options(swivel_io PRIVATE -Wl,--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
endif()

swivel_glob(cli_sources support/text cli)
add_executable(swivel_cli ${cli_sources})
swivel_source_options(swivel_cli)
set_target_properties(swivel_cli PROPERTIES OUTPUT_NAME swivel)
target_compile_definitions(swivel_cli PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(swivel_cli PRIVATE swivel_io m)
