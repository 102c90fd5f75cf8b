# Swivel's shapes in the real Bullet, built by the code of examples/bullet.
pkg_check_modules(BULLET IMPORTED_TARGET bullet)
if(NOT BULLET_FOUND OR NOT TARGET swivel_io)
  message(STATUS "No Bullet (libbullet-dev): its tests and example are skipped")
  add_test(NAME bullet COMMAND sh -c "exit ${SWIVEL_TEST_SKIP_CODE}")
  set_tests_properties(bullet PROPERTIES SKIP_RETURN_CODE ${SWIVEL_TEST_SKIP_CODE})
  return()
endif()

enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
add_subdirectory("${PROJECT_SOURCE_DIR}/examples/bullet" example)

add_executable(test_bullet test_bullet.cpp)
target_link_libraries(test_bullet PRIVATE bullet_world test_support test_options)
add_test(NAME bullet COMMAND test_bullet)
