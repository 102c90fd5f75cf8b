# A toolchain file: builds for 64-bit Windows with Debian's MinGW-w64.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++)

# SIMDe and cglm are only headers, so the host's copies serve. They are linked into a folder of
# their own, because /usr/include would bring the host's C library too.
set(CMAKE_INCLUDE_PATH "${CMAKE_BINARY_DIR}/host-headers")
file(MAKE_DIRECTORY "${CMAKE_INCLUDE_PATH}")
foreach(name simde cglm)
  foreach(folder /usr/include/${name} /usr/local/include/${name})
    if(EXISTS ${folder})
      file(CREATE_LINK ${folder} "${CMAKE_INCLUDE_PATH}/${name}" SYMBOLIC)
    endif()
  endforeach()
endforeach()
