"""A scene's colliders, as a physics engine takes them."""
from __future__ import annotations

import ctypes
from ctypes import POINTER, c_size_t
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ._arrays import Reals, copied
from ._library import Handle, attempt_with_error, call, decode, parse, text_of
from ._structs import swv_bodies_options, swv_body_part, swv_placed_body


@dataclass(frozen=True, eq=False)
class Body:
    """The colliders that move as one. Its pose is in world space.

    mass is in kilograms, and may be infinite. principal_axes is a quaternion.
    """

    node: int
    is_static: bool
    is_kinematic: bool
    mass: float
    center_of_mass: Reals
    principal_axes: Reals
    moments: Reals


@dataclass(frozen=True, eq=False)
class Collider:
    """A shape in world space, with its scale taken into its sizes.

    type is "box", "sphere", "capsule", "cylinder", "cone", "convex_hull", "mesh" or "plane", and
    axis is "x", "y" or "z". height is the full height. exact is false where an uneven scale or
    shear deforms it. Such a shape, a hull and a mesh have points, at position and rotation.
    The engine's rotation is rotation times engine_correction. engine_class is empty if a scale of
    zero flattens the shape.
    """

    node: int
    body: Body
    type: str
    axis: str
    position: Reals
    rotation: Reals
    half_extents: Reals
    radius: float
    height: float
    exact: bool
    groups: int
    masks: int
    points: Reals
    triangles: NDArray[np.uint32]
    engine_class: str
    engine_arguments: dict[str, tuple[float, ...]]
    engine_correction: Reals


def _body(placed: swv_placed_body, part: swv_body_part) -> Body:
    stated = part.collider.contents
    return Body(placed.node, stated.body.is_static, stated.is_kinematic, placed.mass,
                np.array(placed.pose.position), np.array(placed.pose.rotation),
                np.array(placed.moments))


def _collider(part: swv_body_part, body: Body) -> Collider:
    stated, placement, engine = part.collider.contents, part.placed.placement, part.engine
    shape = placement.shape
    return Collider(
        stated.node, body, text_of("shape_type_name", shape.type), "xyz"[shape.axis],
        np.array(placement.pose.position), np.array(placement.pose.rotation),
        np.array(shape.half_extents), shape.radius, shape.height, placement.exact,
        stated.body.filter[0], stated.body.filter[1], copied(part.points, (part.point_count, 3)),
        copied(part.triangles, (part.triangle_count, 3), np.uint32), decode(engine.class_name),
        {decode(p.name): tuple(p.values[:p.count])
         for p in engine.parameters[:engine.parameter_count]},
        np.array(engine.correction))


def place_colliders(label: str, scene: Handle, pose: Handle, engine: str) -> list[Collider]:
    options = swv_bodies_options(engine=parse(
        "engine_parse", engine, "engine", "bullet, jolt, physx, ode, godot or rapier"))
    placed = Handle("bodies_free", scene)
    attempt_with_error(label, "scene_place_bodies", placed.out, scene, pose,
                       ctypes.byref(options))
    bodies: dict[int, Body] = {}
    colliders = []
    for index in range(call("bodies_part_count", c_size_t, placed)):
        part = call("bodies_part", POINTER(swv_body_part), placed, c_size_t(index)).contents
        if part.body not in bodies:
            body = call("bodies_at", POINTER(swv_placed_body), placed, c_size_t(part.body))
            bodies[part.body] = _body(body.contents, part)
        colliders.append(_collider(part, bodies[part.body]))
    return colliders
