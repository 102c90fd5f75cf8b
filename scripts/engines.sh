# shellcheck shell=bash
# ./dev engines: what swivel colliders prints, in ODE, Rapier, Jolt and PhysX.

command_engines() {
    local folder=$BUILD/tests/engines
    install_packages "${RUN_PACKAGES[@]}" "${TEST_PACKAGES[@]}" libode-dev
    install_npm_packages tests/engines "$folder"
    configure "$BUILD" SWIVEL_IO=ON SWIVEL_TESTS=ON "$(kept SWIVEL_BENCH "${BENCH_PACKAGES[@]}")"
    quietly cmake "$BUILD" # finds ODE, if it is new
    build "$BUILD" swivel_cli
    build "$BUILD" ode_probe
    cp "$ROOT"/tests/engines/*.js "$folder"
    cd "$folder" || return
    SWIVEL_CLI=$BUILD/bin/swivel SWIVEL_ODE=$BUILD/bin/ode_probe SWIVEL_SOURCE_DIR=$ROOT \
        node --test-reporter=spec test_engines.js
}
