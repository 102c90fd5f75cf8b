# A project that finds an installed Swivel, with the arguments in REQUEST.
cmake_minimum_required(VERSION 3.21)
project(consumer C CXX)

find_package(swivel ${REQUEST} REQUIRED)
find_package(swivel REQUIRED) # as a second part of a project would

add_executable(use_core ../use_core.c)
target_link_libraries(use_core swivel::swivel)

# C++ emits its own copies of the inline functions, which must not clash with the library's.
configure_file(../use_core.c use_core.cpp COPYONLY)
add_executable(use_core_cxx use_core.cpp)
target_link_libraries(use_core_cxx swivel::swivel)

if(TARGET swivel::io)
  add_executable(print_positions ../../../examples/print_positions.c)
  target_link_libraries(print_positions swivel::io)
endif()
