#!/usr/bin/env bash
# usage: layers_hold.sh SOURCE_DIR
# A folder of src may include only those above it in the tables of docs/architecture.md, and so may
# a module among those of its own folder. Besides, no file format includes another, and the command
# sees libswivel_io only through its public headers.
set -euo pipefail
cd "$1"

order=$(sed -n 's/^| \(.src[^|]*\)|.*/\1/p' docs/architecture.md | grep -oE 'src/[a-z/]+' | cut -c 5- | xargs)

grep -rnE '^\s*#\s*include\s*"' src | awk -F'"' -v order="$order" '
    function refuse(why) { print $0 ": " why; failed = 1 }
    function folder(path) { sub(/:.*/, "", path); sub(/^src\//, "", path); sub(/\/[^\/]*$/, "", path); return path }
    BEGIN { for (i = split(order, folders, " "); i > 0; i--) rank[folders[i]] = i }
    {
        user = folder($1); used = folder($2)
        from_depth = split(user, from, "/"); to_depth = split(used, to, "/")
        if (!(from[1] in rank) || !(to[1] in rank) || $2 ~ /\.\./)
            refuse("expected a path from src, between folders that the table lists")
        else if (rank[to[1]] > rank[from[1]])
            refuse(to[1] " is below " from[1])
        else if (from[1] == "cli" && (to[1] == "scene" || to[1] == "io"))
            refuse("the command must use the public headers")
        else if (from[1] == "io" && to[1] == "io" && from_depth > 1 && to_depth > 1 && from[2] != to[2])
            refuse("one format uses another")
        else if ((from[1] == "scene" && from_depth > 1 || from[1] == "io" && from_depth > 2) && !(user in rank))
            refuse("the tables lack this module")
        else if (from_depth > 1 && to[1] == from[1] && user in rank && used in rank && rank[used] > rank[user])
            refuse(used " is below " user)
    }
    END { exit failed }'
