# shellcheck shell=bash
# ./dev abi: the tests' shared libraries against the record, which is that of GCC on x86-64 Linux.

command_abi() {
    local mode=check
    case ${1:-} in
    "") ;;
    --record) mode=record ;;
    --record-break) mode="break" ;;
    *) die "abi takes only --record or --record-break" ;;
    esac
    has_command abidiff || install_packages abigail-tools
    command_test --tests-regex api.exports
    "$ROOT/tests/api/abi_keeps_promise.sh" "$mode" "$ROOT/include" "${CC:-cc}" \
        "$BUILD"/tests/api/shared/lib/libswivel{,_io}.so
    note "the ABI is as recorded"
}
