#!/usr/bin/env bash
# usage: layers_hold.sh SOURCE_DIR
# A folder of src may include only those above it in the table of docs/architecture.md. Besides, no
# file format includes another, and the command sees libswivel_io only through its public headers.
set -euo pipefail
cd "$1"

order=$(sed -n 's,^| .src/\([a-z]*\). |.*,\1,p' docs/architecture.md | xargs)

grep -rnE '^\s*#\s*include\s*"' src | awk -F'"' -v order="$order" '
    function refuse(why) { print $0 ": " why; failed = 1 }
    BEGIN { for (i = split(order, folders, " "); i > 0; i--) rank[folders[i]] = i }
    {
        from_depth = split($1, from, "/") - 2
        to_depth = split($2, to, "/") - 1
        if (!(from[2] in rank) || !(to[1] in rank) || $2 ~ /\.\./)
            refuse("expected a path from src, between folders that the table lists")
        else if (rank[to[1]] > rank[from[2]])
            refuse(to[1] " is below " from[2])
        else if (from[2] == "cli" && (to[1] == "scene" || to[1] == "io"))
            refuse("the command must use the public headers")
        else if (from[2] == "io" && to[1] == "io" && from_depth > 1 && to_depth > 1 && from[3] != to[2])
            refuse("one format uses another")
    }
    END { exit failed }'
