#!/usr/bin/env bash
# usage: abi_keeps_promise.sh check|record|break INCLUDE_DIR COMPILER LIBRARY...
# Compares the headers, and shared libraries with debug information, with the record in abi/.
# An addition fails until it is recorded, and a break until it is recorded as one.
set -euo pipefail
export LC_ALL=C
here=$(cd "$(dirname "$0")" && pwd)
record=$here/abi
now=$(mktemp -d)
trap 'rm -r "$now"' EXIT

describe() {
    abidw --suppressions "$record/opaque.suppr" --exported-interfaces-only --drop-undefined-syms \
        --no-corpus-path --no-comp-dir-path --no-show-locs --short-locs --no-elf-needed \
        --no-parameter-names --no-write-default-sizes --type-id-style hash "$1"
}

# abidiff lets any struct gain fields at its end: declarations.txt knows which ones may.
printf '[suppress_type]\ntype_kind = struct\nhas_data_member_inserted_at = end\n' >"$now/growth"

# breaks FOLDER: prints each way in which the present state breaks the record in FOLDER.
breaks() {
    local file report
    comm -23 "$1/declarations.txt" "$now/declarations.txt" | sed 's/^/gone or changed: /'
    for file in "$1"/*.abi; do
        report=$(abidiff --no-default-suppression --no-added-syms --suppressions "$now/growth" \
            "$file" "$now/${file##*/}" 2>&1) || echo "${file##*/}: $report"
    done
}

# A clean comparison means something only if a break would show: here, in a function's types.
sees_a_break() {
    local other=$now/other
    mkdir "$other"
    cp "$now"/{declarations.txt,libswivel.abi} "$other"
    sed -i "/<function-decl name='swv_quat_slerp_f'/{n;d}" "$other/libswivel.abi"
    [[ $(breaks "$other") == *swv_quat_slerp_f* ]]
}

"$here/declarations.sh" "$2" "$3" >"$now/declarations.txt"
for library in "${@:4}"; do
    name=${library##*/}
    describe "$library" >"$now/${name%%.*}.abi"
done
sees_a_break || { echo "abidiff misses a changed function" && exit 1; }

broken=$(breaks "$record")
if [[ -n $broken ]]; then
    printf 'This breaks programs written against a release:\n%s\n' "$broken"
    [[ $1 == break ]] || exit 1
    cp "$now"/{declarations.txt,*.abi} "$record"
fi
added=$(comm -13 "$record/declarations.txt" "$now/declarations.txt")
if [[ -n $added && $1 != check ]]; then
    cp "$now"/{declarations.txt,*.abi} "$record"
elif [[ -n $added ]]; then
    printf 'New. To promise it for good, run ./dev abi --record:\n%s\n' "$added"
    exit 1
fi
