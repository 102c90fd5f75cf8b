# shellcheck shell=bash
# ./dev windows

MINGW=x86_64-w64-mingw32
WINDOWS_TOOLCHAIN=$ROOT/cmake/windows-mingw.cmake

# link_for_windows DIRECTORY KIND BUILD_SHARED_LIBS: installs libswivel in DIRECTORY/KIND, and links
# programs in C and C++ to it. They are unoptimised, so they call the inline functions too.
link_for_windows() {
    local prefix=$1/$2
    configure "$1" "CMAKE_TOOLCHAIN_FILE=$WINDOWS_TOOLCHAIN" "BUILD_SHARED_LIBS=$3" \
        SWIVEL_TESTS=OFF SWIVEL_BENCH=OFF SWIVEL_WERROR=ON
    build "$1"
    rm -rf "$prefix"
    quietly cmake --install "$1" --prefix "$prefix"
    quietly cmake -S "$ROOT/tests/package/consumer" -B "$prefix/consumer" \
        --toolchain "$WINDOWS_TOOLCHAIN" "-DCMAKE_PREFIX_PATH=$prefix" \
        -DCMAKE_{C,CXX}_FLAGS="-Wall -Wextra -Werror"
    quietly cmake --build "$prefix/consumer"
    note "linked $prefix/consumer/use_core.exe"
}

command_windows() {
    local directory=$BUILD-windows
    install_packages "${RUN_PACKAGES[@]}" g++-mingw-w64-x86-64-win32
    link_for_windows "$directory" static OFF
    link_for_windows "$directory" dll ON
    "$ROOT/tests/package/dll_is_sound.sh" "$MINGW" \
        "$directory"/{dll/bin/libswivel.dll,static/lib/libswivel.a}
}
