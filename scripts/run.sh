# shellcheck shell=bash
# ./dev run

command_run() {
    install_packages "${RUN_PACKAGES[@]}"
    configure "$BUILD" SWIVEL_IO=ON "$(kept SWIVEL_TESTS "${TEST_PACKAGES[@]}")" \
        "$(kept SWIVEL_BENCH "${BENCH_PACKAGES[@]}")"
    build "$BUILD" swivel_cli
    names_a_file "$@" || set -- "$ROOT/examples/rig.fbx" "$@"
    launch swivel world "$@"
}

# Whether the arguments of `swivel world` hold anything besides options and their values.
names_a_file() {
    while (($#)); do
        case $1 in
        --json | --help | -h | --*=*) ;;
        --?*) (($# < 2)) || shift ;;
        *) return 0 ;;
        esac
        shift
    done
    return 1
}
