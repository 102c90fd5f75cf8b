# A toolchain file: builds for ARM64 Linux with Debian's cross compiler, and tests under qemu-user.
# The tests look for Check in the folder `packages` of the build, where `./dev arm64` unpacks it.

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)

# Static programs need no ARM64 loader or libraries at run time.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu cortex-a53)

# CMake's trial builds read this file again, from other folders but in the same environment.
get_property(in_trial_build GLOBAL PROPERTY IN_TRY_COMPILE)
if(NOT in_trial_build)
  set(ENV{PKG_CONFIG_SYSROOT_DIR} "${CMAKE_BINARY_DIR}/packages")
  set(ENV{PKG_CONFIG_LIBDIR} "${CMAKE_BINARY_DIR}/packages/usr/lib/aarch64-linux-gnu/pkgconfig")
  set(ENV{PKG_CONFIG_PATH} "")
endif()
