#!/usr/bin/env bash
# usage: shell_completes.sh BUILD_DIR bash|zsh|fish
# The installed completion offers commands, options and values, and the man page has every command.
# shellcheck source=tests/package/common.sh disable=SC1091,SC2154,SC2016
source "$(dirname "$0")/common.sh"
need "$2"
cmake --install "$1" --prefix "$work" >/dev/null
PATH=$work/bin:$PATH

# in_SHELL WORD...: what the shell offers for the last word, one to a line.
in_bash() {
    source "$work/share/bash-completion/completions/swivel"
    COMP_WORDS=(swivel "$@") COMP_CWORD=$#
    _swivel swivel
    printf '%s\n' "${COMPREPLY[@]}"
}

# Zsh completes only at a terminal, so this stands in for the function that would show the list.
in_zsh() {
    zsh -fc 'fpath=($0); words=(swivel "$@") CURRENT=$(($# + 1)) PREFIX=$@[-1]
        _describe() { print -l -- ${(M)${${(P)2}%%:*}:#$PREFIX*}; }
        autoload _swivel && _swivel' "$work/share/zsh/site-functions" "$@"
}

in_fish() {
    HOME=$work fish --no-config -c 'source $argv[1]; complete -C $argv[2]' \
        "$work/share/fish/vendor_completions.d/swivel.fish" "swivel $*" | cut -f1
}

offers() { [[ $("in_$shell" "${@:2}") == "$1" ]] || fail "not just $1 for: ${*:2}"; }
shell=$2
offers world wo
offers rotation rot
offers --apply-root convert --ap
offers --output convert rig.fbx --ou
offers unreal-actor world rig.fbx --to unreal-
offers usd-z-up convert --to usd-
offers jolt colliders --engine j
for command in $("in_$shell" ""); do
    [[ $command == -* ]] || expect "\"$command \"" cat "$work/share/man/man1/swivel.1"
done
