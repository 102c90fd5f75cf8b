# shellcheck shell=bash
# ./dev docs, pictures and sample: what the manual is made with.

DOCS_THEME=${DOCS_THEME:-/usr/share/doxygen-awesome-css}

# Doxygen passes over a header without a @file comment in silence, and all that it declares.
header_faults() {
    local header
    for header in "$ROOT"/include/swivel/*.h; do
        grep -q @file "$header" || echo "$header: no @file comment"
        grep -qwF "${header##*/}" "$ROOT/docs/reference/front_page.dox" ||
            echo "$header: not listed in docs/reference/front_page.dox"
    done
}

command_docs() {
    local out=$BUILD/reference version faults
    install_packages doxygen
    [[ -d $DOCS_THEME ]] || install_packages doxygen-awesome-css
    version=$(sed -n 's/^#define SWV_VERSION_STRING "\(.*\)"/\1/p' "$ROOT/include/swivel/base.h")
    rm -rf "$out"
    mkdir -p "$out"
    (cd "$ROOT" && OUT=$out VERSION=$version THEME=$DOCS_THEME doxygen docs/reference/Doxyfile)
    # A field whose name says it all needs no comment.
    faults=$(header_faults && sed '/(variable) of struct .* is not documented/d' "$out/warnings.txt")
    [[ -z $faults ]] || die "the reference is incomplete:"$'\n'"$faults"
    note "wrote $out/index.html"
}

command_pictures() {
    install_packages python3-pil
    make_wheel
    quietly "$BUILD/venv/bin/pip" install --no-index "$BUILD"/dist/*.whl
    cd "$ROOT" || return
    local swivel=$BUILD-wheel/bin/swivel
    "$swivel" edit examples/robot/robot.fbx -o "$BUILD/robot.glb" --add-clip examples/robot/walk.fbx --in-place
    "$swivel" draw examples/robot/robot.fbx --time 0.1 -o docs/pictures/draw.svg
    "$BUILD/venv/bin/python" -B scripts/pictures/draw.py "$BUILD/robot.glb" docs/pictures
}

command_sample() {
    install_packages blender python3-numpy
    quietly blender --background --factory-startup --python-exit-code 1 --python "$ROOT/examples/robot/make.py"
}
