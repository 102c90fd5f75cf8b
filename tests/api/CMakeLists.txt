# Checks on the public headers, the layers of the source, and the command's flags and keys.
# A sanitized build has nothing to add to them.
if(SWIVEL_SANITIZE)
  return()
endif()

enable_language(CXX)
set(include_dir "${PROJECT_SOURCE_DIR}/include")

add_test(NAME api.headers_c11 COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/headers_stand_alone.sh"
  "${include_dir}" "${CMAKE_C_COMPILER}" -x c -std=c11 -Wstrict-prototypes)
add_test(NAME api.headers_cxx11 COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/headers_stand_alone.sh"
  "${include_dir}" "${CMAKE_CXX_COMPILER}" -x c++ -std=c++11)

# As MSVC sees them: with none of GNU C.
add_test(NAME api.headers_plain COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/headers_stand_alone.sh"
  "${include_dir}" "${CMAKE_C_COMPILER}" -x c -std=c11 -Wvla -include "${CMAKE_CURRENT_SOURCE_DIR}/no_gnu.h")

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
