# A toolchain file: builds for WebAssembly with Clang and wasi-libc, and tests in Node.

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_CROSSCOMPILING_EMULATOR node --no-warnings "${CMAKE_CURRENT_LIST_DIR}/wasi.cjs")
include("${CMAKE_CURRENT_LIST_DIR}/host_headers.cmake")
