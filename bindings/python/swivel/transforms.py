"""TRS, 4x4 matrices and FBX pivot chains. Matrices are indexed [..., row, column]."""
from __future__ import annotations

import math
from ctypes import c_size_t
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import (MAT4, QUAT, SCALAR, VEC3, Operand, Reals, Shape, address, batch,
                      batch_with_result, broadcast, joined, packed, suffixed)
from ._library import InputError, call
from .rotations import euler_order

PACKED_TRS = (10,)
_LONG_RUN = 200  # vectors that repay a call of their own


class TRS(NamedTuple):
    """Scale, then rotate by a quaternion, then translate. The three broadcast together."""

    translation: Reals
    rotation: Reals
    scale: Reals


TRSLike = tuple[ArrayLike, ArrayLike, ArrayLike]


def trs_operand(name: str, trs: TRSLike) -> Operand:
    if not isinstance(trs, tuple) or len(trs) != 3:
        raise TypeError(f"{name} must be a tuple of translation, rotation and scale")
    parts = [Operand(f"{name}.{field}", value, item)
             for field, value, item in zip(TRS._fields, trs, (VEC3, QUAT, VEC3))]
    fields = joined(*parts)
    has_precision = any(hasattr(value, "dtype") and value.dtype.kind == "f"
                        for value in cast(Any, trs))
    return Operand(name, fields if has_precision else fields.tolist(), PACKED_TRS)


def split_trs(fields: Reals) -> TRS:
    return TRS(fields[..., :3], fields[..., 3:7], fields[..., 7:])


def trs_to_mat4(trs: TRSLike) -> Reals:
    """The matrices T * R * S."""
    return batch("trs_to_mat4", MAT4, [trs_operand("trs", trs)])


def mat4_to_trs(matrices: ArrayLike) -> TRS:
    """The nearest TRS of each affine matrix. A mirror becomes a negative scale on x."""
    operand = Operand("matrices", matrices, MAT4)
    return split_trs(batch("mat4_to_trs", PACKED_TRS, [operand], 0, None))


def mat4_shear(matrices: ArrayLike) -> Reals:
    """The share of each matrix that mat4_to_trs loses: mere rounding, unless it shears."""
    operand = Operand("matrices", matrices, MAT4)
    leading, arrays = broadcast(operand)
    residuals = np.empty(leading, arrays[0].dtype)
    batch("mat4_to_trs", PACKED_TRS, [operand], 0, address(residuals))
    return residuals


def trs_mul(a: TRSLike, b: TRSLike) -> TRS:
    """b and then a. Where an uneven scale of a would shear b, the nearest TRS."""
    return split_trs(batch("trs_mul", PACKED_TRS, [trs_operand("a", a), trs_operand("b", b)], None))


def _inverted(name: str, operand: Operand, *more: None) -> Reals:
    out, failures = batch_with_result(name, operand.item, [operand], *more, result=c_size_t)
    if failures:
        zeroed = out[..., 7:] if operand.item == PACKED_TRS else out[..., 3, :]
        first = np.argwhere(~zeroed.any(axis=-1))[0].tolist()
        raise InputError(f"{operand.name}: no inverse for {failures} of them"
                         + (f", the first at {first}" if first else ""))
    return out


def trs_inverse(trs: TRSLike) -> TRS:
    """The inverses. Where an uneven scale makes one shear, the nearest TRS."""
    return split_trs(_inverted("trs_inverse", trs_operand("trs", trs), None))


def trs_interpolate(a: TRSLike, b: TRSLike, t: ArrayLike) -> TRS:
    """From a at t = 0 to b at t = 1, with the rotations by slerp."""
    return split_trs(batch("trs_interpolate", PACKED_TRS,
                           [trs_operand("a", a), trs_operand("b", b), Operand("t", t, SCALAR)]))


def mat4_mul(a: ArrayLike, b: ArrayLike) -> Reals:
    """The products, which apply b and then a."""
    return batch("mat4_mul", MAT4, [Operand("a", a, MAT4), Operand("b", b, MAT4)])


