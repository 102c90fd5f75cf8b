# shellcheck shell=bash
# ./dev lint and format

LINT_PACKAGES=(clang-format clang-tidy shellcheck jq libode-dev g++-mingw-w64-x86-64-win32
    python3-flake8 python3-mypy python3-numpy python3-pil)

# Sorts the given files and folders, or the whole project, into CODE, SCRIPTS, JAVASCRIPT and PYTHON_FILES.
select_files() {
    local file
    CODE=() SCRIPTS=() JAVASCRIPT=() PYTHON_FILES=()
    (($#)) || set -- "$ROOT"/{dev,scripts,.ci,cmake,packaging,include,src,bindings,tests,bench,examples}
    for file; do [[ -e $file ]] || die "$file: no such file"; done
    while IFS= read -rd '' file; do
        case $file in
        *.c | *.h | *.inl | *.cpp | *.hpp) CODE+=("$(realpath "$file")") ;;
        *.sh | dev | */dev | *.ci/run) SCRIPTS+=("$file") ;;
        *.js | *.cjs) JAVASCRIPT+=("$(realpath "$file")") ;;
        *.py) PYTHON_FILES+=("$(realpath "$file")") ;;
        esac
    done < <(find "$@" -type f -print0)
}

command_format() {
    install_packages clang-format
    select_files "$@"
    ((${#CODE[@]} == 0)) || clang-format -i "${CODE[@]}"
}

# A template is compiled once per precision and SIMD target. One variant (float, AVX2) shows what
# clang-tidy has to say of it; the -Werror build covers them all. The -f and --param flags are left
# out: they only steer code generation, and clang-tidy rejects those that GCC alone has.
tidy() {
    local database=$BUILD-lint/tidy
    mkdir -p "$database"
    jq 'group_by(.file) | map(max_by(.command | [test("-mavx2"), test("SWV_REAL_BITS=32")]))
        | map(.command |= gsub(" -(f|-param)[A-Za-z0-9=-]+"; ""))' \
        "$BUILD-lint/compile_commands.json" >"$database/compile_commands.json"
    jq -r '.[].file' "$database/compile_commands.json" | xargs -d '\n' realpath |
        { grep -Fxf <(printf '%s\n' "${CODE[@]}") || true; } | rows_as_one |
        xargs -r -L 1 -P "$JOBS" clang-tidy --quiet -p "$database" \
            --extra-arg=-Wno-unknown-warning-option --extra-arg=-fno-caret-diagnostics
}

# Each line of output is the arguments of one run. The peers' headers take ten seconds to check, so
# the benchmark's rows share a run, which starts first.
rows_as_one() {
    awk '!/\/bench\/rows\// { others = others "\"" $0 "\"\n"; next }
        { rows = rows ? rows " \"--extra-arg=-include" $0 "\"" : "\"" $0 "\"" }
        END { printf "%s%s", rows ? rows "\n" : "", others }'
}

# No build on this system compiles these.
tidy_other_systems() {
    local file flags
    for file in "${CODE[@]}"; do
        flags=(-std=c11 -Wall -Wextra "-I$ROOT"/{include,src,tests,tests/standin{,/windows}})
        case $file in
        */windows/*.c) flags+=(--target=x86_64-w64-mingw32) ;;
        */standin/*.c | */bench/wasm/*.c) flags+=(-D_DEFAULT_SOURCE) ;;
        *) continue ;;
        esac
        clang-tidy --quiet "$file" -- "${flags[@]}" -fno-caret-diagnostics || return
    done
}

check_python() {
    (cd "$ROOT" && "$PYTHON" -m flake8 "$@") || return
    [[ $* != *"$(realpath "$ROOT")"/@(bindings|scripts|examples|bench)/* ]] ||
        (cd "$ROOT" && "$PYTHON" -m mypy --cache-dir "$BUILD/mypy")
}

run_eslint() {
    install_node_packages
    (cd "$ROOT" && NODE_PATH=$INTEROP/node_modules "$INTEROP/node_modules/.bin/eslint" \
        --config tests/interop/eslint.config.cjs --max-warnings 0 "$@")
}

# Only bench/clips has types throughout, and it is checked as a whole.
check_types() {
    [[ $* == *"$(realpath "$ROOT")/bench/clips/"* ]] || return 0
    install_clips_bench
    (cd "$CLIPS" && node_modules/.bin/tsc) | sed 's|^[a-z]*\.js(|bench/clips/&|'
}

command_lint() {
    local status=0
    install_packages "${RUN_PACKAGES[@]}" "${TEST_PACKAGES[@]}" "${BENCH_PACKAGES[@]}" \
        "${LINT_PACKAGES[@]}"
    select_files "$@"
    ((${#SCRIPTS[@]} == 0)) || shellcheck "${SCRIPTS[@]}" || status=1
    ((${#JAVASCRIPT[@]} == 0)) || run_eslint "${JAVASCRIPT[@]}" || status=1
    ((${#JAVASCRIPT[@]} == 0)) || check_types "${JAVASCRIPT[@]}" || status=1
    ((${#PYTHON_FILES[@]} == 0)) || check_python "${PYTHON_FILES[@]}" || status=1
    if ((${#CODE[@]})); then
        clang-format --dry-run --Werror "${CODE[@]}" || status=1
        configure "$BUILD-lint" SWIVEL_WERROR=ON SWIVEL_TESTS=ON SWIVEL_BENCH=ON \
            CMAKE_EXPORT_COMPILE_COMMANDS=ON CMAKE_DISABLE_PRECOMPILE_HEADERS=ON
        quietly cmake "$BUILD-lint" # finds files added since the last run
        tidy || status=1
        tidy_other_systems || status=1
    fi
    (($#)) || build_shared
    return "$status"
}
