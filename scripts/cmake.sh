# shellcheck shell=bash
# Configures, builds and tests a build folder.

BUILD=$ROOT/build
LAUNCHER=(env) # what starts CTest
JOBS=${JOBS:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}

# is_cached DIRECTORY NAME=VALUE
is_cached() { grep -qsx "${2%%=*}:[A-Z]*=${2#*=}" "$1/CMakeCache.txt"; }

# configure DIRECTORY NAME=VALUE...: an existing build keeps its generator and other settings.
configure() {
    local directory=$1 setting arguments=()
    shift
    if [[ ! -f $directory/CMakeCache.txt ]]; then
        has_command ninja && arguments+=(-G Ninja)
        has_command ccache && arguments+=(-DCMAKE_{C,CXX}_COMPILER_LAUNCHER=ccache)
    fi
    for setting; do is_cached "$directory" "$setting" || arguments+=("-D$setting"); done
    if ((${#arguments[@]})) || [[ ! -f $directory/cmake_install.cmake ]]; then
        quietly cmake -S "$ROOT" -B "$directory" ${arguments[@]+"${arguments[@]}"}
    fi
}

# kept OPTION PACKAGE...: a part that this command does not need stays on only if it can build.
kept() {
    if is_cached "$BUILD" "$1=ON" && [[ -z $(missing_packages "${@:2}") ]]; then
        echo "$1=ON"
    else
        echo "$1=OFF"
    fi
}

# build DIRECTORY [TARGET]
build() {
    [[ -d $1/bin && -n $(ls "$1/bin") ]] || note "building in $1"
    quietly cmake --build "$1" --config Release --parallel "$JOBS" ${2:+--target "$2"}
}

# launch PROGRAM ARGUMENT...: a multi-configuration generator adds a folder to the path.
launch() {
    local program=$BUILD/bin/$1
    [[ -x $program ]] || program=$BUILD/bin/Release/$1
    exec "$program" "${@:2}"
}

# run_tests DIRECTORY [CTEST OPTION...]: the tests use locales with a decimal comma, with a dotless
# i, and with a decimal mark of two bytes.
run_tests() {
    local locales=$BUILD/locale name
    mkdir -p "$locales"
    for name in de_DE tr_TR ps_AF; do
        if has_command localedef && [[ ! -f $locales/$name.UTF-8/LC_NUMERIC ]]; then
            quietly localedef -i $name -f UTF-8 "$locales/$name.UTF-8"
        fi
    done
    : >"$1/skips"
    SWIVEL_TEST_SKIPS=$1/skips LOCPATH=$locales "${LAUNCHER[@]}" ctest --test-dir "$1" -C Release \
        --parallel "$JOBS" --output-on-failure --no-tests=error "${@:2}"
    list_skips "$1/skips"
}

# Each line of the file has a reason, and the name of a test inside one of CTest's programs.
list_skips() {
    sort -u "$1" | awk -F '\t' '
        NR == 1 { print "\nThese tests, inside the programs above, were skipped:" }
        $1 != reason { print "  " (reason = $1) }
        { print "    " $2 }'
}
