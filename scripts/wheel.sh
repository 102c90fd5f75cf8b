# shellcheck shell=bash
# ./dev wheel

# Debian's packages are for Debian's own Python.
PYTHON=${PYTHON:-$(command -v /usr/bin/python3 || echo python3)}
PYTHON_PACKAGES=(python3-venv python3-numpy python3-scipy python3-pytest)

has_python_module() { "$PYTHON" -c "import $1" 2>/dev/null; }

# new_environment FOLDER: a virtual environment that sees the system's NumPy, SciPy and pytest.
new_environment() { quietly "$PYTHON" -m venv --clear --system-site-packages "$1"; }

# Leaves it in build/dist.
make_wheel() {
    install_packages "${RUN_PACKAGES[@]}" "${PYTHON_PACKAGES[@]}"
    configure "$BUILD-wheel" BUILD_SHARED_LIBS=ON SWIVEL_TESTS=OFF SWIVEL_BENCH=OFF
    new_environment "$BUILD/venv"
    rm -rf "$BUILD/dist"
    note "building in $BUILD-wheel"
    quietly "$BUILD/venv/bin/pip" wheel --no-deps --no-index --wheel-dir "$BUILD/dist" \
        --config-settings "build-dir=$BUILD-wheel" "$ROOT"
    note "wrote $(echo "$BUILD"/dist/*.whl)"
}

command_wheel() {
    local outside
    install_packages git
    make_wheel
    outside=$(mktemp -d)
    # shellcheck disable=SC2064 # the name is known now, and gone by then
    trap "rm -rf '$outside'" EXIT
    new_environment "$outside/venv"
    quietly "$outside/venv/bin/pip" install --no-index "$BUILD"/dist/*.whl
    cd "$outside" || return
    PYTHONDONTWRITEBYTECODE=1 venv/bin/python -m pytest -q -rs -p no:cacheprovider --import-mode=importlib \
        --rootdir . "$ROOT/tests/python" "$@"
}
