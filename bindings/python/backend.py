"""Builds the wheel for pip (PEP 517): the package, with the two C libraries inside it.

CMAKE_ARGS in the environment adds to CMake's arguments. The setting `build-dir` names a folder to
build in and keep.
"""
from __future__ import annotations

import base64
import hashlib
import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import Optional

Settings = Optional[dict[str, str]]

ROOT = Path(__file__).resolve().parents[2]
VERSION = re.findall(r'SWV_VERSION_STRING "(.*)"', (ROOT / "include/swivel/base.h").read_text())[0]
METADATA = f"""Metadata-Version: 2.1
Name: swivel
Version: {VERSION}
Summary: Rotations, transforms, and FBX and glTF scenes, on NumPy arrays
License: MIT
Requires-Python: >=3.9
Requires-Dist: numpy>=1.22
""".encode()
SOURCES = "CMakeLists.txt LICENSE README.md bindings cmake include packaging pyproject.toml src"


def _libraries(build: Path, prefix: Path) -> dict[str, bytes]:
    """Each under its plain name, such as libswivel.so."""
    arguments = shlex.split(os.environ.get("CMAKE_ARGS", ""))
    if sys.platform == "win32" and not {"CC", "CMAKE_GENERATOR"} & set(os.environ):
        arguments += ["-T", "ClangCL"]
    for step in (
        ["-S", ROOT, "-B", build, "-DBUILD_SHARED_LIBS=ON", "-DSWIVEL_TESTS=OFF",
         "-DSWIVEL_BENCH=OFF", *arguments],
        ["--build", build, "--config", "Release", "--parallel", os.cpu_count() or 1],
        ["--install", build, "--config", "Release", "--prefix", prefix, "--strip"],
    ):
        subprocess.run(["cmake", *map(str, step)], check=True)
    libraries = {}
    for path in prefix.rglob("*swivel*"):
        name = re.fullmatch(r"(\w+)[.\d]*(\.so|\.dylib|\.dll)[.\d]*", path.name)
        if name and not path.is_symlink():
            libraries[name[1] + name[2]] = path.read_bytes()
    return libraries


def _record(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def get_requires_for_build_wheel(config_settings: Settings = None) -> list[str]:
    return [] if shutil.which("cmake") else ["cmake>=3.21"]


def prepare_metadata_for_build_wheel(metadata_directory: str,
                                     config_settings: Settings = None) -> str:
    folder = Path(metadata_directory, f"swivel-{VERSION}.dist-info")
    folder.mkdir()
    (folder / "METADATA").write_bytes(METADATA)
    return folder.name


def build_wheel(wheel_directory: str, config_settings: Settings = None,
                metadata_directory: str | None = None) -> str:
    files = {f"swivel/{path.name}": path.read_bytes()
             for path in sorted((ROOT / "bindings/python/swivel").iterdir()) if path.is_file()}
    with tempfile.TemporaryDirectory() as work:
        build = Path((config_settings or {}).get("build-dir", Path(work, "build")))
        for name, content in _libraries(build, Path(work, "prefix")).items():
            files[f"swivel/lib/{name}"] = content
    tag = "py3-none-" + re.sub(r"\W", "_", sysconfig.get_platform())
    info = f"swivel-{VERSION}.dist-info"
    files[f"{info}/METADATA"] = METADATA
    files[f"{info}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{info}/WHEEL"] = (f"Wheel-Version: 1.0\nGenerator: swivel\nRoot-Is-Purelib: false\n"
                              f"Tag: {tag}\n").encode()
    records = [_record(*file) for file in files.items()] + [f"{info}/RECORD,,\n"]
    files[f"{info}/RECORD"] = "".join(records).encode()
    wheel = Path(wheel_directory, f"swivel-{VERSION}-{tag}.whl")
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    top = f"swivel-{VERSION}"
    with tarfile.open(Path(sdist_directory, f"{top}.tar.gz"), "w:gz") as archive:
        for name in SOURCES.split():
            archive.add(ROOT / name, f"{top}/{name}",
                        filter=lambda entry: None if "__pycache__" in entry.name else entry)
        entry = tarfile.TarInfo(f"{top}/PKG-INFO")
        entry.size = len(METADATA)
        archive.addfile(entry, io.BytesIO(METADATA))
    return f"{top}.tar.gz"
