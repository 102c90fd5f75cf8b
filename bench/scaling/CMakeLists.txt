if(NOT TARGET swivel_io)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(swivel_bench_scaling EXCLUDE_FROM_ALL
  ${sources} ${PROJECT_SOURCE_DIR}/tests/io/fbx_writer.c)
set_target_properties(swivel_bench_scaling PROPERTIES
  OUTPUT_NAME swivel-bench-scaling
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
  CXX_STANDARD 17
  CXX_STANDARD_REQUIRED ON)
target_include_directories(swivel_bench_scaling PRIVATE .. ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(swivel_bench_scaling PRIVATE
  -Wall -Wextra -Wconversion $<$<BOOL:${SWIVEL_WERROR}>:-Werror>)
target_compile_definitions(swivel_bench_scaling PRIVATE BENCH_COMMAND="$<TARGET_FILE:swivel_cli>")
add_dependencies(swivel_bench_scaling swivel_cli)
