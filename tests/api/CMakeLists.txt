# Checks on the public headers, on what the shared libraries export and on the command's flags and
# keys. A sanitized build has nothing to add to them.
if(SWIVEL_SANITIZE)
  return()
endif()

enable_language(CXX)
set(include_dir "${PROJECT_SOURCE_DIR}/include")

add_test(NAME api.headers_c11 COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/headers_stand_alone.sh"
  "${include_dir}" "${CMAKE_C_COMPILER}" -x c -std=c11 -Wstrict-prototypes)
add_test(NAME api.headers_cxx11 COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/headers_stand_alone.sh"
  "${include_dir}" "${CMAKE_CXX_COMPILER}" -x c++ -std=c++11)

add_test(NAME api.layers COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/layers_hold.sh" "${PROJECT_SOURCE_DIR}")

if(TARGET swivel_cli)
  add_test(NAME api.command COMMAND sh -c "command -v jq || exit ${SWIVEL_TEST_SKIP_CODE}; \"$0\" \"$1\""
    "${CMAKE_CURRENT_SOURCE_DIR}/command_keeps_promise.sh" $<TARGET_FILE:swivel_cli>)
  set_tests_properties(api.command PROPERTIES SKIP_RETURN_CODE ${SWIVEL_TEST_SKIP_CODE})
endif()

if(NOT BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF"
    AND CMAKE_BUILD_TYPE STREQUAL "Release" AND CMAKE_C_FLAGS_RELEASE STREQUAL "-O3 -DNDEBUG")
  add_test(NAME api.static_size COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/static_link_is_small.sh"
    "${include_dir}" "${CMAKE_C_COMPILER}" $<TARGET_FILE:swivel>)
endif()

if(NOT TARGET swivel_io OR NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  return()
endif()

set(shared_dir "${CMAKE_CURRENT_BINARY_DIR}/shared")
if(BUILD_SHARED_LIBS)
  set(libraries $<TARGET_FILE:swivel> $<TARGET_FILE:swivel_io>)
else()
  set(libraries "${shared_dir}/lib/libswivel.so" "${shared_dir}/lib/libswivel_io.so")
  set(flags -Og)
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    string(APPEND flags " -g -fno-var-tracking") # the types, for ./dev abi
  endif()
  # The command is built too: it links only if all that it calls is exported.
  add_test(NAME api.build_shared COMMAND "${CMAKE_CTEST_COMMAND}"
    --build-and-test "${PROJECT_SOURCE_DIR}" "${shared_dir}" --build-noclean
    --build-generator "${CMAKE_GENERATOR}"
    --build-options -DBUILD_SHARED_LIBS=ON -DSWIVEL_TESTS=OFF -DSWIVEL_BENCH=OFF
      -DCMAKE_BUILD_TYPE=Debug "-DCMAKE_C_FLAGS_DEBUG=${flags}"
      "-DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}"
      "-DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER}"
    --test-command "${shared_dir}/bin/swivel" world "${PROJECT_SOURCE_DIR}/examples/rig.fbx")
  set_tests_properties(api.build_shared PROPERTIES FIXTURES_SETUP shared_libraries)
endif()

add_test(NAME api.exports COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/exports_match_headers.sh"
  "${include_dir}" "${CMAKE_C_COMPILER}" ${libraries})
set_tests_properties(api.exports PROPERTIES FIXTURES_REQUIRED shared_libraries)
