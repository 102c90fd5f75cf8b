# For toolchain files. The dependencies that are only headers serve on any system, so the host's
# copies are linked into a folder of their own: /usr/include would bring the host's C library too.

set(CMAKE_INCLUDE_PATH "${CMAKE_BINARY_DIR}/host-headers")
file(MAKE_DIRECTORY "${CMAKE_INCLUDE_PATH}")
foreach(name simde cglm jsmn.h stb)
  foreach(path /usr/include/${name} /usr/local/include/${name})
    if(EXISTS ${path})
      file(CREATE_LINK ${path} "${CMAKE_INCLUDE_PATH}/${name}" SYMBOLIC)
    endif()
  endforeach()
endforeach()