def mat4_inverse(matrices: ArrayLike) -> Reals:
    """The inverses. A singular matrix is an error."""
    return _inverted("mat4_inverse", Operand("matrices", matrices, MAT4))


def _transform_by_one(name: str, repeated: Reals, items: Reals) -> Reals:
    matrix = packed(repeated[(0,) * (items.ndim - 1)])
    return batch(f"mat4_transform_{name}", VEC3, [Operand(name, items, VEC3)], address(matrix))


def _transform(name: str, matrices: ArrayLike, vectors: ArrayLike, w: int) -> Reals:
    leading, (many, items) = broadcast(Operand("matrices", matrices, MAT4),
                                       Operand(name, vectors, VEC3))
    # The C batch takes one matrix, so it runs along the axes on which that repeats.
    own = [axis for axis, size in enumerate(leading) if size > 1 and many.strides[axis] != 0]
    if not own and items.size > 0:
        return _transform_by_one(name, many, items)
    if items.size > 3 * _LONG_RUN * math.prod(leading[axis] for axis in own):
        out = np.empty(items.shape, items.dtype)
        many, items, runs = (np.moveaxis(a, own, range(len(own))) for a in (many, items, out))
        for at in np.ndindex(runs.shape[:len(own)]):
            runs[at] = _transform_by_one(name, many[at], items[at])
        return out
    # Where those runs are short, each vector is a column of a second matrix.
    columns = np.zeros(leading + MAT4, items.dtype)
    columns[..., 0, :3] = items
    columns[..., 0, 3] = w
    return packed(mat4_mul(many.swapaxes(-1, -2), columns.swapaxes(-1, -2))[..., :3, 0])


def mat4_transform_points(matrices: ArrayLike, points: ArrayLike) -> Reals:
    """(..., 4, 4) and (..., 3) -> (..., 3), for affine matrices."""
    return _transform("points", matrices, points, 1)


def mat4_transform_directions(matrices: ArrayLike, directions: ArrayLike) -> Reals:
    """The same without the translation."""
    return _transform("directions", matrices, directions, 0)


class PivotChain(NamedTuple):
    """An FBX node's local transform. Its vectors broadcast together.

    It is T * Roff * Rp * Rpre * R * Rpost^-1 * Rp^-1 * Soff * Sp * S * Sp^-1, and `order` is that
    of rotation_deg alone.
    """

    translation: ArrayLike = (0, 0, 0)
    rotation_offset: ArrayLike = (0, 0, 0)
    rotation_pivot: ArrayLike = (0, 0, 0)
    pre_rotation_deg: ArrayLike = (0, 0, 0)
    rotation_deg: ArrayLike = (0, 0, 0)
    post_rotation_deg: ArrayLike = (0, 0, 0)
    scaling_offset: ArrayLike = (0, 0, 0)
    scaling_pivot: ArrayLike = (0, 0, 0)
    scaling: ArrayLike = (1, 1, 1)
    order: str = "extrinsic-xyz"


def _collapse(name: str, item: Shape, chain: PivotChain) -> Reals:
    vectors = joined(*(Operand(field, value, VEC3)
                       for field, value in zip(PivotChain._fields, chain[:9])))
    layout = np.dtype([("vectors", vectors.dtype, 27), ("order", np.int32)], align=True)
    chains = np.empty(vectors.shape[:-1], layout)
    chains["vectors"] = vectors
    chains["order"] = euler_order(chain.order)
    out = np.empty(chains.shape + item, vectors.dtype)
    call(suffixed(f"{name}_n", out), None, address(out), c_size_t(out.itemsize * math.prod(item)),
         address(chains), c_size_t(chains.itemsize), c_size_t(chains.size))
    return out


def pivot_chain_to_mat4(chain: PivotChain) -> Reals:
    """The local matrices."""
    return _collapse("pivot_chain_to_mat4", MAT4, chain).swapaxes(-1, -2)


def pivot_chain_to_trs(chain: PivotChain) -> TRS:
    """The same as TRS, which is exact: a chain never shears."""
    return split_trs(_collapse("pivot_chain_to_trs", PACKED_TRS, chain))
