#compdef swivel
# Zsh completion for swivel. What it offers comes from its own help, and so stays current.
local -a choices
if ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then
    choices=(${(f)"$(${(Q)~words[1]} --help |
        sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*   *\(.*\)/\1:\2/p')"})
    _describe command choices
elif ((CURRENT == 2)); then
    compadd -- --help --version
elif [[ $PREFIX == -* ]]; then
    choices=(${(f)"$(${(Q)~words[1]} $words[2] --help 2>/dev/null |
        sed -n '/^Options:/,/^$/s/^  \(-., \)\{0,1\} *\(--[a-z-]*\).*   *\(.*\)/\2:\3/p')"})
    _describe option choices
else
    [[ $words[CURRENT-1] =~ '^--[a-z-]+$' ]] &&
        choices=($(${(Q)~words[1]} $words[2] --help 2>/dev/null |
            sed -n "/^Values of $words[CURRENT-1]:/,/^\$/s/^  //p"))
    if (($#choices)); then _describe value choices; else _files; fi
fi
