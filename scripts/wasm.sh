# shellcheck shell=bash
# ./dev wasm

WASM_PACKAGES=(cmake ninja-build libcglm-dev libsimde-dev clang lld wasi-libc libclang-rt-dev-wasm32
    nodejs)

# configure_wasm DIRECTORY NAME=VALUE...
configure_wasm() {
    install_packages "${WASM_PACKAGES[@]}"
    configure "$@" "CMAKE_TOOLCHAIN_FILE=$ROOT/cmake/wasm-wasi.cmake" SWIVEL_WERROR=ON
}

command_wasm() {
    configure_wasm "$BUILD-wasm" SWIVEL_TESTS=ON
    build "$BUILD-wasm"
    run_tests "$BUILD-wasm" "$@"
}
