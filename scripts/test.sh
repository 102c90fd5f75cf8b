# shellcheck shell=bash
# ./dev test, tuned, sanitize and races: the tests, plain, tuned and under each sanitizer.

# The tests with these labels have commands of their own.
OWN_COMMANDS='package|engines'

# The setting that leaves out kernels which this CPU could not test.
only_runnable() {
    if grep -qsw avx512f /proc/cpuinfo; then echo SWIVEL_AVX512=ON; else echo SWIVEL_AVX512=OFF; fi
}

configure_tests() {
    install_packages "${RUN_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
    configure "$BUILD" SWIVEL_IO=ON SWIVEL_TESTS=ON "$(kept SWIVEL_BENCH "${BENCH_PACKAGES[@]}")"
}

command_test() {
    configure_tests
    build "$BUILD"
    run_tests "$BUILD" --label-exclude "$OWN_COMMANDS" "$@"
}

# Engines build for their own CPU. This tuning runs on any x86-64, and makes GCC vectorise the most.
command_tuned() {
    [[ $(uname -m) == x86_64 ]] || { note "skipped: the tuning is for x86-64" && return; }
    install_packages "${RUN_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
    configure "$BUILD-tuned" SWIVEL_IO=OFF SWIVEL_TESTS=ON SWIVEL_BENCH=OFF \
        CMAKE_C_FLAGS=-mtune=znver3 "$(only_runnable)"
    build "$BUILD-tuned"
    run_tests "$BUILD-tuned" --tests-regex '\.(baseline|avx2|avx512)$' "$@"
}

# Unless SWIVEL_CONFORMANCE names a corpus they go without, as it would take ten minutes more.
command_sanitize() {
    install_packages "${RUN_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
    configure "$BUILD-sanitize" SWIVEL_SANITIZE=address,undefined SWIVEL_TESTS=ON SWIVEL_BENCH=OFF \
        CMAKE_{C,CXX}"_FLAGS_RELEASE=-O1 -g1" "$(only_runnable)"
    build "$BUILD-sanitize"
    SWIVEL_CONFORMANCE=${SWIVEL_CONFORMANCE:-none} UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1 \
        run_tests "$BUILD-sanitize" "$@"
}

command_races() {
    install_packages "${RUN_PACKAGES[@]}"
    configure "$BUILD-races" SWIVEL_IO=OFF SWIVEL_TESTS=OFF SWIVEL_BENCH=OFF SWIVEL_RACES=ON \
        SWIVEL_SANITIZE=thread CMAKE_C_FLAGS_RELEASE="-O1 -g"
    build "$BUILD-races" races
    ctest --test-dir "$BUILD-races" -C Release --output-on-failure --no-tests=error
}
