# shellcheck shell=bash
# ./dev engines: what Swivel writes and prints, in three.js, Babylon.js, the glTF validator, ODE,
# Rapier, Jolt and PhysX.

command_engines() {
    local folder=$BUILD/tests/engines target
    install_packages libode-dev
    install_node_packages
    install_npm_packages tests/engines "$folder"
    configure_tests
    quietly cmake "$BUILD" # finds ODE, if it is new
    for target in swivel_cli interop_names ode_probe; do build "$BUILD" "$target"; done
    run_tests "$BUILD" --label-regex engines "$@"
    (($# == 0)) || return 0
    cp "$ROOT"/tests/engines/*.js "$folder"
    cd "$folder" || return
    SWIVEL_CLI=$BUILD/bin/swivel SWIVEL_ODE=$BUILD/bin/ode_probe SWIVEL_SOURCE_DIR=$ROOT \
        node --test-reporter=spec test_engines.js
}
