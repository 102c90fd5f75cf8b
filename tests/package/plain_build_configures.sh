#!/usr/bin/env bash
# usage: plain_build_configures.sh
# The plain cmake line needs none of the packages of the tests or the benchmark.
# shellcheck source=tests/package/common.sh disable=SC1091,SC2154
source "$(dirname "$0")/common.sh"

bare() { CXX=/bin/false PKG_CONFIG_LIBDIR=$work PKG_CONFIG_PATH='' cmake -S "$source" "$@"; }
expect "No tests" bare -B "$work/build" -DBUILD_SHARED_LIBS=ON
expect "CMAKE_BUILD_TYPE:STRING=Release" cat "$work/build/CMakeCache.txt"
expect swivel_cli cmake --build "$work/build" --target help
expect_failure check bare -B "$work/build" -DSWIVEL_TESTS=ON
