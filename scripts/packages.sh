# shellcheck shell=bash disable=SC2034 # the other scripts use the lists
# Finds and installs what the commands need. A list such as TEST_PACKAGES has Debian's names.

RUN_PACKAGES=(gcc g++ libc6-dev cmake ninja-build pkg-config libcglm-dev libsimde-dev libdeflate-dev
    libjsmn-dev libstb-dev libmeshoptimizer-dev libdraco-dev)
TEST_PACKAGES=(binutils check jq libxml2-utils locales libbullet-dev libjansson-dev)
BENCH_PACKAGES=(libglm-dev libeigen3-dev libassimp-dev)
NODE_PACKAGES=(nodejs npm)
INTEROP=$ROOT/build/tests/interop
CLIPS=$ROOT/build/bench/clips

has_command() { command -v "$1" >/dev/null; }
has_header() { echo "#include <$1>" | "${CC:-cc}" -E -x c - >/dev/null 2>&1; }
has_module() { pkg-config --exists "$1" 2>/dev/null; }

# Looks for what a Debian package provides, so that copies from any other source count too.
has_package() {
    case $1 in
    gcc) has_command "${CC:-cc}" ;;
    g++) has_command "${CXX:-c++}" ;;
    binutils) has_command readelf ;;
    ninja-build) has_command ninja || has_command make ;;
    libc6-dev) has_header stdio.h ;;
    libcglm-dev) has_header cglm/version.h ;;
    libsimde-dev) has_header simde/hedley.h ;;
    libxml2-utils) has_command xmllint ;;
    libdeflate-dev) has_header libdeflate.h ;;
    libjsmn-dev) has_header jsmn.h ;;
    libstb-dev) has_header stb/stb_image.h ;;
    libmeshoptimizer-dev) has_header meshoptimizer.h ;;
    libdraco-dev) has_header draco/draco_features.h ;;
    libjansson-dev) has_header jansson.h ;;
    libglm-dev) has_module glm || [[ -d /usr/include/glm ]] ;;
    libeigen3-dev) has_module eigen3 ;;
    libassimp-dev) has_header assimp/version.h ;;
    libbullet-dev) has_module bullet ;;
    libode-dev) has_module ode ;;
    gcc-aarch64-linux-gnu) has_command aarch64-linux-gnu-gcc ;;
    libc6-dev-arm64-cross) CC=aarch64-linux-gnu-gcc has_header stdio.h ;;
    libclang-rt-dev) compgen -G "$(clang -print-runtime-dir 2>/dev/null)/libclang_rt.fuzzer*" >/dev/null ;;
    libclang-rt-dev-wasm32)
        [[ -f $(clang --target=wasm32-wasi -print-libgcc-file-name 2>/dev/null) ]] ;;
    wasi-libc) clang --target=wasm32-wasi -E -include stdio.h -x c /dev/null >/dev/null 2>&1 ;;
    clang-tools) [[ -x $(clang -print-prog-name=clang-cl 2>/dev/null) ]] ;;
    python3-venv) has_python_module ensurepip ;;
    python3-pil) has_python_module PIL ;;
    python3-*) has_python_module "${1#python3-}" ;;
    lld) has_command wasm-ld ;;
    wine64) has_command wineserver ;;
    llvm) has_command llvm-symbolizer ;;
    g++-mingw-w64-x86-64-win32) has_command x86_64-w64-mingw32-g++ ;;
    qemu-user) has_command qemu-aarch64 ;;
    nodejs) has_command node ;;
    check) has_module check ;;
    locales) ! has_command localedef || [[ -f /usr/share/i18n/locales/de_DE ]] ;;
    *) has_command "$1" ;;
    esac
}

missing_packages() {
    local package
    for package; do has_package "$package" || echo "$package"; done
}

install_packages() {
    local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=120)
    read -ra missing <<<"$(missing_packages "$@" | sort -u | tr '\n' ' ')"
    ((${#missing[@]})) || return 0
    has_command apt-get || die "install these packages (Debian's names) first: ${missing[*]}"
    if ((EUID != 0)); then
        has_command sudo || die "run this as root first: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    note "installing ${missing[*]}"
    # One unreachable source fails the update, though the others may have all that is needed.
    "${apt[@]}" update -qq >&2 </dev/null || note "apt-get update failed; trying the old lists"
    quietly "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# fetch_source PACKAGE: prints the path of the release archive that Debian builds a package from. apt
# keeps its lists in the build folder, so the system's own sources stay as they are.
fetch_source() {
    local folder=$BUILD/sources
    local apt=(apt-get -o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder")
    if ! compgen -G "$folder/$1_*.orig.tar.*" >/dev/null; then
        has_command apt-get || die "put a release of $1 in $folder, as $1_VERSION.orig.tar.gz"
        note "downloading the source of $1"
        mkdir -p "$folder/lists/partial"
        # shellcheck disable=SC2016 # apt fills in the names
        apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' \
            'Identifier: Packages' 'Component: main' | sort -u >"$folder/sources.list"
        "${apt[@]}" update -qq >&2 </dev/null || note "apt-get update failed; trying what it fetched"
        (cd "$folder" && quietly "${apt[@]}" source --download-only "$1")
    fi
    compgen -G "$folder/$1_*.orig.tar.*" | head -1
}

# install_npm_packages FOLDER DESTINATION: the packages of a folder of the project stay in the build
# folder, with a copy of the lock file that they match.
install_npm_packages() {
    local lock=$ROOT/$1/package-lock.json
    install_packages "${NODE_PACKAGES[@]}"
    cmp -s "$lock" "$2/node_modules/installed.json" && return
    note "installing the npm packages of $1"
    mkdir -p "$2"
    cp "$ROOT/$1/package.json" "$lock" "$2"
    (cd "$2" && quietly npm ci --include=dev --ignore-scripts --no-audit --no-fund)
    cp "$lock" "$2/node_modules/installed.json"
}

install_node_packages() { install_npm_packages tests/interop "$INTEROP"; }

# Node and tsc look for packages beside a script, so the scripts are copied to them.
install_clips_bench() {
    install_npm_packages bench/clips "$CLIPS"
    rm -f "$CLIPS"/*.js
    cp "$ROOT"/bench/clips/{*.js,tsconfig.json} "$CLIPS"
}
