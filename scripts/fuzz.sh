# shellcheck shell=bash
# ./dev fuzz

FUZZ_TARGETS=(fbx_binary fbx_text gltf)
FUZZ_PACKAGES=(clang libclang-rt-dev llvm)
BRIEF_FUZZ_RUNS=15000

# fuzz_target DIRECTORY TARGET CORPUS LIBFUZZER_OPTION...: new inputs go to CORPUS.
fuzz_target() {
    local directory=$1 target=$2 corpus=$3 log=$1/$2.log
    mkdir -p "$corpus" "$directory/faults"
    note "fuzzing $target"
    # Short stacks make allocation quick; running a fault by itself gives the whole of them.
    if ! ASAN_OPTIONS=malloc_context_size=2:quarantine_size_mb=16 \
        UBSAN_OPTIONS=print_stacktrace=1 "$directory/bin/fuzz_$target" \
        -dict="$ROOT/tests/fuzz/targets/${target%_*}.dict" -artifact_prefix="$directory/faults/" \
        -max_len=8192 -mutate_depth=3 -timeout=20 -rss_limit_mb=1024 -malloc_limit_mb=64 \
        -print_funcs=0 "${@:4}" "$corpus" "$directory/seeds/$target" 2>"$log"; then
        grep -v '^#[0-9]' "$log" >&2
        note "$target found a fault; tests/README.md says what to do with it"
        return 1
    fi
    grep DONE "$log"
}

command_fuzz() {
    local directory=$BUILD-fuzz seconds=${1:-} target targets=("${@:2}") run brief=() status=0
    [[ $seconds =~ ^([1-9][0-9]*)?$ ]] || die "\"$seconds\" is not a number of seconds"
    ((${#targets[@]})) || targets=("${FUZZ_TARGETS[@]}")
    for target in "${targets[@]}"; do
        [[ " ${FUZZ_TARGETS[*]} " == *" $target "* ]] ||
            die "unknown target \"$target\"; expected one of: ${FUZZ_TARGETS[*]}"
    done
    install_packages "${RUN_PACKAGES[@]}" "${FUZZ_PACKAGES[@]}"
    CC=clang CXX=clang++ configure "$directory" SWIVEL_FUZZ=ON SWIVEL_TESTS=OFF SWIVEL_BENCH=OFF \
        SWIVEL_INSTALL=OFF CMAKE_C_FLAGS_RELEASE="-O1 -gline-tables-only"
    build "$directory" fuzz

    rm -rf "${directory:?}"/{seeds,brief}
    mkdir -p "${FUZZ_TARGETS[@]/#/$directory/seeds/}"
    "$directory/bin/fuzz_make_seeds" "$directory/seeds" "$ROOT"/tests/fuzz/seeds/* \
        "$ROOT"/examples/*.{fbx,gltf}
    for target in "${targets[@]}"; do
        if [[ $seconds ]]; then
            fuzz_target "$directory" "$target" "$directory/corpus/$target" \
                -max_total_time="$seconds" -entropic_scale_per_exec_time=1 || status=1
        else
            fuzz_target "$directory" "$target" "$directory/brief/$target" \
                -seed=1 -runs="$BRIEF_FUZZ_RUNS" -reload=0 &
            brief+=($!)
        fi
    done
    for run in ${brief[@]+"${brief[@]}"}; do wait "$run" || status=1; done
    return "$status"
}
