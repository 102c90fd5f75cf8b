# shellcheck shell=bash
# ./dev bench

bench_clips() {
    install_packages "${RUN_PACKAGES[@]}"
    install_clips_bench
    chmod +x "$CLIPS"/node_modules/fbx2gltf/bin/*/FBX2glTF # npm leaves it without the bit
    quietly "${CC:-cc}" -O2 -o "$CLIPS/measure" "$ROOT/bench/clips/measure.c"
    configure "$BUILD" SWIVEL_IO=ON "$(kept SWIVEL_TESTS "${TEST_PACKAGES[@]}")" \
        "$(kept SWIVEL_BENCH "${BENCH_PACKAGES[@]}")"
    build "$BUILD" swivel_cli
    local cli=$BUILD/bin/swivel
    [[ -x $cli ]] || cli=$BUILD/bin/Release/swivel
    SWIVEL_CLI=${SWIVEL_CLI:-$cli} exec node "$CLIPS/main.js" "$@"
}

command_bench() {
    local argument arguments=() settings=(SWIVEL_BENCH=ON) program=swivel-bench
    for argument; do
        case $argument in
        --baseline | --avx2) program=swivel-bench-${argument#--} ;;
        --clips) program=clips ;;
        --files) program=swivel-bench-files settings+=(SWIVEL_IO=ON) ;;
        --files=*) program=swivel-bench-files settings+=(SWIVEL_IO=ON) arguments+=("${argument#*=}") ;;
        --scaling) program=swivel-bench-scaling settings+=(SWIVEL_IO=ON) ;;
        *) arguments+=("$argument") ;;
        esac
    done
    [[ $program != clips ]] || bench_clips ${arguments[@]+"${arguments[@]}"}
    install_packages "${RUN_PACKAGES[@]}" "${BENCH_PACKAGES[@]}"
    configure "$BUILD" "${settings[@]}" "$(kept SWIVEL_TESTS "${TEST_PACKAGES[@]}")"
    build "$BUILD" "${program//-/_}"
    launch "$program" ${arguments[@]+"${arguments[@]}"}
}
