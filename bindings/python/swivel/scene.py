"""FBX and glTF files as scenes."""
from __future__ import annotations

import ctypes
import operator
import os
from ctypes import c_bool, c_double, c_int32, c_size_t, c_void_p
from functools import cached_property
from typing import Any, NamedTuple, NoReturn, Union

import numpy as np
from numpy.typing import NDArray

from . import frames
from ._arrays import MAT4, Reals, copied
from ._library import (FileError, Handle, InputError, MissingFileError, attempt,
                       attempt_with_error, call, decode, encode, text_of)
from ._structs import swv_frame, swv_load_options, swv_pose_options
from .colliders import Collider, place_colliders
from .frames import Frame, FrameLike
from .meshes import Mesh, posed_meshes
from .transforms import PACKED_TRS, TRS, split_trs

Path = Union[str, bytes, "os.PathLike[str]", "os.PathLike[bytes]"]


class Animation(NamedTuple):
    """Its start and end are in seconds, on the file's own clock."""

    name: str
    start: float
    end: float


AnimationLike = Union[Animation, str, int]


class Scene:
    """What `load` gives. It never changes, so threads may share it.

    Each method that poses it takes the same three arguments. With no `time` and no `animation`,
    the pose is the stored one. A `time` alone, in seconds, plays the first animation that moves
    anything; an `animation` alone, by name or index, is at its start. `frame` is that of the
    results, and by default the file's own.
    """

    def __init__(self, handle: Handle, label: str, file: str = "") -> None:
        self._handle, self._label, self._file = handle, label, file

    def __copy__(self) -> Scene:
        return self

    def __deepcopy__(self, _: Any) -> Scene:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Scene cannot be pickled; give the other process the file's path")

    def __len__(self) -> int:
        return int(call("scene_node_count", c_size_t, self._handle))

    def __repr__(self) -> str:
        return f"<swivel.Scene {self._label!r}: {len(self)} nodes>"

    def _each(self, name: str, result: Any, count: int) -> list[Any]:
        return [call(name, result, self._handle, c_size_t(i)) for i in range(count)]

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Of the nodes. Parents come before their children."""
        return tuple(text_of("scene_node_name", self._handle, c_size_t(node))
                     for node in range(len(self)))

    def _numbers(self, name: str) -> NDArray[np.int32]:
        numbers = np.array(self._each(name, c_int32, len(self)), np.int32)
        numbers.flags.writeable = False
        return numbers

    @cached_property
    def parents(self) -> NDArray[np.int32]:
        """The index of each node's parent, or -1."""
        return self._numbers("scene_node_parent")

    @cached_property
    def inherit_modes(self) -> NDArray[np.int32]:
        """How each node takes its parent's scale, as hierarchy_world takes them."""
        return self._numbers("scene_node_inherit_mode")

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        """What each node is: "empty", "bone", "mesh", "camera", "light" or "other"."""
        return tuple(text_of("node_kind_name", kind)
                     for kind in self._each("scene_node_kind", c_int32, len(self)))

    @property
    def frame(self) -> Frame:
        """The file's axes and unit."""
        return frames.from_c(call("scene_frame", swv_frame, self._handle))

    @property
    def warnings(self) -> list[str]:
        """What the file has that was mended or left out."""
        return [text_of("scene_warning_at", self._handle, c_size_t(i))
                for i in range(call("scene_warning_count", c_size_t, self._handle))]

    @cached_property
    def _takes(self) -> list[c_void_p]:
        count = call("scene_animation_count", c_size_t, self._handle)
        return [c_void_p(take) for take in self._each("scene_animation_at", c_void_p, count)]

    @cached_property
    def animations(self) -> tuple[Animation, ...]:
        return tuple(Animation(text_of("animation_name", take),
                               call("animation_start", c_double, take),
                               call("animation_end", c_double, take)) for take in self._takes)

    def index(self, name_or_path: str) -> int:
        """The first node with this name, or else with a path such as "/Hips/Spine"."""
        node = c_size_t()
        attempt(f"{self._label}: node {name_or_path!r}", "scene_find_node", ctypes.byref(node),
                self._handle, encode(name_or_path, "a node's name"))
        return node.value

    def path(self, node: int) -> str:
        """The node's name after those of its ancestors, as in "/Hips/Spine"."""
        place = self._handle, c_size_t(range(len(self))[node])
        text = ctypes.create_string_buffer(
            call("scene_node_path", c_size_t, None, c_size_t(0), *place) + 1)
        call("scene_node_path", c_size_t, text, c_size_t(len(text)), *place)
        return decode(text.value)

    def _take(self, animation: AnimationLike | None) -> c_void_p:
        if animation is None:
            moving = [t for t in self._takes if not call("animation_is_empty", c_bool, t)]
            return (moving + self._takes + [c_void_p()])[0]
        names = [known.name for known in self.animations]
        try:
            if isinstance(animation, Animation):
                return self._takes[self.animations.index(animation)]
            return self._takes[names.index(animation) if isinstance(animation, str)
                               else operator.index(animation)]
        except (ValueError, IndexError):
            raise InputError(f"{self._label}: no animation {animation!r} among {names}") from None

    def _pose(self, time: float | None, animation: AnimationLike | None,
              frame: FrameLike | None) -> Handle:
        if np.ndim(0.0 if time is None else time) > 0:
            raise TypeError("time must be one number; make a call for each time")
        options = swv_pose_options(ctypes.sizeof(swv_pose_options), frames.to_c(frame))
        if time is not None or animation is not None:
            options.animation = take = self._take(animation)
            options.time = call("animation_start", c_double, take) if time is None else time
        pose = Handle("pose_free", self._handle)
        attempt(self._label, "pose_create", pose.out, self._handle)
        attempt_with_error(self._label, "pose_evaluate_with", pose, ctypes.byref(options))
        return pose

    def world(self, time: float | None = None, animation: AnimationLike | None = None,
              frame: FrameLike | None = None) -> Reals:
        """World matrices (nodes, 4, 4), indexed [node, row, column]."""
        pose = self._pose(time, animation, frame)
        return copied(call("pose_world", c_void_p, pose), (len(self), *MAT4)).swapaxes(-1, -2)

    def local(self, time: float | None = None, animation: AnimationLike | None = None,
              frame: FrameLike | None = None) -> TRS:
        """Each node's own TRS, with its pivots collapsed. `inherit_modes` are not applied."""
        pose = self._pose(time, animation, frame)
        return split_trs(copied(call("pose_local", c_void_p, pose), (len(self), *PACKED_TRS)))

    def meshes(self, time: float | None = None, animation: AnimationLike | None = None,
               frame: FrameLike | None = None, *, hidden: bool = False) -> list[Mesh]:
        """The meshes that are shown, and with `hidden` the others too."""
        pose = self._pose(time, animation, frame)
        shown = copied(call("pose_visible", c_void_p, pose), (len(self),), np.bool_)
        return [mesh for node in range(len(self)) if hidden or shown[node]
                for mesh in posed_meshes(self._label, self._handle, pose, node)]

    def colliders(self, time: float | None = None, animation: AnimationLike | None = None,
                  frame: FrameLike | None = None, *, engine: str = "bullet") -> list[Collider]:
        """The colliders, with the class and arguments that `engine` takes for each."""
        return place_colliders(self._label, self._handle, self._pose(time, animation, frame),
                               engine)


