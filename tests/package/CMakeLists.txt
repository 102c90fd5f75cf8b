# Swivel as its users get it: installed, packed, and as part of their own CMake project.
# `./dev package` runs these, and makes the shared build and the archive that some of them need.
if(SWIVEL_SANITIZE OR NOT TARGET swivel_cli OR NOT SWIVEL_INSTALL)
  return()
endif()

# The projects that a test makes take this build's compilers from the environment.
set(tools "CC=${CMAKE_C_COMPILER}" "CXX=${CMAKE_CXX_COMPILER}"
  "CMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER}")
if(CMAKE_GENERATOR STREQUAL "Ninja")
  list(APPEND tools CMAKE_GENERATOR=Ninja)
endif()

function(package_test name script)
  add_test(NAME package.${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh" ${ARGN})
  set_tests_properties(package.${name} PROPERTIES LABELS package
    ENVIRONMENT "${tools}" SKIP_RETURN_CODE ${SWIVEL_TEST_SKIP_CODE} TIMEOUT 3600)
endfunction()

package_test(installed installed_copy_works "${PROJECT_BINARY_DIR}")
package_test(packed packages_install "${PROJECT_BINARY_DIR}")
package_test(installed_shared installed_copy_works)
package_test(packed_shared packages_install)

foreach(shell bash zsh fish)
  package_test(completion_${shell} shell_completes "${PROJECT_BINARY_DIR}" ${shell})
endforeach()

package_test(plain_build plain_build_configures)
package_test(parent_subdirectory parent_builds subdirectory)
package_test(parent_fetch_content parent_builds fetch_content)
package_test(core_alone core_stands_alone)
