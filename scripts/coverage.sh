# shellcheck shell=bash
# ./dev coverage. It is also the build with Clang, and that of the 512-bit lanes through portable
# operations, which run on any CPU with AVX2.

CORE_FOLDERS='include/swivel src/simd src/math src/transform src/animation src/mesh src/physics'
CORE_MINIMUM=95

# A target's folder keeps the objects of sources that have since been removed.
current_objects() {
    local object
    find "$1" -name '*.o' -printf '%P\n' | while IFS= read -r object; do
        [[ ! -f $ROOT/${object%.o} ]] || echo "$1/$object"
    done
}

# Prints "FILE LINE COUNT" for each line of code in each build of each file. llvm-cov keeps only
# one of the functions that share a name, so it is asked about one build at a time. It warns of
# "mismatched data" for an inline function that one file leaves unused and another calls.
line_counts() {
    local target objects
    for target in "$1"/CMakeFiles/swivel*.dir; do
        mapfile -t objects < <(current_objects "$target")
        llvm-cov export --format=lcov --skip-functions "--instr-profile=$1/profile" \
            "${objects[0]}" "${objects[@]/#/--object=}" \
            2> >(grep -v 'mismatched data' >&2) || return
    done | awk -F '[:,]' '
        /^SF:/ {
            ours = sub(/.*\/include\/swivel\//, "include/swivel/") || sub(/.*\/src\//, "src/")
            file = $0
        }
        /^DA:/ && ours { print file, $2, $3 }'
}

# report_coverage UNCOVERED_FILE: reads line_counts. A line is covered if any of its builds ran it.
report_coverage() {
    uncovered=$1 awk -v core="$CORE_FOLDERS" -v minimum="$CORE_MINIMUM" '
        function row(name, hit, all) {
            return sprintf("%-16s %6d of %6d lines  %5.1f%%", name, hit, all, 100 * hit / all)
        }
        { ran[$1 ":" $2] += $3 > 0 }
        END {
            printf "" >ENVIRON["uncovered"]
            for (line in ran) {
                split(line, path, "/")
                folder = path[1] "/" path[2]
                lines[folder]++
                if (ran[line]) covered[folder]++
                else print line >ENVIRON["uncovered"]
            }
            for (folder in lines) print row(folder, covered[folder], lines[folder]) | "sort"
            close("sort")
            for (i = split(core, folders); i > 0; i--) {
                if (!lines[folders[i]]) { print "no lines found in " folders[i]; exit 1 }
                all += lines[folders[i]]
                hit += covered[folders[i]]
            }
            print row("core", hit, all)
            exit 100 * hit <= minimum * all
        }'
}

# Unless SWIVEL_CONFORMANCE names a corpus the tests go without, so every checkout gets one figure.
command_coverage() {
    local directory=$BUILD-coverage status=0
    local profiles=$directory/profiles uncovered=$directory/uncovered.txt
    local flags="-O1 -fprofile-instr-generate -fcoverage-mapping"
    install_packages "${RUN_PACKAGES[@]}" "${TEST_PACKAGES[@]}" clang libclang-rt-dev llvm
    CC=clang CXX=clang++ configure "$directory" SWIVEL_IO=ON SWIVEL_TESTS=ON SWIVEL_BENCH=OFF \
        SWIVEL_WERROR=ON SWIVEL_PORTABLE_512=ON CMAKE_{C,CXX}"_FLAGS_RELEASE=$flags"
    build "$directory"

    rm -rf "$profiles"
    LLVM_PROFILE_FILE=$profiles/%2m.profraw \
        SWIVEL_CONFORMANCE=${SWIVEL_CONFORMANCE:-$directory/none} \
        run_tests "$directory" --label-exclude "$OWN_COMMANDS" --exclude-regex '^manual\.'
    quietly llvm-profdata merge -o "$directory/profile" "$profiles"

    line_counts "$directory" >"$directory/lines.txt"
    report_coverage "$uncovered" <"$directory/lines.txt" || status=1
    sort -t: -k1,1 -k2n -o "$uncovered" "$uncovered"
    note "the lines that no test ran are listed in $uncovered"
    ((status == 0)) || note "the core's coverage must be above $CORE_MINIMUM%"
    return "$status"
}
