# shellcheck shell=bash
# ./dev windows

WINDOWS_PACKAGES=(g++-mingw-w64-x86-64-win32 wine wine64 clang clang-tools llvm)

# start_wine DIRECTORY: a server that stays makes each later start ten times quicker.
start_wine() {
    export WINEPREFIX=$1/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe=' LC_ALL=C.UTF-8
    unset DISPLAY
    mkdir -p "$WINEPREFIX"
    wineserver --kill || true
    wineserver --persistent
    trap 'wineserver --kill' EXIT
    # With random addresses, Linux now and then puts the heap where Wine needs a page, and it exits.
    if setarch -R true 2>/dev/null; then LAUNCHER=(setarch -R); fi
    "${LAUNCHER[@]}" wine wineboot --init >/dev/null 2>&1 </dev/null
}

# Only Windows has the headers and libraries to link with, so this compiles against MinGW's headers.
compile_with_clang_cl() {
    local directory=$BUILD-clang-cl
    configure "$directory" "CMAKE_TOOLCHAIN_FILE=$ROOT/tests/windows/clang-cl.cmake" SWIVEL_WERROR=ON
    build "$directory"
    ! llvm-nm --undefined-only "$directory"/lib/*.lib | grep -E ' __(cpu_|[a-z]+[td][ic][23]$)' ||
        die "these come from Clang's run-time library, which Visual Studio does not link"
    note "clang-cl compiled both libraries and the command"
}

command_windows() {
    local directory=$BUILD-windows archive
    install_packages "${WINDOWS_PACKAGES[@]}"
    configure_tests
    build "$BUILD" test_cli
    archive=$(fetch_source libdeflate) # Debian has no build of it for Windows
    configure "$directory" "CMAKE_TOOLCHAIN_FILE=$ROOT/cmake/windows-mingw.cmake" SWIVEL_WERROR=ON \
        "SWIVEL_DEFLATE_URL=$archive" "SWIVEL_DEFLATE_SHA256=$(sha256sum <"$archive" | cut -d ' ' -f 1)" \
        BUILD_SHARED_LIBS=ON SWIVEL_TESTS=ON "SWIVEL_HOST_TEST_CLI=$BUILD/bin/test_cli"
    build "$directory"
    start_wine "$directory"
    run_tests "$directory" "$@"
    (($#)) || compile_with_clang_cl
}
