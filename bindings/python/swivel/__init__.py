"""Rotations, transforms, and FBX and glTF scenes, on NumPy arrays.

Arrays may have any leading shape, and broadcast. Results are float32 if the arrays of floats that
went in are, and otherwise float64. Quaternions are x, y, z, w. Matrices are indexed
[..., row, column], and vectors are columns. Angles are radians unless `degrees` is set.
"""
from . import _library
from ._arrays import Reals
from ._library import Error, FileError, InputError
from .colliders import Body, Collider
from .frames import Frame, FrameChange, FrameLike
from .hierarchies import hierarchy_local, hierarchy_world
from .jobs import Difference, Finding, Note, check, convert, diff
from .meshes import Mesh
from .rotations import (euler_reorder, mat3_from_euler, mat3_to_euler, quat_angle_between,
                        quat_average, quat_from_axis_angle, quat_from_euler, quat_from_mat3,
                        quat_from_rotation_vector, quat_inverse, quat_mul, quat_nlerp,
                        quat_normalize, quat_rotate, quat_slerp, quat_to_axis_angle, quat_to_euler,
                        quat_to_mat3, quat_to_rotation_vector)
from .scene import Animation, Scene, load, load_bytes
from .transforms import (TRS, PivotChain, TRSLike, mat4_inverse, mat4_mul, mat4_shear, mat4_to_trs,
                         mat4_transform_directions, mat4_transform_points, pivot_chain_to_mat4,
                         pivot_chain_to_trs, trs_interpolate, trs_inverse, trs_mul, trs_to_mat4)

__all__ = [
    "Animation", "Body", "Collider", "Difference", "Error", "FileError", "Finding", "Frame",
    "FrameChange", "InputError", "Mesh", "Note", "PivotChain", "Scene", "TRS", "check", "convert",
    "diff", "euler_reorder", "hierarchy_local", "hierarchy_world", "load", "load_bytes",
    "mat3_from_euler", "mat3_to_euler", "mat4_inverse", "mat4_mul", "mat4_shear", "mat4_to_trs",
    "mat4_transform_directions", "mat4_transform_points", "pivot_chain_to_mat4",
    "pivot_chain_to_trs", "quat_angle_between", "quat_average", "quat_from_axis_angle",
    "quat_from_euler", "quat_from_mat3", "quat_from_rotation_vector", "quat_inverse", "quat_mul",
    "quat_nlerp", "quat_normalize", "quat_rotate", "quat_slerp", "quat_to_axis_angle",
    "quat_to_euler", "quat_to_mat3", "quat_to_rotation_vector", "trs_interpolate", "trs_inverse",
    "trs_mul", "trs_to_mat4", "simd_target", "FrameLike", "Reals", "TRSLike",
]

__version__ = _library.text_of("version")


def simd_target() -> str:
    """The instruction set in use: "baseline", "avx2", "avx512" or "neon"."""
    return _library.text_of("simd_target")
