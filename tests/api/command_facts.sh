#!/bin/bash
# command_facts.sh SWIVEL: prints the flags, exit statuses and JSON keys that the command has, one a
# line. command.txt is the record of this output.
set -euo pipefail
export LC_ALL=C
swivel=$1
examples=$(dirname "$0")/../../examples
rig=$examples/rig.fbx arm=$examples/arm.fbx stack=$examples/stack.gltf
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# shellcheck disable=SC2016 # jq's variables
KEYS='
def is_vector: type == "array" and length > 0 and all(type == "number");
def keys_below($path):
    if is_vector then "\($path) number[\(length)]"
    else "\($path) \(type)",
        (objects | to_entries[] | .key as $key | .value | keys_below("\($path).\($key)")),
        (arrays | .[] | keys_below("\($path)[]"))
    end;
to_entries[] | .key as $key | .value | "\($command) key " + keys_below($key)'

# From help's "  -o, --output OUT   meaning".
flags() {
    "$swivel" "$1" --help | sed '1,/^Options:/d; /^$/,$d; s/^  //; s/   .*//; s/, / /' |
        awk -v command="$1" '{
            for (i = 1; $i ~ /^-/; i++) print command, "flag", $i ($NF ~ /^-/ ? "" : " VALUE")
        }'
}

# run COMMAND ARGUMENT...
run() {
    local status=0
    "$swivel" "$@" >"$scratch/out" 2>/dev/null || status=$?
    echo "$1 status $status"
    [[ " $* " != *" --json "* ]] || jq -r --arg command "$1" "$KEYS" "$scratch/out"
}

# A warning, a stored matrix and a collider that is flattened.
odd=$scratch/odd.gltf
jq '.nodes[0].rotation = [0, 0, 0, 0] | .nodes[1].scale = [0, 1, 1] | .nodes[2].rotation = [0, 1, 0, 0]
    | .nodes += [{name: "Lean", matrix: [1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]}]' "$stack" >"$odd"
# The arm with a turn of 340 degrees between two keys, and with an elbow that shears as it bends.
sed 's/a: 0,90/a: 170,-170/' "$arm" >"$scratch/jump.fbx"
sed 's/"Model::Shoulder".*/& Properties70: { P: "Lcl Scaling","","","",2,1,1 }/
     s/P: "Lcl Translation".*/& P: "InheritType","","","",0/' "$arm" >"$scratch/sheared.fbx"
jq '.nodes[].translation |= (. // [0, 0, 0] | [.[0], .[2], -.[1]])' "$stack" >"$scratch/turned.gltf"

# Between them, these runs must show every key.
runs() {
    local command engine
    for command in world bake colliders; do
        run "$command" "$arm" --time 0.5 --json
        run "$command" "$odd" --json
    done
    for engine in bullet jolt physx ode godot rapier; do
        run colliders "$stack" --engine "$engine" --json
    done
    run colliders "$examples/../tests/cases/physics/filters.gltf" --json
    run colliders "$examples/../tests/cases/physics/khr_mass.gltf" --json
    run draw "$rig" -o -
    run rotation quat 0 0 0 2 --to-order all --json
    run convert "$odd" -o /dev/null --json
    run convert "$scratch/sheared.fbx" -o /dev/null --range 5:6 --json
    run convert "$arm" "$scratch/lost.fbx" -o "$scratch/folder" --json
    run world "$examples/../tests/cases/files/target_camera.fbx" --json
    run edit "$arm" -o /dev/null --node Shoulder --remove --node Sleeve --remove --json
    run edit "$arm" -o /dev/null --add-clip "$scratch/sheared.fbx" --json
    run diff "$rig" "$rig" --json
    run diff "$stack" "$odd" --json
    run diff "$stack" "$scratch/turned.gltf" --json
    run diff "$arm" "$scratch/jump.fbx" --json
    run check "$arm" --json
    run check "$odd" "$scratch/jump.fbx" --json
    run check "$scratch/absent" --json
    run explain "$rig" Hand --json
    run explain "$arm" Elbow --time 0.5 --json
    run explain "$odd" Lean --json
    run explain "$odd" Cone --json
}

{
    for command in $("$swivel" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
        flags "$command"
        run "$command"
    done
    run --help
    run --version
    runs
} | sort -u
