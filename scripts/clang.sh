# shellcheck shell=bash
# ./dev clang and wide

# The tests that it leaves out build Swivel once more, or run Node: ./dev test has them.
command_clang() {
    local directory=$BUILD-clang
    install_packages "${RUN_PACKAGES[@]}" "${TEST_PACKAGES[@]}" clang
    configure_with_clang "$directory" SWIVEL_WERROR=ON
    build "$directory"
    run_tests "$directory" \
        --exclude-regex '^package\.parent_|_shared$|^api\.exports$|^interop$' "$@"
}

# configure_with_clang DIRECTORY NAME=VALUE...
configure_with_clang() {
    CC=clang CXX=clang++ configure "$@" SWIVEL_IO=ON SWIVEL_TESTS=ON SWIVEL_BENCH=OFF
}

# Clang, because GCC takes a vector that is wider than the CPU's apart into single reals.
command_wide() {
    [[ $(uname -m) == x86_64 ]] || { note "skipped: the 512-bit lanes are for x86-64" && return; }
    install_packages "${RUN_PACKAGES[@]}" "${TEST_PACKAGES[@]}" clang
    CC=clang CXX=clang++ configure "$BUILD-wide" SWIVEL_PORTABLE_512=ON SWIVEL_WERROR=ON \
        SWIVEL_IO=OFF SWIVEL_TESTS=ON SWIVEL_BENCH=OFF CMAKE_C_FLAGS_RELEASE=-O1
    build "$BUILD-wide"
    run_tests "$BUILD-wide" --tests-regex '\.(avx2|avx512|same_bits)$' "$@"
}
