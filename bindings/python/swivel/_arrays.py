"""NumPy arrays as the strided arrays of the C batches."""
from __future__ import annotations

import ctypes
import math
from ctypes import c_size_t, c_void_p
from typing import Any, NamedTuple, Sequence

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._library import InputError, call

Reals = NDArray[np.floating[Any]]
Shape = tuple[int, ...]

SCALAR: Shape = ()
VEC3, QUAT, MAT3, MAT4 = (3,), (4,), (3, 3), (4, 4)


class Operand(NamedTuple):
    """An argument, the name that errors give it, and the shape of one item."""

    name: str
    value: ArrayLike
    item: Shape


def _c_layout(array: NDArray[Any], item: Shape) -> NDArray[Any]:
    """To or from C's order of a matrix, which is by columns. It is a view."""
    return array.swapaxes(-1, -2) if len(item) == 2 else array


def _checked(operand: Operand) -> NDArray[Any]:
    if isinstance(operand.value, np.ma.MaskedArray):
        raise TypeError(f"{operand.name} has a mask, which would be lost; fill it first")
    array = np.asarray(operand.value)
    if array.dtype.kind not in "fiu":
        raise TypeError(f"{operand.name} must hold real numbers, not {array.dtype}")
    if operand.item and array.shape[-len(operand.item):] != operand.item:
        wanted = ", ".join(map(str, operand.item))
        raise InputError(f"{operand.name} must have the shape (..., {wanted}), not {array.shape}")
    return array


def broadcast(*operands: Operand) -> tuple[Shape, list[Reals]]:
    """The shared leading shape, and the operands at it, in one precision and C's layout.

    That is float32 if all the arrays of floats are. Lists and plain numbers go along with them.
    """
    arrays = [_checked(operand) for operand in operands]
    sizes = [array.itemsize for array, operand in zip(arrays, operands)
             if array.dtype.kind == "f" and hasattr(operand.value, "dtype")
             and (array.ndim > 0 or array.itemsize <= 4)]
    dtype = np.float32 if sizes and max(sizes) <= 4 else np.float64
    shapes = [array.shape[:array.ndim - len(o.item)] for array, o in zip(arrays, operands)]
    try:
        leading = np.broadcast_shapes(*shapes)
    except ValueError:
        found = ", ".join(f"{o.name} {array.shape}" for array, o in zip(arrays, operands))
        raise InputError(f"these shapes do not broadcast together: {found}") from None
    return leading, [np.broadcast_to(_c_layout(array.astype(dtype, copy=False), o.item),
                                     leading + o.item) for array, o in zip(arrays, operands)]


def address(array: NDArray[Any]) -> c_void_p:
    """The pointer keeps the array alive."""
    return array.ctypes.data_as(c_void_p)


def packed(array: NDArray[Any]) -> NDArray[Any]:
    result: NDArray[Any] = np.require(array, requirements=["C", "A"])
    return result


def _strided(array: Reals, item: Shape) -> tuple[c_void_p, c_size_t]:
    """Copies only if the items are not whole, or not evenly spaced."""
    items = array.reshape(-1, *item)
    if len(item) == 2 and items.swapaxes(1, 2).flags.c_contiguous:
        # Matrices by rows, as NumPy makes them. This is three times as quick as a plain copy.
        places = np.arange(math.prod(item)).reshape(item).T.ravel()
        items = items.swapaxes(1, 2).reshape(-1, places.size).take(places, axis=1, mode="wrap")
    if not (items.flags.aligned and items[:1].flags.c_contiguous and items.strides[0] >= 0):
        items = packed(items)
    return address(items), c_size_t(items.strides[0])


def suffixed(name: str, array: Reals) -> str:
    return name + ("_f" if array.dtype == np.float32 else "_d")


def batch_with_result(name: str, item: Shape, operands: Sequence[Operand], *more: Any,
                      result: Any = None) -> tuple[Reals, Any]:
    """Runs swv_NAME_n. Returns its items, and what the function returns."""
    leading, arrays = broadcast(*operands)
    out = np.empty(leading + item, arrays[0].dtype)
    inputs = [part for array, o in zip(arrays, operands) for part in _strided(array, o.item)]
    returned = call(suffixed(f"{name}_n", out), result,
                    address(out), c_size_t(out.itemsize * math.prod(item)),
                    *inputs, c_size_t(math.prod(leading)), *more)
    return _c_layout(out, item), returned


def batch(name: str, item: Shape, operands: Sequence[Operand], *more: Any) -> Reals:
    return batch_with_result(name, item, operands, *more)[0]


def joined(*operands: Operand) -> Reals:
    """Vectors side by side, as the fields of a struct."""
    result: Reals = np.concatenate(broadcast(*operands)[1], axis=-1)
    return result


def integers(value: ArrayLike, name: str) -> NDArray[np.int32]:
    array = np.asarray(value)
    if array.dtype.kind not in "iu" and array.size > 0:
        raise TypeError(f"{name} must hold integers, not {array.dtype}")
    narrow = array.astype(np.int32, order="C")
    if (narrow != array).any():
        raise InputError(f"{name} holds a number beyond 32 bits")
    return narrow


def copied(source: int | None, shape: Shape, dtype: DTypeLike = np.float64) -> NDArray[Any]:
    """An array of the library's, which it may then free."""
    array = np.empty(shape, dtype)
    if source and array.size > 0:
        ctypes.memmove(address(array), source, array.nbytes)
    return array
