#!/usr/bin/env bash
# Measures the figures of docs/performance.md again: all of them, or only the named blocks.
# A block lies between the lines "<!-- figures NAME: ARGUMENT... -->" and "<!-- end -->", and holds
# what ./dev bench prints for those arguments. A run that fails leaves its block as it was.
#
# usage: bench/update-figures.sh [NAME...]
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
PAGE=docs/performance.md
OPENING='^<!-- figures ([a-z]+): (.*) -->$'
CLOSING='<!-- end -->'

# print_block ARGUMENT...
print_block() {
    local output fence='```'
    echo "update-figures: ./dev bench $*" >&2
    output=$(./dev bench "$@" </dev/null)
    # Columns that are aligned by spaces alone need a fixed-width font.
    [[ $output == *$'\n|'* ]] || output=$fence$'text\n'$output$'\n'$fence
    printf '%s\n' "${fence}sh" "./dev bench $*" "$fence" '' "$output"
    printf '\n%s\n' "$CLOSING"
}

# print_page NAME
print_page() {
    local line arguments
    while IFS= read -r line; do
        printf '%s\n' "$line"
        [[ $line =~ $OPENING ]] || continue
        [[ $1 == "${BASH_REMATCH[1]}" ]] || continue
        read -ra arguments <<<"${BASH_REMATCH[2]}"
        print_block "${arguments[@]}"
        until [[ $line == "$CLOSING" ]]; do IFS= read -r line; done
    done <"$PAGE"
}

for name; do
    grep -qF "<!-- figures $name: " "$PAGE" && continue
    echo "update-figures: $PAGE has no block named \"$name\"" >&2
    exit 2
done
draft=$(mktemp)
trap 'rm -f "$draft"' EXIT
read -ra names <<<"${*:-$(sed -En "s/$OPENING/\1/p" "$PAGE" | tr '\n' ' ')}"
for name in "${names[@]}"; do
    print_page "$name" >"$draft"
    cat "$draft" >"$PAGE"
done
