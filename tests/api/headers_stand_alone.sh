#!/usr/bin/env bash
# usage: headers_stand_alone.sh INCLUDE_DIR COMPILER FLAG...
# Each public header must compile with nothing before it, twice over, without a warning.
set -euo pipefail

status=0
for header in "$1"/swivel/*.h; do
    line="#include <swivel/${header##*/}>"
    if ! printf '%s\n' "$line" "$line" |
        "${@:2}" -I"$1" -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -fsyntax-only -; then
        echo "$header does not compile alone"
        status=1
    fi
done
exit "$status"
