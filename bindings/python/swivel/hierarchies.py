"""World matrices of whole hierarchies, and the way back. Nodes may come in any order."""
from __future__ import annotations

import ctypes
from ctypes import c_int32, c_size_t
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import MAT4, Operand, Reals, address, broadcast, integers, packed, suffixed
from ._library import InputError, attempt, call, check
from .transforms import TRSLike, trs_operand

_INHERIT_STATE = 15  # reals for each node


class _Tree:
    """Nodes in an order in which parents come first."""

    def __init__(self, parents: ArrayLike) -> None:
        given = integers(parents, "parents")
        if given.ndim != 1:
            raise InputError(f"parents must have the shape (nodes,), not {given.shape}")
        self.order, self.parents, self.places = (np.empty_like(given) for _ in range(3))
        culprit = c_size_t()
        status = call("hierarchy_sort", c_int32, address(self.order), address(self.parents),
                      address(self.places), address(given), c_size_t(given.size),
                      ctypes.byref(culprit))
        check(status, f"parents[{culprit.value}]")
        self.is_sorted = bool((self.order == np.arange(given.size)).all())

    def run(self, name: str, nodes: Operand, modes: NDArray[np.int32] | None = None) -> Reals:
        """One call for each hierarchy along the axes before that of the nodes."""
        leading, (items,) = broadcast(nodes)
        if leading[-1:] != self.order.shape:
            raise InputError(f"{nodes.name} must have one item for each of the {self.order.size} "
                             f"parents, but has the leading shape {leading}")
        axis = len(leading) - 1
        items = packed(items if self.is_sorted else items.take(self.order, axis))
        out = np.empty(leading + MAT4, items.dtype)
        state: list[Any] = []
        inherit: list[Any] = []
        if modes is not None:
            state = [address(np.empty((self.order.size, _INHERIT_STATE), out.dtype))]
            inherit = [address(np.broadcast_to(modes, self.order.shape)[self.order])]
        for at in np.ndindex(leading[:-1]):
            attempt(nodes.name, suffixed(name, out), address(out[at]), *state, address(items[at]),
                    address(self.parents), *inherit, c_size_t(self.order.size))
        result: Reals = out if self.is_sorted else out.take(self.places, axis)
        return result.swapaxes(-1, -2)


def hierarchy_world(local: TRSLike | ArrayLike, parents: ArrayLike, *,
                    inherit: ArrayLike | None = None) -> Reals:
    """World matrices (..., nodes, 4, 4), from local matrices of that shape or a tuple of TRS.

    parents[i] is the parent of node i, or -1. With TRS, `inherit` may give each node's FBX
    InheritType: 0 for RrSs, 1 for the plain product, and 2 for Rrs.
    """
    tree = _Tree(parents)
    if not isinstance(local, tuple):
        if inherit is not None:
            raise InputError("inherit modes need local as a tuple of TRS")
        return tree.run("hierarchy_world_from_mat4", Operand("local", local, MAT4))
    nodes = trs_operand("local", cast(TRSLike, local))
    if inherit is None:
        return tree.run("hierarchy_world", nodes)
    modes = integers(inherit, "inherit")
    if modes.shape not in ((), tree.order.shape):
        raise InputError(f"inherit must have the shape {tree.order.shape}, not {modes.shape}")
    if not np.isin(modes, (0, 1, 2)).all():
        raise InputError("inherit must hold only 0, 1 and 2")
    return tree.run("hierarchy_world_inherit", nodes, modes)


def hierarchy_local(world: ArrayLike, parents: ArrayLike) -> Reals:
    """The local matrices that give these world matrices."""
    return _Tree(parents).run("hierarchy_local_mat4", Operand("world", world, MAT4))
