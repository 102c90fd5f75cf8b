# shellcheck shell=bash
# ./dev bench

command_bench() {
    local argument arguments=() settings=(SWIVEL_BENCH=ON) program=swivel-bench
    for argument; do
        case $argument in
        --baseline) program=swivel-bench-baseline ;;
        --files) program=swivel-bench-files settings+=(SWIVEL_IO=ON) ;;
        --files=*) program=swivel-bench-files settings+=(SWIVEL_IO=ON) arguments+=("${argument#*=}") ;;
        --scaling) program=swivel-bench-scaling settings+=(SWIVEL_IO=ON) ;;
        *) arguments+=("$argument") ;;
        esac
    done
    install_packages "${RUN_PACKAGES[@]}" "${BENCH_PACKAGES[@]}"
    configure "$BUILD" "${settings[@]}" "$(kept SWIVEL_TESTS "${TEST_PACKAGES[@]}")"
    build "$BUILD" "${program//-/_}"
    launch "$program" ${arguments[@]+"${arguments[@]}"}
}
