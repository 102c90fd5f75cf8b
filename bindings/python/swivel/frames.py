"""The axes and unit of a tool, and the same things in those of another."""
from __future__ import annotations

import ctypes
import itertools
from ctypes import c_bool, c_double, c_int32, c_size_t
from typing import NamedTuple, Union

from numpy.typing import ArrayLike

from ._arrays import MAT4, QUAT, VEC3, Operand, Reals, batch
from ._library import InputError, attempt, call, encode, text_of
from ._structs import swv_frame, swv_frame_change
from .rotations import euler_order
from .transforms import TRS, TRSLike, split_trs, trs_operand


class Frame(NamedTuple):
    """The axes that point right, up and to the front, such as "+x,+z,-y", and the unit."""

    axes: str
    unit_meters: float = 1.0

    @staticmethod
    def of(preset: str) -> Frame:
        """The frame of a tool or format: "gltf", "blender", "unity", "unreal" and others."""
        frame = swv_frame()
        if call("frame_preset", c_int32, ctypes.byref(frame), encode(preset, "a frame")) != 0:
            names = (text_of("frame_preset_name", c_size_t(i)) for i in itertools.count())
            raise InputError(f"unknown frame {preset!r}; the presets are "
                             + ", ".join(itertools.takewhile(bool, names)))
        return from_c(frame)


FrameLike = Union[Frame, str]


def from_c(frame: swv_frame) -> Frame:
    axes = (text_of("axis_name", axis) for axis in (frame.right, frame.up, frame.front))
    return Frame(",".join(axes), frame.unit_meters)


def to_c(frame: FrameLike | None) -> swv_frame:
    """None becomes all zeros, which stands for a default."""
    result = swv_frame()
    if frame is not None:
        frame = frame if isinstance(frame, Frame) else Frame.of(frame)
        result.unit_meters = c_double(frame.unit_meters)
        attempt(repr(frame), "frame_parse_axes", ctypes.byref(result), encode(frame.axes, "axes"))
        attempt(repr(frame), "frame_check", result)
    return result


class FrameChange:
    """The way from one frame to another. Transforms are conjugated, so no root is needed."""

    def __init__(self, source: FrameLike, target: FrameLike) -> None:
        if source is None or target is None:
            raise TypeError("a change needs two frames, each a Frame or the name of a preset")
        self._change = swv_frame_change()
        attempt("the change of frame", "frame_change_between", ctypes.byref(self._change),
                to_c(source), to_c(target))

    def _apply(self, name: str, operand: Operand, *more: int) -> Reals:
        return batch(f"reframe_{name}", operand.item, [operand], *more, ctypes.byref(self._change))

    @property
    def flips_winding(self) -> bool:
        """Whether handedness changes, so that each face's corners must be reversed."""
        return bool(call("frame_change_flips_winding", c_bool, ctypes.byref(self._change)))

    def points(self, points: ArrayLike) -> Reals:
        """Points, and other vectors that are measured in the unit."""
        return self._apply("points", Operand("points", points, VEC3))

    def directions(self, directions: ArrayLike) -> Reals:
        """Directions and normals, which keep their length."""
        return self._apply("directions", Operand("directions", directions, VEC3))

    def axials(self, axials: ArrayLike) -> Reals:
        """Axes of turning: hinges, rotation vectors and angular velocities."""
        return self._apply("axials", Operand("axials", axials, VEC3))

    def quats(self, quats: ArrayLike) -> Reals:
        """Rotations. A track stays continuous."""
        return self._apply("quat", Operand("quats", quats, QUAT))

    def euler(self, angles: ArrayLike, order: str) -> tuple[Reals, str]:
        """Angles in radians or degrees, with whole turns kept, and their new order."""
        number = euler_order(order)
        new_order = call("reframe_euler_order", c_int32, number, ctypes.byref(self._change))
        return (self._apply("euler", Operand("angles", angles, VEC3), number),
                text_of("euler_order_name", new_order))

    def trs(self, trs: TRSLike) -> TRS:
        """Local or world transforms."""
        return split_trs(self._apply("trs", trs_operand("trs", trs)))

    def matrices(self, matrices: ArrayLike) -> Reals:
        """Local or world matrices."""
        return self._apply("mat4", Operand("matrices", matrices, MAT4))
