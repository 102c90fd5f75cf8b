#!/usr/bin/env bash
# Every swv_ or SWV_ name in the manual and in the headers' comments is declared. Prose may leave
# out _f, and a name that ends in _, or in " functions", stands for those that start with it.
# shellcheck source=/dev/null
source "$(dirname "$0")/pages.sh"

names() { grep -Eoh '\b(swvi?|SWVI?)_[A-Za-z0-9_]+' "$@" | sort -u; }

without_comments() {
    cat "$@" | awk -v RS='[*]/' '{ start = index($0, "/*"); print start ? substr($0, 1, start) : $0 }'
}

spellings() {
    awk '{ print; sub(/_f$/, ""); print; while (sub(/_[^_]*$/, "")) print $0 "_" }' | sort -u
}

# check FILE KNOWN_NAMES
check() {
    local unknown
    unknown=$(comm -23 <(sed 's/ functions/_/' "$1" | names) "$2" | xargs)
    expect "$1: nothing declares $unknown" test -z "$unknown"
}

without_comments include/swivel/*.h | names | spellings >"$WORK/public"
names -r include src cmake tests/support | spellings >"$WORK/all"

for file in "${PAGES[@]}" include/swivel/*.h; do
    if [[ " ${MAINTAINER_PAGES[*]} " == *" $file "* ]]; then
        check "$file" "$WORK/all"
    else
        check "$file" "$WORK/public"
    fi
done
finish
