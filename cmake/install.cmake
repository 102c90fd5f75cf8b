# What `cmake --install` delivers. Nothing installed names its prefix, so it can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/swivel)
set(staging ${PROJECT_BINARY_DIR}/packaging)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

# The folders of libswivel_io's dependencies, where the linker would not look by itself.
set(dependency_dirs "")
foreach(library IN LISTS io_library_paths)
  cmake_path(GET library PARENT_PATH folder)
  if(NOT folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES AND NOT folder IN_LIST dependency_dirs)
    list(APPEND dependency_dirs "${folder}")
  endif()
endforeach()
list(TRANSFORM dependency_dirs REPLACE "(.+)" " -L\"\\1\"" OUTPUT_VARIABLE dependency_flags)
foreach(name IN LISTS io_libraries optional_runtime)
  list(APPEND dependency_flags " -l${name}")
endforeach()
list(JOIN dependency_flags "" dependency_flags)

# A static library leaves its own dependencies to whoever links it.
if(BUILD_SHARED_LIBS)
  set(dependencies_follow "\nLibs.private:")
  set(linked_by_user "")
else()
  set(dependencies_follow "")
  set(linked_by_user ${io_libraries})
  string(PREPEND dependency_flags " ${optional_link_flag}")
endif()

# Installs a library with its CMake target and its pkg-config file.
function(swivel_install_library target)
  install(TARGETS ${target} EXPORT ${target}-targets
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${target}-targets NAMESPACE swivel:: DESTINATION ${package_dir})
  configure_file(packaging/${target}.pc.in ${staging}/${target}.pc @ONLY)
  install(FILES ${staging}/${target}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

swivel_install_library(swivel)
file(GLOB headers CONFIGURE_DEPENDS include/swivel/*.h)
if(NOT SWIVEL_IO)
  file(STRINGS include/swivel/core.h headers REGEX "^#include")
  list(TRANSFORM headers REPLACE ".*\"(.+)\"" "include/swivel/\\1")
  list(APPEND headers include/swivel/core.h ${PROJECT_BINARY_DIR}/include/swivel/swivel.h)
endif()
install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/swivel)
install(DIRECTORY include/swivel/detail DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/swivel)
if(NOT PROJECT_IS_TOP_LEVEL)
  set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/swivel) # and not the parent's
endif()
install(FILES LICENSE TYPE DOC)

configure_file(packaging/swivel-config.cmake.in ${staging}/swivel-config.cmake @ONLY)
write_basic_package_version_file(${staging}/swivel-config-version.cmake
  COMPATIBILITY AnyNewerVersion)
install(FILES ${staging}/swivel-config.cmake ${staging}/swivel-config-version.cmake
  DESTINATION ${package_dir})

if(SWIVEL_IO)
  set_target_properties(swivel_io swivel_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  if(BUILD_SHARED_LIBS)
    set(origin "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
    set_property(TARGET swivel_io APPEND PROPERTY INSTALL_RPATH "${origin}")
    set_property(TARGET swivel_cli APPEND PROPERTY INSTALL_RPATH "${origin}/${bin_to_lib}")
  endif()
  swivel_install_library(swivel_io)
  install(TARGETS swivel_cli)
  install(FILES packaging/swivel.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES packaging/completion.sh RENAME swivel
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES packaging/completion.zsh RENAME _swivel
    DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
  install(FILES packaging/completion.fish RENAME swivel.fish
    DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/cpack.cmake)
endif()
