#!/usr/bin/env bash
# Measures the tables in bench/results again: all of them, or only the named ones. A run that fails
# leaves its file as it was. docs/performance.md quotes a few figures, so read it afterwards.
#
# usage: [FBX_FOLDER=PATH] bench/update-figures.sh [NAME...]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Each file, and the arguments of ./dev bench for it.
declare -A RUNS=(
    [cached.csv]="--milliseconds 200 --chart docs/pictures/speed.svg"
    [avx2.csv]="--avx2 --milliseconds 100"
    [sse2.csv]="--baseline --milliseconds 100"
    [large.csv]="--headline --precision float --count 2000000 --milliseconds 1000"
    [scaling.csv]="--scaling --brief --largest 1000000 --format fbx,glb --shape wide,skin,crowd"
    [python.csv]="--python"
    [wasm.csv]="--wasm"
    [files.txt]="--files FOLDER"
    [clips.txt]="--clips FOLDER --generated"
)

# A Markdown table becomes rows, and the text around it comments.
as_csv() {
    awk -F ' *[|] *' '
        !/^[|]/ { if ($0) print "# " $0; next }
        /^[-|: ]*$/ { next }
        { for (i = 2; i < NF; i++) printf "%s%s", $i ~ /,/ ? "\"" $i "\"" : $i, i < NF - 1 ? "," : "\n" }'
}

(($#)) || set -- "${!RUNS[@]}"
for name; do
    file=${name%.*}.csv
    [[ ${RUNS[$file]:-} ]] || file=${name%.*}.txt
    read -ra arguments <<<"${RUNS[$file]:?no table is named $name}"
    if [[ ${arguments[*]} == *FOLDER* && -z ${FBX_FOLDER:-} ]]; then
        echo "update-figures: set FBX_FOLDER to measure $file" >&2
        continue
    fi
    output=$(./dev bench "${arguments[@]/#FOLDER/${FBX_FOLDER:-}}" </dev/null)
    [[ $file != *.csv ]] || output=$(as_csv <<<"$output")
    printf '# ./dev bench %s\n%s\n' "${arguments[*]}" "$output" >"bench/results/$file"
done
