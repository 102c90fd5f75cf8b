# Fails to configure if Swivel adds tests, flags or -Werror to a project that includes it.
cmake_minimum_required(VERSION 3.21)
project(parent C)

add_subdirectory(${SWIVEL_SOURCE} swivel)

get_directory_property(folders DIRECTORY ${SWIVEL_SOURCE} SUBDIRECTORIES)
get_directory_property(options COMPILE_OPTIONS)
if(folders OR options OR CMAKE_BUILD_TYPE OR CMAKE_C_STANDARD OR SWIVEL_WERROR)
  message(FATAL_ERROR "Swivel changed its parent's settings, or added folders: ${folders}")
endif()
foreach(library swivel::swivel swivel::io)
  foreach(property INTERFACE_COMPILE_OPTIONS INTERFACE_COMPILE_DEFINITIONS)
    get_target_property(passed_on ${library} ${property})
    if(passed_on)
      message(FATAL_ERROR "${library} passes on ${passed_on}")
    endif()
  endforeach()
endforeach()
