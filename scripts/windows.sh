# shellcheck shell=bash
# ./dev windows

MINGW=x86_64-w64-mingw32
WINDOWS_TOOLCHAIN=$ROOT/cmake/windows-mingw.cmake
WINDOWS_PACKAGES=(g++-mingw-w64-x86-64-win32 wine wine64)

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

command_windows() {
    local directory=$BUILD-windows
    install_packages "${RUN_PACKAGES[@]}" "${TEST_PACKAGES[@]}" "${WINDOWS_PACKAGES[@]}"
    configure_windows "$directory" "CMAKE_TOOLCHAIN_FILE=$WINDOWS_TOOLCHAIN" BUILD_SHARED_LIBS=ON \
        SWIVEL_TESTS=ON
    build "$directory"
    start_wine "$directory"
    run_tests "$directory" "$@"
}
