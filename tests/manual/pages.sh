# shellcheck shell=bash disable=SC2034 # the tests use the lists
# What the tests of the manual share. They run at the top of the project.
set -euo pipefail
export LC_ALL=C

PAGES=(*.md docs/*.md docs/guides/*.md tests/README.md)
# Every block in these is an excerpt of a file or a transcript that is replayed.
CHECKED_PAGES=(README.md CONTRIBUTING.md docs/guides/*.md)
# These also name what is private.
MAINTAINER_PAGES=(CONTRIBUTING.md docs/architecture.md tests/README.md)

WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
FAILURES=0 CHECKS=0

# expect MESSAGE COMMAND...
expect() {
    CHECKS=$((CHECKS + 1))
    "${@:2}" || { echo "$1" && FAILURES=$((FAILURES + 1)); }
}

finish() {
    echo "$CHECKS checked, $FAILURES wrong"
    ((CHECKS > 0 && FAILURES == 0))
}

# split_blocks PAGE: writes each fenced block to a file named LINE.LANGUAGE, and lists those files.
split_blocks() {
    awk -v folder="$(mktemp -d -p "$WORK")" '
        /^ *```/ && file { close(file); print file; file = ""; next }
        /^ *```/ { sub(/^ *```/, ""); file = folder "/" NR "." $0; printf "" >file; next }
        file { print >file }' "$1"
}

# place PAGE BLOCK
place() {
    local name=${2##*/}
    echo "$1:${name%.*}"
}

is_transcript() { [[ $(head -c 2 "$1") == '$ ' ]]; }
outside_blocks() { awk '/^ *```/ { inside = !inside; next } !inside' "$1"; }
