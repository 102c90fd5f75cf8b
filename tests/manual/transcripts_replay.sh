#!/usr/bin/env bash
# usage: transcripts_replay.sh PROGRAM_FOLDER LIBRARY_FOLDER COMPILER_COMMAND
# A block that starts with "$ " is a transcript. Its commands must print exactly its other lines, of
# which "..." stands for any number.
# shellcheck source=/dev/null
source "$(dirname "$0")/pages.sh"
read -ra compiler <<<"$3"

# A stand-in for a checkout after ./dev run.
mkdir -p "$WORK/checkout/build/bin"
ln -s "$PWD/examples" "$PWD/include" "$WORK/checkout"
ln -s "$1/swivel" "$WORK/checkout/build/bin"
ln -s "$2" "$WORK/checkout/build/lib"
export LD_LIBRARY_PATH=$2

cc() { command "${compiler[@]}" "$@"; }

replay() (
    cd "$WORK/checkout" || exit
    [[ $page != @(docs/guides/tool|docs/command|docs/edit|docs/limits).md ]] || PATH=$PWD/build/bin:$PATH
    set +e +o pipefail
    while IFS= read -r line; do
        echo "\$ $line"
        eval "$line" 2>&1 </dev/null
    done < <(sed -n 's/^\$ //p' "$1")
)

replays_exactly() {
    local pattern printed
    pattern=$(sed 's/[^[:alnum:] ]/\\&/g; s/^\\\.\\\.\\\.$/*/' "$1")
    # The sign of a number that rounds to zero differs between compilers and SIMD targets.
    printed=$(replay "$1" | sed -E 's/-(0\.0+)\b/\1/g')
    # shellcheck disable=SC2053 # a pattern is meant
    [[ $printed == $pattern ]] || diff -u "$1" - <<<"$printed"
}

for page in "${CHECKED_PAGES[@]}" docs/{command,edit,limits}.md; do
    for block in $(split_blocks "$page"); do
        ! is_transcript "$block" ||
            expect "$(place "$page" "$block"): the transcript differs" replays_exactly "$block"
    done
done
finish
