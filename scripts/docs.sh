# shellcheck shell=bash
# ./dev docs: the reference, from the comments in include/swivel.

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
