# shellcheck shell=bash
# ./dev bench

bench_clips() {
    install_packages "${RUN_PACKAGES[@]}"
    install_clips_bench
    chmod +x "$CLIPS"/node_modules/fbx2gltf/bin/*/FBX2glTF # npm leaves it without the bit
    quietly "${CC:-cc}" -O2 -o "$CLIPS/measure" "$ROOT/bench/clips/measure.c"
    configure "$BUILD" SWIVEL_IO=ON "$(kept SWIVEL_TESTS "${TEST_PACKAGES[@]}")" \
        "$(kept SWIVEL_BENCH "${BENCH_PACKAGES[@]}")"
    build "$BUILD" swivel_cli
    local cli=$BUILD/bin/swivel
    [[ -x $cli ]] || cli=$BUILD/bin/Release/swivel
    SWIVEL_CLI=${SWIVEL_CLI:-$cli} exec node "$CLIPS/main.js" "$@"
}

bench_python() {
    make_wheel
    quietly "$BUILD/venv/bin/pip" install --no-index "$BUILD"/dist/*.whl
    exec "$BUILD/venv/bin/python" "$ROOT/bench/python/beside_scipy.py" "$@"
}

# Each build gives a line for each row: its name, and the nanoseconds of a batch and of single calls.
bench_wasm() {
    local simd
    for simd in ON OFF; do
        configure_wasm "$BUILD-wasm-$simd" "SWIVEL_WASM_SIMD=$simd"
        build "$BUILD-wasm-$simd"
        quietly clang --target=wasm32-wasi -O3 "-I$ROOT/include" "$ROOT/bench/wasm/rows.c" \
            "$BUILD-wasm-$simd/lib/libswivel.a" -o "$BUILD-wasm-$simd/rows"
    done
    for simd in ON OFF; do
        node --no-warnings --no-liftoff "$ROOT/cmake/wasi.cjs" "$BUILD-wasm-$simd/rows" >"$BUILD-wasm-$simd/times"
    done
    paste "$BUILD"-wasm-{ON,OFF}/times | awk -F '\t' '
        BEGIN { print "| Batch | SIMD, ns | Scalar, ns | SIMD over scalar |\n|---|---:|---:|---:|" }
        { scalar = $5 < $6 ? $5 : $6; printf "| %s | %.1f | %.1f | %.1fx |\n", $1, $2, scalar, scalar / $2 }'
    exit
}

command_bench() {
    local argument arguments=() settings=(SWIVEL_BENCH=ON) program=swivel-bench
    for argument; do
        case $argument in
        --baseline | --avx2) program=swivel-bench-${argument#--} ;;
        --clips | --python | --wasm) program=${argument#--} ;;
        --files) program=swivel-bench-files settings+=(SWIVEL_IO=ON) ;;
        --files=*) program=swivel-bench-files settings+=(SWIVEL_IO=ON) arguments+=("${argument#*=}") ;;
        --scaling) program=swivel-bench-scaling settings+=(SWIVEL_IO=ON) ;;
        *) arguments+=("$argument") ;;
        esac
    done
    [[ $program == swivel-* ]] || "bench_$program" ${arguments[@]+"${arguments[@]}"}
    install_packages "${RUN_PACKAGES[@]}" "${BENCH_PACKAGES[@]}"
    configure "$BUILD" "${settings[@]}" "$(kept SWIVEL_TESTS "${TEST_PACKAGES[@]}")"
    build "$BUILD" "${program//-/_}"
    launch "$program" ${arguments[@]+"${arguments[@]}"}
}
