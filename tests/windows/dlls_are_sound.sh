#!/usr/bin/env bash
# usage: dlls_are_sound.sh BUILD_DIR
# Installs the DLLs, looks into them, and runs programs in C and C++ that link them.
# shellcheck source=tests/package/common.sh disable=SC1091,SC2154
source "$(dirname "$0")/../package/common.sh"
mingw=x86_64-w64-mingw32 prefix=$work/prefix
cmake --install "$1" --prefix "$prefix"

"$mingw-objdump" -p "$prefix"/bin/*.dll >"$work/tables"
sed -n '/^\[Ordinal\/Name Pointer\] Table/,/^$/s/.*\] \([a-z_]\)/\1/p' "$work/tables" | LC_ALL=C sort |
    diff <(grep -oP '^function \Kswv_\w+' "$source/tests/api/abi/declarations.txt" | LC_ALL=C sort -u) - ||
    fail "the DLLs must export the public functions, and nothing else"
! grep 'DLL Name:' "$work/tables" | grep -viE 'kernel32|advapi32|msvcrt|api-ms-win-crt|libswivel' ||
    fail "a DLL needs more than Windows has"

"$mingw-objdump" -d --no-show-raw-insn "$prefix/bin/libswivel.dll" | grep '%[yz]mm' >"$work/avx" ||
    fail "there are no AVX kernels"
! grep -m3 -E 'vmov(ap[sd]|dqa[0-9]*) .*\(' "$work/avx" || fail "aligned AVX moves can crash on the Win64 stack"

# They are unoptimised, so they call the inline functions too.
cmake -S "$source/tests/package/consumer" -B "$work/consumer" "-DCMAKE_PREFIX_PATH=$prefix" \
    --toolchain "$source/cmake/windows-mingw.cmake" -DCMAKE_{C,CXX}_FLAGS="-Wall -Wextra -Werror" \
    -DCMAKE_EXE_LINKER_FLAGS="-static-libgcc -static-libstdc++" "-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=$prefix/bin"
cmake --build "$work/consumer"
wine "$prefix/bin/use_core.exe"
wine "$prefix/bin/use_core_cxx.exe"
expect "Door: 0.6 0 -0.4" wine "$prefix/bin/print_positions.exe" "$rig"
