#!/usr/bin/env bash
# usage: exports_match_headers.sh INCLUDE_DIR COMPILER LIBRARY...
# Between them the libraries must export each public function once, and nothing else.
set -euo pipefail
export LC_ALL=C

declared=$(printf '#include "%s"\n' "$1"/swivel/*.h | "$2" -I"$1" -E -P -x c - |
    grep -v '^typedef' | grep -oE '\bswv_[a-z0-9_]+\(' | tr -d '(' | sort -u)
exported=$(for library in "${@:3}"; do nm -D --defined-only "$library" || exit; done |
    awk '$3 !~ /^(_init|_fini|_edata|_end|__bss_start)$/ { print $3 }' | sort)

diff -U0 --label "declared in the headers" --label "exported by the libraries" \
    <(echo "$declared") <(echo "$exported")
