# Fish completion for swivel. What it offers comes from its own help, and so stays current.
function __swivel_commands
    set -l words (commandline -opc)
    $words[1] --help | sed -n '/^Commands:/,/^$/p' |
        string replace -rf '^  ([a-z]+).*  +(.*)' '$1\t$2'
end

function __swivel_options
    set -l words (commandline -opc)
    $words[1] $words[2] --help 2>/dev/null | sed -n '/^Options:/,/^$/p' |
        string replace -rf '^  (?:-., )? *(--[a-z-]+).*  +(.*)' '$1\t$2'
end

# Fails unless the word before is an option whose values are listed.
function __swivel_values
    set -l words (commandline -opc)
    string match -qr -- '^--[a-z-]+$' $words[-1]; or return
    $words[1] $words[2] --help 2>/dev/null | sed -n "/^Values of $words[-1]:/,/^\$/s/^  //p" |
        string match -ra '\S+'
end

complete -c swivel -n '__swivel_values >/dev/null' -f -a '(__swivel_values)'
complete -c swivel -n __fish_use_subcommand -f -a '(__swivel_commands)'
complete -c swivel -n __fish_use_subcommand -l help -d 'show the commands'
complete -c swivel -n __fish_use_subcommand -l version -d 'show the version and the SIMD target'
complete -c swivel -n 'not __fish_use_subcommand; and string match -q -- "-*" (commandline -ct)' \
    -a '(__swivel_options)'
