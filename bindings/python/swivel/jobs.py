"""What the commands convert, diff and check do. Each takes scenes or paths."""
from __future__ import annotations

import ctypes
import os
from ctypes import POINTER, c_size_t, c_void_p
from typing import Any, NamedTuple

from . import frames
from ._library import Handle, InputError, attempt_with_error, call, decode, text_of
from ._structs import (NoteObserver, swv_compare_options, swv_comparison, swv_convert_options,
                       swv_finding, swv_output)
from .frames import FrameLike
from .scene import Path, Scene, encode_path, load


class Note(NamedTuple):
    """One way in which a converted file departs from its source.

    kind is "left_out", "changed" (with no loss) or "inexact". size is the error as a share of the
    size of what the node moves, or 0 where it is not measured.
    """

    kind: str
    message: str
    path: str | None
    size: float


class Difference(NamedTuple):
    """One place where two scenes differ.

    kind is as swivel diff names it: "position", "axes", "vertices", "lone_node" and others. For
    the lone kinds, only_in is "a" or "b". size is a distance, in a's unit. animation is None if
    the stored poses differ.
    """

    kind: str
    node: str | None
    size: float
    animation: str | None
    time: float
    path: str | None
    only_in: str | None


class Finding(NamedTuple):
    """Something that will go wrong in an engine.

    kind is as swivel check names it: "shear", "zero_scale" and others.
    """

    kind: str
    node: str
    problem: str
    remedy: str
    size: float
    animation: str | None
    time: float
    path: str


def _scene(source: Scene | Path) -> Scene:
    return source if isinstance(source, Scene) else load(source)


def _name_of(animation: int | None) -> str | None:
    return text_of("animation_name", c_void_p(animation)) if animation else None


def _positive(value: float | None, role: str) -> float:
    """To the C library, zero is the default."""
    if value is not None and not value > 0:
        raise InputError(f"{role} must be above 0, not {value}")
    return value or 0


def convert(source: Scene | Path, output: Path, *, frame: FrameLike | None = None,
            tolerance: float | None = None, fps: float | None = None, apply_root: bool = False,
            max_weights: int | None = None) -> list[Note]:
    """Writes a .glb or .gltf file of plain TRS, whole or not at all, by default in glTF's frame.

    `tolerance` is how far baked keys may move a point, in the source's unit. `apply_root` folds
    an exporter's turn and scale into the meshes. Returns what is left out, changed or inexact.
    """
    scene, target = _scene(source), os.fsdecode(output)
    if not target.lower().endswith((".glb", ".gltf")):
        raise InputError(f"{target}: the output must end in .glb or .gltf")
    if all(map(os.path.exists, (target, scene._file))) and os.path.samefile(target, scene._file):
        raise InputError(f"{target}: it is the input; write to another file")
    notes = []

    def take(_: int | None, pointer: Any) -> None:
        note = pointer.contents
        notes.append(Note(("left_out", "changed", "inexact")[note.kind], decode(note.message),
                          scene.path(note.node) if note.node >= 0 else None, note.error))

    options = swv_convert_options(
        ctypes.sizeof(swv_convert_options), frame=frames.to_c(frame), apply_root=apply_root,
        tolerance=_positive(tolerance, "tolerance"),
        max_weights=_positive(max_weights, "max_weights"))
    options.timing.frames_per_second = _positive(fps, "fps")
    options.report.note = NoteObserver(take)
    attempt_with_error(f"{scene._label} to {target}", "scene_write_gltf",
                       ctypes.byref(swv_output(encode_path(output))), scene._handle,
                       ctypes.byref(options))
    return notes


def diff(a: Scene | Path, b: Scene | Path, *, tolerance: float | None = None) -> list[Difference]:
    """Where poses, meshes or colliders differ, whatever the two frames. Empty if they are equal."""
    scenes = _scene(a), _scene(b)
    result = Handle("comparison_free", scenes[0]._handle, scenes[1]._handle)
    options = swv_compare_options(tolerance=_positive(tolerance, "tolerance"))
    attempt_with_error(f"{scenes[0]._label} and {scenes[1]._label}", "scene_compare",
                       result.out, scenes[0]._handle, scenes[1]._handle,
                       ctypes.byref(options))
    comparison = ctypes.cast(result._as_parameter_, POINTER(swv_comparison)).contents
    differences = []
    for index in range(comparison.difference_count):
        found = comparison.differences[index].contents
        side, node = found.side, found.nodes[found.side]
        kind = text_of("difference_kind_name", found.kind)
        differences.append(Difference(
            kind, scenes[side].names[node] if node >= 0 else None, found.size,
            _name_of(found.animations[side]), found.times[side],
            scenes[side].path(node) if node >= 0 else None,
            "ab"[side] if kind.startswith("lone_") else None))
    return differences


def check(source: Scene | Path) -> list[Finding]:
    """What will go wrong in an engine that holds a float TRS for each node."""
    scene = _scene(source)
    result = Handle("findings_free", scene._handle)
    attempt_with_error(scene._label, "scene_check", result.out, scene._handle)
    findings = []
    for index in range(call("findings_count", c_size_t, result)):
        found = call("findings_at", POINTER(swv_finding), result, c_size_t(index)).contents
        findings.append(Finding(
            text_of("finding_kind_name", found.kind), scene.names[found.node],
            text_of("finding_kind_problem", found.kind), decode(found.remedy), found.size,
            _name_of(found.animation), found.time, scene.path(found.node)))
    return findings
