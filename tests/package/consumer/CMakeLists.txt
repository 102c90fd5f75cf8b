cmake_minimum_required(VERSION 3.21)
project(consumer C)

find_package(swivel 0.1 REQUIRED)
add_executable(print_positions ${EXAMPLE})
target_link_libraries(print_positions swivel::swivel swivel::io)
