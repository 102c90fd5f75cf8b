# shellcheck shell=bash
# ./dev arm64

ARM64_PACKAGES=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user)

# unpack_arm64 DIRECTORY PACKAGE...: apt keeps its lists in DIRECTORY too, so the system gains no
# architecture and no package.
unpack_arm64() {
    local directory=$1 state=$1/apt archive
    local apt=(apt-get -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o "Dir::State::Lists=$state/lists" -o Dir::State::Status=/dev/null -o "Dir::Cache=$state")
    shift
    has_command apt-get || die "unpack these for arm64 (Debian's names) in $directory first: $*"
    note "downloading $* for arm64"
    mkdir -p "$state/lists/partial"
    "${apt[@]}" update -qq >&2 </dev/null || note "apt-get update failed; trying what it fetched"
    (cd "$state" && quietly "${apt[@]}" download "$@")
    for archive in "$state"/*.deb; do quietly dpkg-deb --extract "$archive" "$directory"; done
    rm -r "$state"
}

command_arm64() {
    local directory=$BUILD-arm64
    install_packages "${RUN_PACKAGES[@]}" "${ARM64_PACKAGES[@]}"
    [[ -f $directory/packages/usr/include/check.h ]] ||
        unpack_arm64 "$directory/packages" check libsubunit-dev
    configure "$directory" "CMAKE_TOOLCHAIN_FILE=$ROOT/cmake/arm64-linux.cmake" SWIVEL_IO=OFF \
        SWIVEL_TESTS=ON SWIVEL_BENCH=OFF SWIVEL_WERROR=ON
    build "$directory"
    run_tests "$directory" "$@"
}
