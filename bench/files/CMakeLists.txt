if(NOT TARGET swivel_io)
  return()
endif()

add_executable(swivel_bench_files EXCLUDE_FROM_ALL main.cpp sample.cpp swivel_reader.cpp)
set_target_properties(swivel_bench_files PROPERTIES
  OUTPUT_NAME swivel-bench-files
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
  CXX_STANDARD 17
  CXX_STANDARD_REQUIRED ON)
target_link_libraries(swivel_bench_files PRIVATE swivel_io swivel)
target_compile_options(swivel_bench_files PRIVATE
  -Wall -Wextra -Wconversion $<$<BOOL:${SWIVEL_WERROR}>:-Werror>)

find_path(SWIVEL_ASSIMP_INCLUDE_DIR assimp/Importer.hpp)
find_library(SWIVEL_ASSIMP_LIBRARY assimp)
if(SWIVEL_ASSIMP_INCLUDE_DIR AND SWIVEL_ASSIMP_LIBRARY)
  target_sources(swivel_bench_files PRIVATE assimp_reader.cpp)
  target_include_directories(swivel_bench_files SYSTEM PRIVATE ${SWIVEL_ASSIMP_INCLUDE_DIR})
  target_link_libraries(swivel_bench_files PRIVATE ${SWIVEL_ASSIMP_LIBRARY})
  target_compile_definitions(swivel_bench_files PRIVATE BENCH_ASSIMP)
endif()
