#!/usr/bin/env bash
# Measures the figures in the docs again: all of them, or only the named blocks.
# A block lies between the lines "<!-- figures NAME: ARGUMENT... -->" and "<!-- end -->", and holds
# what ./dev bench prints for those arguments. A run that fails leaves its block as it was.
# The argument FOLDER stands for $FBX_FOLDER.
#
# usage: [FBX_FOLDER=PATH] bench/update-figures.sh [NAME...]
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
PAGES=(docs/performance.md docs/scaling.md)
OPENING='^<!-- figures ([a-z]+): (.*) -->$'
CLOSING='<!-- end -->'

# print_block ARGUMENT...
print_block() {
    local output fence='```'
    echo "update-figures: ./dev bench $*" >&2
    output=$(./dev bench "${@/#FOLDER/${FBX_FOLDER-}}" </dev/null)
    # Columns that are aligned by spaces alone need a fixed-width font.
    [[ $output == *$'\n|'* ]] || output=$fence$'text\n'$output$'\n'$fence
    printf '%s\n' "${fence}sh" "./dev bench $*" "$fence" '' "$output"
    printf '\n%s\n' "$CLOSING"
}

# print_page NAME PAGE
print_page() {
    local line arguments
    while IFS= read -r line; do
        printf '%s\n' "$line"
        [[ $line =~ $OPENING ]] || continue
        [[ $1 == "${BASH_REMATCH[1]}" ]] || continue
        read -ra arguments <<<"${BASH_REMATCH[2]}"
        print_block "${arguments[@]}"
        until [[ $line == "$CLOSING" ]]; do IFS= read -r line; done
    done <"$2"
}

for name; do
    grep -qF "<!-- figures $name: " "${PAGES[@]}" && continue
    echo "update-figures: no block is named \"$name\"" >&2
    exit 2
done
draft=$(mktemp)
trap 'rm -f "$draft"' EXIT
read -ra names <<<"${*:-$(sed -En "s/$OPENING/\1/p" "${PAGES[@]}" | tr '\n' ' ')}"
for name in "${names[@]}"; do
    page=$(grep -lF "<!-- figures $name: " "${PAGES[@]}")
    if [[ ($name == files || $name == clips) && -z ${FBX_FOLDER-} ]]; then
        echo "update-figures: set FBX_FOLDER to measure the block \"$name\"" >&2
        continue
    fi
    print_page "$name" "$page" >"$draft"
    cat "$draft" >"$page"
done
