#!/usr/bin/env bash
# usage: publish.sh FILE OUT.glb
# A step of an asset pipeline: refuses a file with shear or a scale of zero, converts it, and confirms
# that nothing moved. Exits with 0 if done, 1 if the file is refused and 2 for an error.
set -euo pipefail
file=$1 out=$2

report=$(swivel check "$file" --json) || (($? == 1)) || exit 2
faults=$(jq -r '.files[].findings[] | select(.kind | IN("shear", "inherit_mode", "zero_scale"))
    | "\(.path): \(.problem)"' <<<"$report")
[[ -z $faults ]] || { echo "$faults" && exit 1; }

swivel convert "$file" -o "$out"
differences=$(swivel diff "$file" "$out") || { echo "$differences" && rm "$out" && exit 1; }
echo "published $out"
