#!/usr/bin/env bash
# usage: paths_and_streams.sh SWIVEL_EXE
# What only the command for Windows has to get right. Wine shows the host's files as drive Z.
# shellcheck source=tests/package/common.sh disable=SC1091,SC2154
source "$(dirname "$0")/../package/common.sh"
exe=$1
swivel() { wine "$exe" "$@"; }
cd "$work"

# Names beyond any one code page, backslashes, a drive, and over 260 characters.
long=$(printf 'folder%.0s' {1..20})
folder=模型/Ünï😀/$long/$long/$long
mkdir -p "$folder"
cp "$source/examples/arm.fbx" "$folder/рука.fbx"
windows_folder=Z:${work//\//\\}\\${folder//\//\\}
swivel convert "$windows_folder\\рука.fbx" -o "$windows_folder\\腕.glb"
expect equal swivel diff "$folder/рука.fbx" "$folder/腕.glb"
expect_failure "нет.fbx: cannot open the file" swivel world нет.fbx
expect_failure "Is a directory" swivel world 模型

# Streams carry every byte as it is, through pipes too.
swivel convert - -o - < <(cat "$folder/рука.fbx") | cmp - "$folder/腕.glb"
expect equal swivel diff - "$folder/рука.fbx" < <(cat "$folder/腕.glb")
! swivel world "$rig" | grep -q $'\r' || fail "lines end in a carriage return"
swivel bake "$folder/рука.fbx" -o NUL
[[ ! -e NUL ]] || fail "NUL became a file"

# The shell leaves a pattern of files to the program, and one of nodes stays as it is.
mkdir batch && cp "$rig" batch/a.fbx && cp "$rig" batch/B.FBX && cp "$rig" batch/c.fbx_old
swivel convert 'batch\*.fbx' -o "out\\"
[[ $(cd out && echo *) == "B.glb a.glb" ]] || fail "the pattern gave $(ls out)"
expect Door swivel world "$rig" --node '*'

# An output is whole or absent, and the input is known under any spelling.
cp "$rig" same.glb
expect_failure "it is the input" swivel convert same.glb -o '.\SAME.GLB'
expect_failure "cannot write" swivel convert "$rig" -o 'absent\a.glb'
echo old >old.glb
swivel convert "$rig" -o old.glb
expect equal swivel diff "$rig" old.glb
[[ -z $(find . -name '*.tmp') ]] || fail "a temporary file is left"

# Side files stay within the model's folder.
mkdir -p model/sub && head -c 12 /dev/zero | tee outside.bin >model/sub/ü.bin
with_uri() {
    printf '{"asset":{"version":"2.0"},"buffers":[{"byteLength":12,"uri":"%s"}],
        "bufferViews":[{"buffer":0,"byteLength":12}],"nodes":[{"mesh":0}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":1,"type":"VEC3"}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":0}]}]}' "$1" >model/a.gltf
    swivel bake 'model\a.gltf' "${@:2}"
}
for uri in 'sub\\Ü.BIN' "Z:$work/model/sub/ü.bin"; do with_uri "$uri"; done
for uri in '..\\outside.bin' "Z:$work/outside.bin" Z:outside.bin "$work/outside.bin" \
    "//?/Z:$work/outside.bin"; do
    expect_failure "is outside" with_uri "$uri"
done
with_uri ../outside.bin --asset-root .

# Encodings go by the names that iconv has for them.
for pair in cp1251:Рука Shift_JIS:腕 ISO-8859-2:Łokieć gbk:手臂; do
    sed "s/Door/${pair#*:}/" "$rig" | iconv -t "${pair%:*}" >named.fbx
    expect "${pair#*:}" swivel world named.fbx --encoding "${pair%:*}"
done
