# What CPack makes of the install rules: a tarball, and a .deb where there is dpkg.

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_VERSION ${PROJECT_VERSION})
set(CPACK_PACKAGE_FILE_NAME swivel-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Swivel authors" CACHE STRING "The maintainer of the .deb")
set(CPACK_PACKAGE_VENDOR "${CPACK_PACKAGE_CONTACT}")
set(CPACK_PACKAGE_DESCRIPTION
"A C library for Euler angles, quaternions, matrices, pivot chains and node
hierarchies, in float and double, with its headers.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/packaging/debian/project.cmake)

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME swivel-${PROJECT_VERSION}-source)
string(REGEX REPLACE "[][+.*?()^$|]" "\\\\\\0" source_pattern "${PROJECT_SOURCE_DIR}")
set(CPACK_SOURCE_IGNORE_FILES "^${source_pattern}/(build[^/]*|\\.git|\\.cache)(/|$)"
  /node_modules/ /_CPack_Packages/)

find_program(SWIVEL_DPKG dpkg)
mark_as_advanced(SWIVEL_DPKG)
if(SWIVEL_DPKG AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# The package holds the headers and libraries too, so it needs what links with them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libc6-dev)
if(SWIVEL_IO)
  foreach(name IN LISTS io_libraries)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", lib${name}-dev")
  endforeach()
  string(APPEND CPACK_PACKAGE_DESCRIPTION "
A second library and the swivel command read FBX and glTF files, and tell
where every node, vertex and collider is.")
endif()

include(CPack)
