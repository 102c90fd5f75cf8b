#!/usr/bin/env bash
# usage: parent_builds.sh subdirectory|fetch_content
# Builds a copy of the source as part of another project, and runs the main job there.
# shellcheck source=tests/package/common.sh disable=SC1091,SC2154
source "$(dirname "$0")/common.sh"
copy="$work/third party" build=$work/build
export CCACHE_BASEDIR=$work

mkdir "$copy"
cp -R "$source"/{CMakeLists.txt,LICENSE,cmake,examples,include,packaging,src} "$copy"

# The AVX2 kernels are left out, as on other CPUs: they would take most of the time.
parent() { cmake -S "$here/parent" -B "$build" -DSWIVEL_X86_64=OFF "$@"; }

# The last optimisation flag that Swivel's kernels get.
kernel_level() {
    grep -m1 '"command".*batch\.c' "$build/compile_commands.json" | grep -oE ' -O[^ ]*' | tail -1
}

build_and_run() {
    cmake --build "$build" --parallel 2
    "$build/use_core"
    expect_example "$build/print_positions"
    expect_command "$(find "$build" -type f -name swivel)"
    expect "Total Tests: 0" ctest --test-dir "$build" --show-only
    cmake --install "$build" --prefix "$work/installed"
    [[ ! -e $work/installed ]] || fail "Swivel added install rules"
}

# A strict C project with static libraries.
subdirectory() {
    parent -DLANGUAGE=C "-DFOLDER=$copy" -DCMAKE_BUILD_TYPE= -DCMAKE_C_FLAGS=
    expect -O3 kernel_level
    parent -DCMAKE_BUILD_TYPE=MinSizeRel
    expect -Os kernel_level
    parent -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-O0 \
        "-DFLAGS=-Wall;-Wpedantic;-Wfloat-equal;-Werror" -DCMAKE_UNITY_BUILD=ON
    build_and_run
}

# Prints the settings that make CMake fetch each dependency from a local archive, laid out as its
# release is. The headers are this machine's.
local_archives() {
    local name archive
    mkdir -p "$work"/{SIMDE/release,CGLM/release/include,JSMN/release}
    cp -R /usr/include/simde "$work/SIMDE/release"
    cp -R /usr/include/cglm "$work/CGLM/release/include"
    cp /usr/include/jsmn.h "$work/JSMN/release"
    for name in SIMDE CGLM JSMN DEFLATE; do
        archive=$work/$name.tar
        if [[ $name == DEFLATE ]]; then
            archive=$SWIVEL_DEFLATE_ARCHIVE
        else
            tar -cf "$archive" -C "$work/$name" release
        fi
        echo "-DSWIVEL_${name}_URL=$archive"
        echo "-DSWIVEL_${name}_SHA256=$(sha256sum <"$archive" | cut -d ' ' -f 1)"
    done
}

# A C++ project with shared libraries and -ffast-math, which matters only when optimising. It finds
# nothing installed.
fetch_content() {
    local archives
    need git
    need_setting SWIVEL_DEFLATE_ARCHIVE
    mapfile -t archives < <(local_archives)
    unset "${!GIT_@}"
    export GIT_CONFIG_GLOBAL=/dev/null
    git -C "$copy" -c init.defaultBranch=main init -q
    git -C "$copy" add .
    git -C "$copy" -c user.name=test -c user.email=test@example.invalid commit -qm Swivel
    expect_failure "SWIVEL_FETCH is off: install libsimde-dev" parent -DSWIVEL_FETCH=OFF \
        -DLANGUAGE=CXX "-DURL=file://$copy" -DBUILD_SHARED_LIBS=ON "-DFLAGS=-Og;-ffast-math" \
        "-DCMAKE_FIND_ROOT_PATH=$work/nothing" -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY}=ONLY
    expect_failure "does not match expected value" parent -DSWIVEL_FETCH=ON "${archives[0]}"
    parent "${archives[@]}"
    expect _deps/swivel_simde-src cat "$build/compile_commands.json"
    expect -Og kernel_level
    build_and_run
}

"$1"
