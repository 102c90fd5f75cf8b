# shellcheck shell=bash
# ./dev windows

WINDOWS_PACKAGES=(g++-mingw-w64-x86-64-win32 wine wine64 clang clang-tools llvm)

# configure_windows DIRECTORY NAME=VALUE...: Debian has no libdeflate for Windows, so CMake fetches
# it, from a local archive.
configure_windows() {
    local archive
    archive=$(fetch_source libdeflate)
    configure "$@" SWIVEL_WERROR=ON "SWIVEL_DEFLATE_URL=$archive" \
        "SWIVEL_DEFLATE_SHA256=$(sha256sum <"$archive" | cut -d ' ' -f 1)"
}

# start_wine DIRECTORY: a server that stays makes each later start ten times quicker.
start_wine() {
    export WINEPREFIX=$1/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe=' LC_ALL=C.UTF-8
    unset DISPLAY
    mkdir -p "$WINEPREFIX"
    wineserver --persistent
    trap 'wineserver --kill' EXIT
    wine wineboot --init >/dev/null 2>&1 </dev/null
}

# Only Windows has the headers and libraries to link with, so this compiles against MinGW's headers.
compile_with_clang_cl() {
    local directory=$BUILD-clang-cl
    configure_windows "$directory" "CMAKE_TOOLCHAIN_FILE=$ROOT/tests/windows/clang-cl.cmake"
    build "$directory" swivel_io
    note "clang-cl built $(echo "$directory"/lib/*.lib)"
}

command_windows() {
    local directory=$BUILD-windows
    install_packages "${WINDOWS_PACKAGES[@]}"
    configure_tests
    build "$BUILD" test_cli
    configure_windows "$directory" "CMAKE_TOOLCHAIN_FILE=$ROOT/cmake/windows-mingw.cmake" \
        BUILD_SHARED_LIBS=ON SWIVEL_TESTS=ON "SWIVEL_HOST_TEST_CLI=$BUILD/bin/test_cli"
    build "$directory"
    start_wine "$directory"
    run_tests "$directory" "$@"
    (($#)) || compile_with_clang_cl
}
