"""A node's mesh in a pose."""
from __future__ import annotations

import ctypes
from ctypes import POINTER, c_size_t
from dataclasses import dataclass
from typing import Iterator

import numpy as np
from numpy.typing import NDArray

from ._arrays import Reals, address, copied
from ._library import Handle, attempt_with_error, call, decode
from ._structs import swv_mesh_instance, swv_posed_mesh


@dataclass(frozen=True, eq=False)
class Mesh:
    """Triangles in world space, after morphs and skin. They run counter-clockwise from outside.

    positions is (points, 3), and triangles is (triangles, 3) indices into it. For each corner there
    are normals (triangles, 3, 3) and uvs (triangles, 3, 2), of the first set, with v = 0 at the
    bottom. Either may be None.
    """

    node: int
    name: str
    positions: Reals
    triangles: NDArray[np.uint32]
    normals: Reals | None
    uvs: Reals | None


def posed_meshes(label: str, scene: Handle, pose: Handle, node: int) -> Iterator[Mesh]:
    """One mesh, or with glTF's GPU instancing one for each copy."""
    found = call("scene_node_mesh", POINTER(swv_mesh_instance), scene, c_size_t(node))
    if not found:
        return
    instance, mesh = found.contents, found.contents.mesh.contents
    scratch = np.empty(call("scene_pose_mesh_scratch_size", c_size_t, scene, c_size_t(node)), "u1")
    points = copied(mesh.corner_points, (mesh.corner_count,), np.uint32)
    stored = copied(mesh.triangle_corners, (mesh.triangle_count, 3), np.uint32)
    uvs = None
    if mesh.uv_set_count > 0:
        first = mesh.uv_sets[0].contents
        uvs = copied(first.values, (first.value_count, 2))[
            copied(first.indices, points.shape, np.uint32)]
    for copy in range(1 if instance.skin else max(instance.copy_count, 1)):
        positions = np.empty((mesh.point_count, 3))
        normals = np.empty((mesh.corner_count, 3)) if mesh.normals else None
        posed = swv_posed_mesh(ctypes.sizeof(swv_posed_mesh), positions=address(positions),
                               normals=None if normals is None else address(normals),
                               scratch=address(scratch), scratch_size=scratch.size, copy=copy)
        attempt_with_error(label, "scene_pose_mesh", ctypes.byref(posed), scene, pose,
                           c_size_t(node))
        corners = stored[:, [0, 2, 1]] if posed.flips_winding else stored
        yield Mesh(node, decode(mesh.name), positions, points[corners],
                   None if normals is None else normals[corners],
                   None if uvs is None else uvs[corners])
