# What `cmake --install` and CPack deliver. Nothing installed names its prefix, so it can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/swivel)
set(staging ${PROJECT_BINARY_DIR}/packaging)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

set(libraries swivel)
if(SWIVEL_IO)
  list(APPEND libraries swivel_io)
  set_target_properties(swivel_io PROPERTIES EXPORT_NAME io)
  if(BUILD_SHARED_LIBS)
    set_target_properties(swivel_io PROPERTIES INSTALL_RPATH "$ORIGIN")
    set_target_properties(swivel_cli PROPERTIES INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
  endif()
  install(TARGETS swivel_cli)
  install(FILES packaging/swivel.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES packaging/completion.sh RENAME swivel
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

# A release only adds to the API, so the soname's number stays.
set_target_properties(${libraries} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
install(TARGETS ${libraries} EXPORT swivel INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/swivel TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

install(EXPORT swivel NAMESPACE swivel:: FILE swivel-config.cmake DESTINATION ${package_dir})
write_basic_package_version_file(${staging}/swivel-config-version.cmake
  COMPATIBILITY AnyNewerVersion)
install(FILES ${staging}/swivel-config-version.cmake DESTINATION ${package_dir})

# A static library leaves its own dependencies to whoever links it.
if(BUILD_SHARED_LIBS)
  set(dependencies_follow "\nLibs.private:")
endif()
foreach(library IN LISTS libraries)
  configure_file(packaging/${library}.pc.in ${staging}/${library}.pc @ONLY)
  install(FILES ${staging}/${library}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_CONTACT "The Swivel authors")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6")
  if(SWIVEL_IO)
    # The package holds the headers and libraries too, so it needs what links with them.
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libdeflate-dev, libjansson-dev")
  endif()
  include(CPack)
endif()
