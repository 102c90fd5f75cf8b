#!/usr/bin/env bash
# usage: declarations.sh INCLUDE_DIR COMPILER
# Lists what programs rely on and a library's symbols do not show: the header of each function,
# the macros, the values of constants, and the names and order of fields. One fact a line, sorted.
set -euo pipefail
export LC_ALL=C
include=$1 compiler=$2

preprocess() { printf '#include "%s"\n' "$include"/swivel/*.h | "$compiler" -E -P "$@" -x c -; }

functions() {
    (cd "$include" && grep -vE '^ *(/?\*|#)' swivel/*.h) |
        sed -nE 's/^([^:]+):(.* \**)?(swv_\w+)\(.*/function \3 in \1/p'
}

# The version changes with each release, and the other macros left out serve the headers alone.
macros() {
    preprocess -dM | sed -n 's/^#define SWV_/macro SWV_/p' |
        grep -vE '^macro SWV_(API|IO_API|EXPORT|INLINE|BEGIN_DECLS|END_DECLS|MATRIX_CONST)\b' |
        sed -E 's/^(macro SWV_VERSION_[A-Z]+) .*/\1/'
}

# Each enumeration and struct, on a line of its own.
definitions() {
    preprocess | tr -s ' \n' ' ' | grep -oE '(enum|typedef struct swv_\w+) \{[^}]*\}'
}

constants() { grep -oE 'SWV_\w+ = [^,} ]+' | sed 's/^/constant /'; }

# The last field of a struct that can never grow is marked, so that one added after it shows.
fields() {
    awk -F ' ?; ' -v owned="$(dirname "$0")/abi/library_owned.txt" '
        BEGIN { while ((getline line <owned) > 0) grows[line] = 1 }
        /^typedef/ {
            split($0, words, " ")
            name = words[3]
            sub(/^[^{]*\{ /, "")
            fixed = !(name in grows) && $1 != "uint32_t struct_size"
            for (i = 1; i < NF; i++)
                printf "struct %s %02d: %s%s\n", name, i, $i, fixed && i == NF - 1 ? " (last)" : ""
        }'
}

{
    (cd "$include" && printf 'header %s\n' swivel/*.h)
    functions
    macros
    definitions | constants
    definitions | fields
} | sort
