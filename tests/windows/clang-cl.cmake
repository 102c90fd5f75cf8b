# A toolchain file that compiles with clang-cl, as Visual Studio would, but cannot link: the headers
# are MinGW's, which must be told of GNU C. It does not optimise, as only the flags and the source are on trial.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
execute_process(COMMAND clang -print-prog-name=clang-cl OUTPUT_VARIABLE compiler
  OUTPUT_STRIP_TRAILING_WHITESPACE)
set(CMAKE_C_COMPILER ${compiler})
set(CMAKE_LINKER /bin/true CACHE FILEPATH "")
set(CMAKE_EXE_LINKER_FLAGS_INIT /MANIFEST:NO)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_FLAGS_INIT
  "-imsvc /usr/x86_64-w64-mingw32/include /clang:-fgnuc-version=4.2.1 -D_UCRT")
set(CMAKE_C_FLAGS_RELEASE /Od CACHE STRING "")
include("${CMAKE_CURRENT_LIST_DIR}/../../cmake/host_headers.cmake")

# Other projects' code takes these headers for Microsoft's, so none of it is compiled.
set(SWIVEL_STB OFF CACHE BOOL "")
set(SWIVEL_DEFLATE_LIBRARY /dev/null CACHE FILEPATH "")
file(CREATE_LINK /usr/include/libdeflate.h "${CMAKE_INCLUDE_PATH}/libdeflate.h" SYMBOLIC)
