#!/usr/bin/env bash
# usage: installed_copy_works.sh [BUILD_DIR]
# Installs a build, moves it, and runs the main job by the command, find_package and pkg-config.
# shellcheck source=tests/package/common.sh disable=SC1091,SC2154
source "$(dirname "$0")/common.sh"
(($#)) || need_setting SWIVEL_SHARED_BUILD
set -- "${1:-$SWIVEL_SHARED_BUILD}"

DESTDIR=$work/staged cmake --install "$1" --prefix "$work/first"
[[ ! -e $work/first ]] || fail "the install went past DESTDIR"
prefix="$work/moved here"
mv "$work/staged$work/first" "$prefix"
! grep -rIF -e "$work" -e "$source" "$prefix" || fail "installed files name the build's folders"
expect_command "$prefix/bin/swivel"

# consumer FIND_PACKAGE_ARGUMENTS [CMAKE_OPTION...]
consumer() {
    cmake -S "$here/consumer" -B "$work/consumer" -U 'SWIVEL_*' -U 'CMAKE_FIND_ROOT_PATH*' \
        "-DCMAKE_PREFIX_PATH=$prefix" "-DREQUEST=$1" "${@:2}"
}
consumer "0.1;COMPONENTS;io"
cmake --build "$work/consumer"
expect_example "$work/consumer/print_positions"
"$work/consumer/use_core"
expect_failure 'compatible with requested version "99"' consumer 99
expect_failure "No component fbx" consumer "COMPONENTS;fbx"

libraries=$(dirname "$(find "$prefix" -name pkgconfig)")
if [[ -f $libraries/libswivel_io.a ]]; then
    # The dependencies of a static library are found anew, and only its users need them.
    hidden=("-DCMAKE_FIND_ROOT_PATH=$work/nothing" -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY)
    expect_failure "No swivel::io: it needs libdeflate" consumer "COMPONENTS;io" "${hidden[@]}"
    consumer "" "${hidden[@]}"

    mkdir -p "$work/other/lib"
    sed -n 's/^SWIVEL_DEFLATE_LIBRARY:FILEPATH=//p' "$1/CMakeCache.txt" |
        while read -r library; do ln -s "$library" "$work/other/lib"; done
    consumer "COMPONENTS;io" "-DCMAKE_PREFIX_PATH=$prefix;$work/other"
    expect "$work/other/lib" cmake --build "$work/consumer" --verbose
    expect_example "$work/consumer/print_positions"
fi

# pkg-config escapes the space in the prefix, as for a makefile.
# shellcheck disable=SC2162
read -a flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs swivel_io)
"${CC:-cc}" "$source/examples/print_positions.c" "${flags[@]}" -o "$work/by_pkg_config"
LD_LIBRARY_PATH=$libraries expect_example "$work/by_pkg_config"
