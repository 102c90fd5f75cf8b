# shellcheck shell=bash
# ./dev clang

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
