#!/usr/bin/env bash
# Every relative link leads to a file, and to a heading if it names one. Every page is linked to
# from the README.
# shellcheck source=/dev/null
source "$(dirname "$0")/pages.sh"

anchors() {
    outside_blocks "$1" | sed -n 's/^##* //p' | tr '[:upper:] ' '[:lower:]-' | tr -cd 'a-z0-9_\n-'
}

# resolves PAGE LINK
resolves() {
    local file=$1
    [[ $2 == '#'* ]] || file=$(dirname "$1")/${2%%#*}
    [[ -e $file ]] && { [[ $2 != *'#'* ]] || grep -qxFe "${2#*#}" <(anchors "$file"); }
}

for page in "${PAGES[@]}"; do
    while read -r link; do
        [[ $link == *://* ]] || expect "$page: $link leads nowhere" resolves "$page" "$link"
    done < <(outside_blocks "$page" | grep -o '\]([^) ]*)' | sed 's/^](//; s/)$//')
    [[ $page == README.md ]] || expect "README.md has no link to $page" grep -qF "($page" README.md
done
finish
