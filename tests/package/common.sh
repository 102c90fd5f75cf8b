# shellcheck shell=bash disable=SC2034 # the tests use the variables
# What the tests of this folder share. Each works in a fresh folder outside the checkout.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
source=$(cd "$here/../.." && pwd)
rig=$source/examples/rig.fbx
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() { echo "FAILED: $*" >&2 && exit 1; }

# Skips the test on a machine that lacks one of these programs.
need() {
    local program
    for program; do
        command -v "$program" >/dev/null || { echo "SKIPPED: no $program" && exit 77; }
    done
}

need_setting() { [[ ${!1:-} ]] || { echo "SKIPPED: ./dev package sets $1" && exit 77; }; }

# expect TEXT COMMAND...
expect() {
    local output
    output=$("${@:2}") || fail "${*:2}"
    [[ $output == *"$1"* ]] || fail "no \"$1\" from ${*:2}: $output"
}

# expect_failure TEXT COMMAND...: CMake wraps its messages, so all spacing counts as one space.
expect_failure() {
    local output
    ! output=$("${@:2}" 2>&1) || fail "no failure from ${*:2}"
    expect "$1" tr -s ' \n' ' ' <<<"$output"
}

# The rig's door is at (60, 0, -40) centimetres.
world_json() { "$1" world "$rig" --json | tr -d ' '; }
expect_command() { expect "60,0,-40,1]" world_json "$1"; }
expect_example() { expect "Door: 0.6 0 -0.4" "$1" "$rig"; }
