#!/usr/bin/env bash
# Every block that is not a transcript is a run of lines from a file that the tests build or run,
# but for white space. A block may also list ./dev commands, which must exist.
# shellcheck source=/dev/null
source "$(dirname "$0")/pages.sh"

# Each file becomes one line.
squeeze() {
    awk 'FNR == 1 && NR > 1 { print "" } { gsub(/[ \t]/, ""); printf "%s", $0 } END { print "" }' "$@"
}

is_excerpt() { grep -q '[^ ]' "$1" && grep -qFf <(squeeze "$1") "$2"; }

lists_dev_commands() {
    local program command
    while read -r program command _; do
        [[ $program == ./dev ]] && grep -q "^  $command\\b" <(./dev help) || return
    done <"$1"
}

mapfile -t examples < <(find examples -name '*.[ch]' -o -name '*.sh')
mapfile -t sources < <(find include src tests bench -name '*.[ch]' -o -name '*.cpp')
squeeze "${examples[@]}" >"$WORK/examples"
squeeze "${sources[@]}" >"$WORK/sources"

for page in "${CHECKED_PAGES[@]}"; do
    origin=examples
    [[ " ${MAINTAINER_PAGES[*]} " != *" $page "* ]] || origin=sources
    for block in $(split_blocks "$page"); do
        is_transcript "$block" || lists_dev_commands "$block" ||
            expect "$(place "$page" "$block"): the block is in none of the $origin" \
                is_excerpt "$block" "$WORK/$origin"
    done
done
finish