def encode_path(path: Path) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise InputError("a path holds a NUL character")
    return encoded


def _options(frame: FrameLike | None, scene: str | int | None, asset_root: Path | None,
             encoding: str | None) -> swv_load_options:
    return swv_load_options(
        ctypes.sizeof(swv_load_options), frame=frames.to_c(frame),
        scene=None if scene is None else encode(str(scene), "scene"),
        asset_root=None if asset_root is None else encode_path(asset_root),
        encoding=None if encoding is None else encode(encoding, "encoding"))


def load(path: Path, *, frame: FrameLike | None = None, scene: str | int | None = None,
         asset_root: Path | None = None, encoding: str | None = None) -> Scene:
    """Reads an FBX or glTF file. Side files must lie under its folder, or under `asset_root`.

    `frame` is the one that the file is really in, if it states another. `scene` chooses among a
    glTF file's scenes. `encoding` is that of names that are not UTF-8, such as "shift_jis".
    """
    handle, label = Handle("scene_free"), os.fsdecode(path)
    try:
        attempt_with_error(label, "scene_load_file", handle.out, encode_path(path),
                           ctypes.byref(_options(frame, scene, asset_root, encoding)))
    except FileError as error:
        if os.path.exists(label):
            raise
        raise MissingFileError(*error.args) from None
    return Scene(handle, label, os.path.abspath(label))


def load_bytes(data: bytes | bytearray | memoryview, *, frame: FrameLike | None = None,
               scene: str | int | None = None, encoding: str | None = None) -> Scene:
    """As `load`, from a file's content. No side file is read."""
    handle, label = Handle("scene_free"), "<bytes>"
    content = data if isinstance(data, bytes) else memoryview(data).tobytes()
    attempt_with_error(label, "scene_load_memory", handle.out, content,
                       c_size_t(len(content)), ctypes.byref(_options(frame, scene, None, encoding)))
    return Scene(handle, label)
