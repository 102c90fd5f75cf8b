"""The package against the C headers, and as pip installs it."""
from __future__ import annotations

import ctypes
import doctest
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import swivel
from swivel import _structs

ROOT = Path(__file__).resolve().parents[2]


def run(*words: Any, **options: Any) -> str:
    return str(subprocess.run(list(map(str, words)), check=True, stdout=subprocess.PIPE, text=True,
                              **options).stdout)


def test_it_is_installed_outside_the_checkout_with_its_types() -> None:
    folder = Path(swivel.__file__).resolve().parent
    assert ROOT not in folder.parents and (folder / "py.typed").exists()


def test_structs_are_laid_out_as_in_c() -> None:
    """The library reads as much of a struct as its struct_size says, so those must be whole."""
    lines = ["#include <swivel/swivel.h>"]
    for name, struct in vars(_structs).items():
        if not name.startswith("swv_"):
            continue
        for field, kind in struct._fields_:
            lines.append(f"_Static_assert(offsetof({name}, {field}) == "
                         f"{getattr(struct, field).offset} && sizeof(({name} *)0)->{field} == "
                         f'{ctypes.sizeof(kind)}, "{name}.{field}");')
        if hasattr(struct, "struct_size"):
            lines.append(f'_Static_assert(sizeof({name}) == {ctypes.sizeof(struct)}, "{name}");')
    assert len(lines) > 100
    run("cc", f"-I{ROOT}/include", "-fsyntax-only", "-xc", "-", input="\n".join(lines))


def test_pip_installs_from_a_git_url(tmp_path: Path) -> None:
    """It builds one SIMD target without optimising, as only the route is on trial."""
    source = tmp_path / "source"
    shutil.copytree(ROOT, source, ignore=lambda folder, names: [
        name for name in names if Path(folder) == ROOT and name.startswith(("build", ".git"))])
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    env["CMAKE_ARGS"] = "-DSWIVEL_X86_64=OFF -DCMAKE_C_FLAGS_RELEASE=-O0 -DSWIVEL_DRACO=OFF"
    git = ("git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Swivel"]):
        run(*git, *step, env=env)
    run(sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--target",
        tmp_path / "site", f"git+{source.as_uri()}", env=env)
    assert run(sys.executable, "-c", "import swivel; print(swivel.simd_target(), "
               f"len(swivel.load({str(ROOT / 'examples/rig.fbx')!r})))",
               cwd=tmp_path / "site") == "baseline 10\n"


def test_the_manual_prints_what_it_shows(tmp_path: Path, monkeypatch: Any) -> None:
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "build").mkdir()
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False)
    assert result.attempted > 0 and result.failed == 0
