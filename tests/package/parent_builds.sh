#!/usr/bin/env bash
# usage: parent_builds.sh subdirectory|fetch_content
# Builds a copy of the source as part of another project, and runs the main job there.
# shellcheck source=tests/package/common.sh disable=SC1091,SC2154
source "$(dirname "$0")/common.sh"
copy="$work/third party" build=$work/build
export CCACHE_BASEDIR=$work

mkdir "$copy"
cp -R "$source"/{CMakeLists.txt,LICENSE,bench,cmake,examples,include,packaging,src,tests} "$copy"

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

# A C++ project with shared libraries and -ffast-math, which matters only when optimising.
fetch_content() {
    need git
    unset "${!GIT_@}"
    export GIT_CONFIG_GLOBAL=/dev/null
    git -C "$copy" -c init.defaultBranch=main init -q
    git -C "$copy" add .
    git -C "$copy" -c user.name=test -c user.email=test@example.invalid commit -qm Swivel
    parent -DLANGUAGE=CXX "-DURL=file://$copy" -DBUILD_SHARED_LIBS=ON "-DFLAGS=-Og;-ffast-math"
    expect -Og kernel_level
    build_and_run
}

"$1"
