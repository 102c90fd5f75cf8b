# shellcheck shell=bash
# Bash completion for swivel. What it offers comes from its own help, and so stays current.
_swivel() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices=
    if ((COMP_CWORD == 1)); then
        choices="--help --version $("$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p')"
    elif [[ $word == -* ]]; then
        choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -n '/^Options:/,/^$/s/^  \(-., \)\{0,1\} *\(--[a-z-]*\).*/\2/p')
    elif [[ $before =~ ^--[a-z-]+$ ]]; then
        choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -n "/^Values of $before:/,/^\$/s/^  //p")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _swivel swivel
