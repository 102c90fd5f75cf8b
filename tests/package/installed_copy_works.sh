#!/usr/bin/env bash
# usage: installed_copy_works.sh SOURCE_DIR BUILD_DIR
# Installs and packs a build outside the checkout, and runs the main job through each copy.
set -euo pipefail
source=$1 build=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
rig=$source/examples/rig.fbx example=$source/examples/print_positions.c

# expect TEXT COMMAND...
expect() {
    local output
    output=$("${@:2}")
    [[ $output == *"$1"* ]] || { echo "no \"$1\" from: ${*:2}" && exit 1; }
}

# The rig's door is at (60, 0, -40) centimetres.
world_json() { "$1" world "$rig" --json | tr -d ' '; }
expect_command() { expect "60,0,-40,1]" world_json "$1"; }
expect_example() { expect "Door: 0.6 0 -0.4" "$1" "$rig"; }

cmake --install "$build" --prefix "$work/first"
mv "$work/first" "$work/moved"
prefix=$work/moved
expect_command "$prefix/bin/swivel"

cmake -S "$source/tests/package/consumer" -B "$work/consumer" "-DCMAKE_PREFIX_PATH=$prefix" \
    "-DEXAMPLE=$example"
cmake --build "$work/consumer"
expect_example "$work/consumer/print_positions"

libraries=$(dirname "$(find "$prefix" -name pkgconfig)")
read -ra flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs swivel_io)
"${CC:-cc}" "$example" "${flags[@]}" -o "$work/by_pkg_config"
LD_LIBRARY_PATH=$libraries expect_example "$work/by_pkg_config"

# completions WORD...: what the shell offers for the last word.
completions() {
    # shellcheck source=packaging/completion.sh disable=SC1091
    source "$prefix/share/bash-completion/completions/swivel"
    COMP_WORDS=(swivel "$@") COMP_CWORD=$#
    _swivel "$prefix/bin/swivel"
    echo "${COMPREPLY[@]}"
}
expect "--apply-root" completions convert --ap
expect "--output" completions convert --o
expect world completions w
for command in $(completions ""); do
    [[ $command == -* ]] || expect "\"$command \"" cat "$prefix/share/man/man1/swivel.1"
done

cpack --config "$build/CPackConfig.cmake" -B "$work/packed"
tar -xzf "$work"/packed/*.tar.gz -C "$work" --strip-components 1
expect_command "$work/bin/swivel"
if command -v dpkg-deb >/dev/null; then
    dpkg-deb --extract "$work"/packed/*.deb "$work/deb"
    expect_command "$work/deb/usr/bin/swivel"
fi
