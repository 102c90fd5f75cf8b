#!/usr/bin/env bash
# usage: packages_install.sh [BUILD_DIR]
# Packs a build, and runs the main job from the tarball and from the .deb in a root of its own.
# shellcheck source=tests/package/common.sh disable=SC1091,SC2154
source "$(dirname "$0")/common.sh"
(($#)) || need_setting SWIVEL_SHARED_BUILD
set -- "${1:-$SWIVEL_SHARED_BUILD}"

(umask 077 && cpack --config "$1/CPackConfig.cmake" -B "$work/packed")
tar -xzf "$work"/packed/*.tar.gz -C "$work" --strip-components 1
expect_command "$work/bin/swivel"

need dpkg
deb=$(echo "$work"/packed/*.deb)
expect "swivel $(dpkg-deb --field "$deb" Version)" "$work/bin/swivel" --version
expect libdeflate-dev dpkg-deb --field "$deb" Depends
! dpkg-deb --contents "$deb" | grep -vE '^(-rw-r--r--|[-d]rwxr-xr-x|lrwxrwxrwx) root/root' ||
    fail "these files have the wrong owner or mode"

# The root holds no other package, so the dependencies and the shell are the system's. A stand-in
# for ldconfig keeps the package's scripts from the system's cache.
root=$work/root
mkdir -p "$root/var/lib/dpkg" "$work/tools"
printf '#!/bin/sh\ntouch "%s"\n' "$work/ldconfig-ran" >"$work/tools/ldconfig"
chmod +x "$work/tools/ldconfig"
in_root() {
    PATH=$work/tools:$PATH:/usr/sbin:/sbin dpkg "--root=$root" "--log=$work/dpkg.log" \
        --force-not-root --force-depends --force-script-chrootless "$@"
}
in_root --install "$deb"
expect "install ok installed" in_root --status swivel
expect_command "$root/usr/bin/swivel"
[[ -z $(find "$root" -name '*.so') || -e $work/ldconfig-ran ]] || fail "ldconfig did not run"
expect "MIT License" cat "$root/usr/share/doc/swivel/copyright"
expect ".TH SWIVEL" gzip -dc "$root/usr/share/man/man1/swivel.1.gz"
in_root --purge swivel
[[ ! -e $root/usr ]] || fail "the package left files behind"
