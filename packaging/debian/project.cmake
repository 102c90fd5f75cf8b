# CPack reads this once for each generator.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

# With these, the package states the versions of the libraries that it was linked to.
find_program(shlibdeps dpkg-shlibdeps)
find_program(file_command file)
if(shlibdeps AND file_command)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/layout.cmake")
