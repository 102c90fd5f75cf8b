# shellcheck shell=bash
# ./dev package and abi: Swivel as its users install it, and as they link it.

SHARED=$BUILD-shared

# It has the types that abidiff reads, and is the build in which warnings are errors.
build_shared() {
    install_packages "${RUN_PACKAGES[@]}"
    configure "$SHARED" BUILD_SHARED_LIBS=ON SWIVEL_WERROR=ON SWIVEL_TESTS=OFF SWIVEL_BENCH=OFF \
        CMAKE_BUILD_TYPE=Release CMAKE_{C,CXX}"_FLAGS_RELEASE=-Og -g -fno-var-tracking"
    build "$SHARED"
}

command_package() {
    install_packages git zsh fish
    configure_tests
    build "$BUILD" swivel_cli
    build_shared
    SWIVEL_SHARED_BUILD=$SHARED SWIVEL_DEFLATE_ARCHIVE=$(fetch_source libdeflate) \
        run_tests "$BUILD" --label-regex package "$@"
}

# The record is that of GCC on x86-64 Linux.
command_abi() {
    local mode=check libraries=("$SHARED"/lib/libswivel{,_io}.so)
    case ${1:-} in
    "") ;;
    --record) mode=record ;;
    --record-break) mode="break" ;;
    *) die "abi takes only --record or --record-break" ;;
    esac
    has_command abidiff || install_packages abigail-tools
    build_shared
    "$ROOT/tests/api/exports_match_headers.sh" "$ROOT/include" "${CC:-cc}" "${libraries[@]}"
    "$ROOT/tests/api/abi_keeps_promise.sh" "$mode" "$ROOT/include" "${CC:-cc}" "${libraries[@]}"
    note "the ABI is as recorded"
}
