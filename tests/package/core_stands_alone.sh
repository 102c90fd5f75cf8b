#!/usr/bin/env bash
# usage: core_stands_alone.sh
# Without libswivel_io, swivel.h has no file API and no stdio.h: in a parent's build, and installed.
# shellcheck source=tests/package/common.sh disable=SC1091,SC2154
source "$(dirname "$0")/common.sh"

cat >"$work/CMakeLists.txt" <<END
cmake_minimum_required(VERSION 3.21)
project(parent C)
add_subdirectory("$source" swivel)
add_executable(user user.c)
target_link_libraries(user swivel::swivel)
END
cat >"$work/user.c" <<END
#include <swivel/swivel.h>
#if defined(EOF) || defined(SWIVEL_SCENE_H)
#error files are here
#endif
int main(void) { return !swv_version(); }
END
cmake -S "$work" -B "$work/build" -DSWIVEL_IO=OFF -DSWIVEL_INSTALL=ON -DSWIVEL_X86_64=OFF \
    -DCMAKE_C_FLAGS=-O0
cmake --build "$work/build" --parallel 2
"$work/build/user"
cmake --install "$work/build" --prefix "$work/prefix"
"${CC:-cc}" -fsyntax-only "-I$work/prefix/include" "$work/user.c"
! grep -rl 'SWV_IO_API [a-z].*(' "$work/prefix/include" || fail "these headers are libswivel_io's"
