#!/usr/bin/env bash
# usage: dll_is_sound.sh TOOL_PREFIX DLL STATIC_LIBRARY
# What can be known of the Windows libraries without running them.
# shellcheck source=tests/package/common.sh disable=SC1091,SC2154
source "$(dirname "$0")/common.sh"
export LC_ALL=C

"$1-objdump" -p "$2" >"$work/tables"
"$1-nm" --defined-only --extern-only "$3" | awk '$3 ~ /^swv_/ { print $3 }' | sort >"$work/public"
expect swv_version cat "$work/public"
sed -n '/^\[Ordinal\/Name Pointer\] Table/,/^$/s/.*\] \([a-z_]\)/\1/p' "$work/tables" | sort |
    diff "$work/public" - || fail "the DLL must export the public functions, and nothing else"
! grep 'DLL Name:' "$work/tables" | grep -viE 'kernel32|msvcrt|api-ms-win-crt' ||
    fail "the DLL needs more than Windows has"

for library in "$2" "$3"; do
    "$1-objdump" -d --no-show-raw-insn "$library" | grep -F %ymm >"$work/avx" ||
        fail "$library has no AVX2 kernels"
    ! grep -m3 -E 'vmov(ap[sd]|dqa) .*\(' "$work/avx" ||
        fail "$library has aligned AVX moves, which can crash on the Win64 stack"
done
