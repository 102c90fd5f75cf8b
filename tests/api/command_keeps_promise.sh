#!/bin/bash
# command_keeps_promise.sh SWIVEL: the command has exactly the flags, statuses and keys in
# command.txt, and the manual, the man page and the completion know them.
set -euo pipefail
export LC_ALL=C
swivel=$1
here=$(cd "$(dirname "$0")" && pwd)
root=$here/../..
record=$here/command.txt
failed=0

# complain HEADING LINES
complain() {
    [[ -n $2 ]] || return 0
    printf '%s\n%s\n\n' "$1" "$2"
    failed=1
}

# lacking FILE: the words on standard input that FILE does not have.
lacking() { sort -u | comm -23 - <(tr -d '\134' <"$1" | tr -cs 'A-Za-z0-9_-' '\n' | sort -u); }

flags() { awk '$2 == "flag" { print $3 }' "$record"; }

# The last part of each key. An engine's parameters are its own, and not in the manual.
keys() { awk '$2 == "key" && $3 !~ /parameters\./ { print $3 }' "$record" | sed 's/.*\.//; s/\[]//'; }

not_completed() {
    local command flag
    # shellcheck source=/dev/null
    source "$root/packaging/completion.sh"
    awk '$2 == "flag" && $3 ~ /^--/ { print $1, $3 }' "$record" | while read -r command flag; do
        COMP_WORDS=("$swivel" "$command" "$flag") COMP_CWORD=2 COMPREPLY=()
        _swivel "$swivel" "$flag" "$command" || true
        [[ " ${COMPREPLY[*]} " == *" $flag "* ]] || echo "$command $flag"
    done
}

facts=$("$here/command_facts.sh" "$swivel")
complain "Removed or changed, which breaks users' scripts:" "$(comm -23 "$record" - <<<"$facts")"
complain "New. To promise it for good, run: $here/command_facts.sh $swivel >$record" \
    "$(comm -13 "$record" - <<<"$facts")"
complain "Keys in src/cli that no run in command_facts.sh shows:" \
    "$(grep -roh 'json, "[a-z0-9_]*"' "$root"/src/cli | cut -d'"' -f2 | lacking "$record")"
complain "Not in docs/command.md:" "$({ flags && keys; } | lacking "$root/docs/command.md")"
complain "Not in the man page:" "$(flags | lacking "$root/packaging/swivel.1")"
complain "Not completed:" "$(not_completed)"
exit $failed
