#!/usr/bin/env bash
# usage: static_link_is_small.sh INCLUDE_DIR COMPILER ARCHIVE
# A program that drops unused sections gains little from three functions.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

size_with() {
    echo '#include <swivel/swivel.h>
          typedef void function(void);
          function *volatile kept[] = {0, '"$1"'};
          int main(void) { return kept[0] != 0; }' |
        "$compiler" -I"$include" -x c - -x none "$archive" -lm -Wl,--gc-sections -o "$work/program"
    size "$work/program" | awk 'NR == 2 { print $4 }'
}

include=$1 compiler=$2 archive=$3
none=$(size_with "")
three=$(size_with "$(printf '(function *)swv_%s_f, ' quat_from_euler quat_slerp trs_to_mat4)")
echo "three functions add $((three - none)) bytes"
((three > none && three - none < 30000))
