# shellcheck shell=bash
# ./dev test, tuned, sanitize and races: the tests, plain, tuned and under each sanitizer.

command_test() {
    install_packages "${RUN_PACKAGES[@]}" "${TEST_PACKAGES[@]}" git zsh fish
    install_node_packages
    configure "$BUILD" SWIVEL_IO=ON SWIVEL_TESTS=ON "$(kept SWIVEL_BENCH "${BENCH_PACKAGES[@]}")"
    build "$BUILD"
    run_tests "$BUILD" "$@"
}

# Engines build for their own CPU. This tuning runs on any x86-64, and makes GCC vectorise the most.
command_tuned() {
    [[ $(uname -m) == x86_64 ]] || { note "skipped: the tuning is for x86-64" && return; }
    install_packages "${RUN_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
    configure "$BUILD-tuned" SWIVEL_IO=OFF SWIVEL_TESTS=ON SWIVEL_BENCH=OFF \
        CMAKE_C_FLAGS=-mtune=znver3
    build "$BUILD-tuned"
    run_tests "$BUILD-tuned" --tests-regex '\.(baseline|avx2|avx512)$' "$@"
}

command_sanitize() {
    install_packages "${RUN_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
    configure "$BUILD-sanitize" SWIVEL_SANITIZE=address,undefined SWIVEL_TESTS=ON SWIVEL_BENCH=OFF
    build "$BUILD-sanitize"
    UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1 run_tests "$BUILD-sanitize" "$@"
}

command_races() {
    install_packages "${RUN_PACKAGES[@]}"
    configure "$BUILD-races" SWIVEL_IO=OFF SWIVEL_TESTS=OFF SWIVEL_BENCH=OFF SWIVEL_RACES=ON \
        SWIVEL_SANITIZE=thread CMAKE_C_FLAGS_RELEASE="-O1 -g"
    build "$BUILD-races" races
    ctest --test-dir "$BUILD-races" -C Release --output-on-failure --no-tests=error
}
