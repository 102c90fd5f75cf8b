# A project in LANGUAGE, built with FLAGS, that takes Swivel from a FOLDER or from a git URL.
# It fails to configure if Swivel changes its settings or its cache, or passes on a flag.
cmake_minimum_required(VERSION 3.21)
project(parent ${LANGUAGE})
enable_testing()
include(FetchContent)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(${FLAGS})

function(read_settings out)
  get_directory_property(options COMPILE_OPTIONS)
  get_cmake_property(entries CACHE_VARIABLES)
  # Swivel's own entries are expected, as are those of enabling C and of fetching.
  list(FILTER entries EXCLUDE REGEX
    "^(SWIVEL_|swivel_|CMAKE_C_|FETCHCONTENT_|GIT_|FIND_PACKAGE_MESSAGE_DETAILS_Git)")
  list(SORT entries)
  set(${out} ${entries} ${options} "type=${CMAKE_BUILD_TYPE}" "flags=${CMAKE_${LANGUAGE}_FLAGS}"
    "standard=${CMAKE_C_STANDARD}" "shared=${BUILD_SHARED_LIBS}" PARENT_SCOPE)
endfunction()

read_settings(before)
if(URL)
  FetchContent_Declare(swivel GIT_REPOSITORY ${URL} GIT_TAG main)
  FetchContent_MakeAvailable(swivel)
else()
  add_subdirectory(${FOLDER} swivel)
endif()
read_settings(changed)
list(REMOVE_ITEM changed ${before})
get_directory_property(folders DIRECTORY ${swivel_SOURCE_DIR} SUBDIRECTORIES)
if(changed OR folders OR SWIVEL_WERROR)
  message(FATAL_ERROR "Swivel added or changed: ${changed} ${folders}")
endif()

foreach(library swivel::swivel swivel::io)
  foreach(property COMPILE_OPTIONS COMPILE_DEFINITIONS COMPILE_FEATURES LINK_OPTIONS)
    get_target_property(passed_on ${library} INTERFACE_${property})
    if(passed_on)
      message(FATAL_ERROR "${library} passes on ${passed_on}")
    endif()
  endforeach()
endforeach()

set(example ${swivel_SOURCE_DIR}/examples/print_positions.c)
set_source_files_properties(../use_core.c ${example} PROPERTIES LANGUAGE ${LANGUAGE})
add_executable(use_core ../use_core.c)
target_link_libraries(use_core PRIVATE swivel::swivel)
add_executable(print_positions ${example})
target_link_libraries(print_positions PRIVATE swivel::io)
