"""Quaternions (x, y, z, w), Euler angles, rotation vectors and 3x3 rotation matrices."""
from __future__ import annotations

from ctypes import c_size_t

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import (MAT3, QUAT, SCALAR, VEC3, Operand, Reals, address, batch, broadcast, packed,
                      suffixed)
from ._library import InputError, attempt, parse


def euler_order(order: str) -> int:
    return parse("euler_order_parse", order, "order",
                 'a name such as "intrinsic-yxz", "extrinsic-xyz" or "blender-xyz"')


def _unit(name: str, degrees: bool) -> str:
    return f"{name}_deg" if degrees else name


def quat_from_euler(angles: ArrayLike, order: str, *, degrees: bool = False) -> Reals:
    """(..., 3) -> (..., 4). `order` is a name such as "intrinsic-yxz" or "maya-xyz".

    With three different axes, the angles are those about x, y and z, whatever the order. With a
    repeated axis, they are those of the first, second and third letter.
    """
    return batch(_unit("quat_from_euler", degrees), QUAT, [Operand("angles", angles, VEC3)],
                 euler_order(order))


def quat_to_euler(quats: ArrayLike, order: str, *, degrees: bool = False,
                  near: ArrayLike | None = None) -> Reals:
    """(..., 4) -> (..., 3). With `near`, of all the angles that fit, those nearest to it."""
    operands = [Operand("quats", quats, QUAT)]
    if near is not None:
        operands.append(Operand("near", near, VEC3))
    name = "quat_to_euler" if near is None else "quat_to_euler_near"
    return batch(_unit(name, degrees), VEC3, operands, euler_order(order))


def euler_reorder(angles: ArrayLike, order: str, new_order: str, *, degrees: bool = False) -> Reals:
    """The same rotations in another order."""
    return batch(_unit("euler_reorder", degrees), VEC3, [Operand("angles", angles, VEC3)],
                 euler_order(order), euler_order(new_order))


def mat3_from_euler(angles: ArrayLike, order: str, *, degrees: bool = False) -> Reals:
    """(..., 3) -> (..., 3, 3)."""
    return batch(_unit("mat3_from_euler", degrees), MAT3, [Operand("angles", angles, VEC3)],
                 euler_order(order))


def mat3_to_euler(matrices: ArrayLike, order: str, *, degrees: bool = False) -> Reals:
    """(..., 3, 3) -> (..., 3). The columns may have any positive scale."""
    return batch(_unit("mat3_to_euler", degrees), VEC3, [Operand("matrices", matrices, MAT3)],
                 euler_order(order))


def quat_to_mat3(quats: ArrayLike) -> Reals:
    """(..., 4) -> (..., 3, 3)."""
    return batch("quat_to_mat3", MAT3, [Operand("quats", quats, QUAT)])


def quat_from_mat3(matrices: ArrayLike) -> Reals:
    """(..., 3, 3) -> (..., 4). The columns may have any positive scale."""
    return batch("quat_from_mat3", QUAT, [Operand("matrices", matrices, MAT3)])


def quat_from_axis_angle(axes: ArrayLike, angles: ArrayLike, *, degrees: bool = False) -> Reals:
    """(..., 3) and (...) -> (..., 4). An axis may have any length."""
    return batch(_unit("quat_from_axis_angle", degrees), QUAT,
                 [Operand("axes", axes, VEC3), Operand("angles", angles, SCALAR)])


def quat_to_axis_angle(quats: ArrayLike, *, degrees: bool = False) -> tuple[Reals, Reals]:
    """Unit axes (..., 3) and angles (...)."""
    both = batch(_unit("quat_to_axis_angle", degrees), (4,), [Operand("quats", quats, QUAT)])
    return both[..., :3], both[..., 3]


def quat_from_rotation_vector(vectors: ArrayLike) -> Reals:
    """From each axis times its angle in radians."""
    return batch("quat_from_rotation_vector", QUAT, [Operand("vectors", vectors, VEC3)])


def quat_to_rotation_vector(quats: ArrayLike) -> Reals:
    """Each axis times its angle in radians."""
    return batch("quat_to_rotation_vector", VEC3, [Operand("quats", quats, QUAT)])


def quat_normalize(quats: ArrayLike) -> Reals:
    """At unit length. Zero gives the identity."""
    return batch("quat_normalize", QUAT, [Operand("quats", quats, QUAT)])


def quat_inverse(quats: ArrayLike) -> Reals:
    """The opposite rotations."""
    return batch("quat_inverse", QUAT, [Operand("quats", quats, QUAT)])


def quat_mul(a: ArrayLike, b: ArrayLike) -> Reals:
    """The products, which turn by b and then by a. Nothing is normalised."""
    return batch("quat_mul", QUAT, [Operand("a", a, QUAT), Operand("b", b, QUAT)])


def quat_rotate(quats: ArrayLike, vectors: ArrayLike) -> Reals:
    """(..., 4) and (..., 3) -> (..., 3). The quaternions may have any length."""
    dtype = broadcast(Operand("quats", quats, QUAT), Operand("vectors", vectors, VEC3))[1][0].dtype
    return batch("quat_rotate", VEC3,
                 [Operand("quats", quat_normalize(np.asarray(quats, dtype)), QUAT),
                  Operand("vectors", vectors, VEC3)])


def quat_angle_between(a: ArrayLike, b: ArrayLike) -> Reals:
    """The angles of the smallest rotations from a to b, in radians."""
    return batch("quat_angle_between", SCALAR, [Operand("a", a, QUAT), Operand("b", b, QUAT)])


def _blend(name: str, a: ArrayLike, b: ArrayLike, t: ArrayLike) -> Reals:
    return batch(name, QUAT,
                 [Operand("a", a, QUAT), Operand("b", b, QUAT), Operand("t", t, SCALAR)])


def quat_slerp(a: ArrayLike, b: ArrayLike, t: ArrayLike) -> Reals:
    """From a at t = 0 to b at t = 1, at a constant rate and the shorter way round."""
    return _blend("quat_slerp", a, b, t)


def quat_nlerp(a: ArrayLike, b: ArrayLike, t: ArrayLike) -> Reals:
    """The path of quat_slerp, quicker to find, but faster in its middle than at its ends."""
    return _blend("quat_nlerp", a, b, t)


def quat_average(quats: ArrayLike, weights: ArrayLike = 1) -> Reals:
    """The weighted mean rotation along the last axis of items: (..., n, 4) -> (..., 4)."""
    leading, arrays = broadcast(Operand("quats", quats, QUAT), Operand("weights", weights, SCALAR))
    if not leading or leading[-1] == 0:
        raise InputError("quats must have the shape (..., n, 4), with n above 0")
    items, shares = map(packed, arrays)
    out = np.empty(leading[:-1] + QUAT, items.dtype)
    for at in np.ndindex(leading[:-1]):
        attempt("quats and weights", suffixed("quat_average", out), address(out[at]),
                address(items[at]), c_size_t(4 * out.itemsize),
                address(shares[at]), c_size_t(out.itemsize), c_size_t(leading[-1]))
    return out
