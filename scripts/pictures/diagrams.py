"""The manual's diagrams. Swivel itself places everything in them."""
from __future__ import annotations

import json
from typing import Any

import numpy as np
import swivel
from canvas import AXIS_COLORS, BLUE, FAINT, INK, ORANGE, Canvas, Panel

moved = swivel.mat4_transform_points
IDENTITY = np.eye(4)
SQUARE = np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)], float)
TURN = np.linspace(0, 2 * np.pi, 65)
CIRCLE = np.stack([np.cos(TURN), np.sin(TURN), 0 * TURN], axis=1)


def row(title: str, captions: list[tuple[str, str]], size: tuple[int, int],
        origin: tuple[int, int], scale: float, columns: int = 0,
        footer: int = 0) -> tuple[Canvas, list[Panel]]:
    """Panels of one size, each under its heading and over its note."""
    (width, height), columns = size, columns or len(captions)
    canvas = Canvas(width * columns, height * -(-len(captions) // columns) + footer, title)
    panels = []
    for index, (heading, note) in enumerate(captions):
        left, top = index % columns * width, index // columns * height
        canvas.text(left + width / 2, top + 22, heading, bold=True)
        canvas.text(left + width / 2, top + height - 12, note)
        panels.append(Panel(canvas, (left + origin[0], top + origin[1]), scale))
    return canvas, panels


def trs(x: float = 0, y: float = 0, degrees: float = 0, scale: Any = (1, 1, 1)) -> Any:
    return [x, y, 0], swivel.quat_from_axis_angle([0, 0, 1], degrees, degrees=True), scale


def pivot_chain() -> Canvas:
    canvas, panels = row("The steps of an FBX pivot chain", [
        ("The mesh", "in its node's own space"), ("1. Scale about Sp", "Soff · Sp · S · Sp⁻¹"),
        ("2. Rotate about Rp", "Roff · Rp · Rpre · R · Rpost⁻¹ · Rp⁻¹"), ("3. Translate", "T")],
        (225, 215), (55, 165), 42)
    mesh = SQUARE * (1.2, 0.7, 1) + (0.6, 0.5, 0)
    scaled = swivel.PivotChain(scaling_pivot=(0.6, 0.5, 0), scaling=(1.6, 1.6, 1))
    turned = scaled._replace(rotation_pivot=(0.6, 1.62, 0), rotation_deg=(0, 0, 35))
    chains = [swivel.PivotChain(), scaled, turned, turned._replace(translation=(0.9, -0.5, 0))]
    steps = [moved(swivel.pivot_chain_to_mat4(chain), mesh) for chain in chains]
    for index, panel in enumerate(panels):
        panel.axes(IDENTITY, 0.7)
        if index > 0:
            panel.ghost(steps[index - 1])
        panel.shape(steps[index], BLUE)
    for panel, pivot, name, aside in ((panels[1], scaled.scaling_pivot, "Sp", (0.35, 0.3, 0)),
                                      (panels[2], turned.rotation_pivot, "Rp", (-0.35, 0.25, 0))):
        panel.dot(pivot, ORANGE)
        panel.label(np.add(pivot, aside), name, ORANGE)
    panels[3].arrow(steps[2].mean(axis=0), steps[3].mean(axis=0), ORANGE)
    return canvas


def inherit_modes() -> Canvas:
    canvas, panels = row("A square child, turned by 35 degrees, of a parent scaled by 2 along x", [
        ("0: RrSs", "stretched along its own x"), ("1: RSrs, the plain product", "sheared"),
        ("2: Rrs", "keeps its size")], (300, 240), (30, 190), 52)
    local = tuple(np.array(part) for part in zip(trs(scale=(2, 1, 1)), trs(1.6, 0.3, 35)))
    for mode, panel in enumerate(panels):
        parent, child = swivel.hierarchy_world(local, [-1, 0], inherit=[1, mode])
        panel.shape(moved(parent, SQUARE), FAINT)
        panel.label((1, 0.5), "parent, 2 x 1")
        panel.shape(moved(child, SQUARE), BLUE)
        panel.dot(child[:3, 3])
    return canvas


def local_and_world() -> Canvas:
    canvas, panels = row("One step along x, in local space and in world space", [
        ("Local space", "along the node's own x, and at its scale"),
        ("World space", "along the world's x")], (400, 250), (45, 195), 60)
    ship = np.array([(0.45, 0, 0), (-0.3, 0.25, 0), (-0.15, 0, 0), (-0.3, -0.25, 0)])
    node, step = swivel.trs_to_mat4(trs(1.5, 0.6, 28, (1.3, 1.3, 1))), swivel.trs_to_mat4(trs(2.2))
    for panel, after in zip(panels, (swivel.mat4_mul(node, step), swivel.mat4_mul(step, node))):
        panel.axes(IDENTITY, 0.6)
        panel.ghost(moved(node, ship))
        panel.shape(moved(after, ship), BLUE)
        panel.arrow(node[:3, 3], after[:3, 3], ORANGE)
        panel.axes(node, 0.6)
    return canvas


def frames() -> Canvas:
    tools = {"gltf": "glTF, Godot, three.js", "maya": "Maya, FBX, USD", "blender": "Blender",
             "3dsmax": "3ds Max", "unity": "Unity, Babylon.js", "unreal": "Unreal",
             "directx": "DirectX", "ros": "ROS"}
    units = {1: "metres", 0.01: "centimetres", 0.0254: "inches"}
    changes = [swivel.FrameChange(preset, "gltf") for preset in tools]
    canvas, panels = row("The axes of each tool, beside a model that faces you", [
        (name, f"{'left' if change.flips_winding else 'right'}-handed, "
               f"{units[swivel.Frame.of(preset).unit_meters]}")
        for (preset, name), change in zip(tools.items(), changes)], (220, 200), (110, 120), 62, 4)
    oblique = np.array([[1, 0, -0.5], [0, 1, -0.42], [0, 0, 0]])
    for panel, change in zip(panels, changes):
        panel.shape(SQUARE * 0.56 + (-0.28, 0.08, 0), FAINT, width=1)
        for part in ((-0.17, 0.4, 0.09), (0.08, 0.4, 0.09), (-0.13, 0.2, 0.26)):
            panel.shape(SQUARE * (part[2], 0.07, 1) + (*part[:2], 0), FAINT, fill=1, width=1)
        matrix = IDENTITY.copy()
        matrix[:3, :3] = oblique @ change.directions(np.eye(3)).T
        panel.axes(matrix, 1, "xyz")
    return canvas


def gimbal_lock() -> Canvas:
    canvas, panels = row("The three axes of XYZ Euler angles, as y nears 90 degrees", [
        ("Extrinsic XYZ, y = 0°", "three separate axes"),
        ("y = -55°", "the x ring closes on the z ring"),
        ("y = -90°: gimbal lock", "x and z turn about the same line")], (290, 290), (145, 155), 85)
    view = swivel.mat3_from_euler([-68, 0, -58], "intrinsic-xyz", degrees=True)
    for panel, degrees in zip(panels, (0, 55, 90)):
        tilt = swivel.mat3_from_euler([0, -degrees, 0], "extrinsic-xyz", degrees=True)
        for axis, radius in ((2, 1.0), (1, 0.85), (0, 0.7)):
            basis = view @ (tilt if axis == 0 else np.eye(3))
            panel.shape(np.roll(CIRCLE * radius, axis + 1, axis=1) @ basis.T, AXIS_COLORS[axis],
                        fill=0.04, width=2.5)
            panel.arrow((0, 0), basis[:, axis] * (0.8 if axis == 0 else 1.15), AXIS_COLORS[axis],
                        "xyz"[axis] if degrees < 90 or axis else "")
    panels[2].label((0.15, 0.75), "x", AXIS_COLORS[0])
    return canvas


def collider(kind: str, box: Any, scale: Any = (1, 1, 1)) -> swivel.Collider:
    shapes = [{"shapeType": kind, "boundingBox": box}]
    node = {"scale": scale, "extensions": {"BLENDER_physics": {"collisionShapes": shapes}}}
    file = json.dumps({"asset": {"version": "2.0"}, "nodes": [node]})
    return swivel.load_bytes(file.encode()).colliders()[0]


def side_view(shape: swivel.Collider) -> Any:
    radius, half = shape.radius, shape.height / 2
    if shape.type == "cone":
        return np.array([(-radius, -half, 0), (radius, -half, 0), (0, half, 0)])
    if shape.type in ("box", "cylinder"):
        return (2 * SQUARE - 1) * (shape.half_extents if shape.type == "box" else (radius, half, 0))
    straight = half - radius if shape.type == "capsule" else 0
    return np.concatenate([radius * CIRCLE[:33] + (0, straight, 0),
                           radius * CIRCLE[32:] - (0, straight, 0)])


def collider_fit() -> Canvas:
    kinds = ("box", "sphere", "capsule", "cylinder", "cone")
    canvas, panels = row("Each shape, fitted to a box of 1 x 2 x 1",
                         [(kind, "") for kind in kinds], (165, 190), (82, 108), 62, footer=20)
    canvas.text(412, 198, "Dashed: the box of 1 x 2 x 1. Solid: the shape that is fitted to it.")
    for panel, kind in zip(panels, kinds):
        panel.shape(side_view(collider(kind, (1, 2, 1))), ORANGE)
        panel.shape((SQUARE - 0.5) * (1, 2, 0), INK, fill=0, dashed=True, width=1.2)
    return canvas


def collider_scale() -> Canvas:
    cases = [("box", (2, 1, 1)), ("capsule", (1.4, 1.4, 1.4)), ("capsule", (1, 1.5, 1)),
             ("sphere", (1.5, 0.8, 1))]
    boxes = [(1.6, 1.6, 1.6) if kind == "sphere" else (1, 2, 1) for kind, _ in cases]
    placed = [collider(kind, box, scale) for (kind, scale), box in zip(cases, boxes)]
    canvas, panels = row("What an engine gets (solid) for a scaled shape (dashed)", [
        (f"{kind}, scale {scale[0]:g} x {scale[1]:g}", "exact" if shape.exact else "approximate")
        for (kind, scale), shape in zip(cases, placed)], (205, 235), (102, 120), 52, footer=24)
    canvas.text(410, 247, "Dashed: the scaled shape. Solid: what an engine gets.")
    for panel, (kind, scale), box, shape in zip(panels, cases, boxes, placed):
        panel.shape(side_view(shape), ORANGE)
        panel.shape(side_view(collider(kind, box)) * scale, INK, fill=0, dashed=True, width=1.2)
    return canvas


def layers() -> Canvas:
    rows = [("cli · bindings/python", "the command, and the Python package", ORANGE),
            ("io", "FBX, glTF, OBJ and SVG", BLUE), ("scene", "one scene, and its passes", BLUE),
            ("support", "memory, text, files and systems", BLUE),
            ("animation · mesh · physics", "clips, skins and shapes", AXIS_COLORS[1]),
            ("transform", "pivot chains, hierarchies and nodes", AXIS_COLORS[1]),
            ("math", "vectors, rotations, matrices and frames", AXIS_COLORS[1]),
            ("simd", "lanes, and the choice of target", AXIS_COLORS[1])]
    canvas = Canvas(700, 42 * len(rows) + 20, "The layers of the source; each uses those below")
    panel = Panel(canvas, (20, 14), 1)
    for index, (name, job, color) in enumerate(rows):
        panel.shape(SQUARE * (520, -35, 0) - (0, 42 * index, 0), color, fill=0.1, width=1.2)
        canvas.text(34, 36 + 42 * index, name, bold=True, anchor="start")
        canvas.text(250, 36 + 42 * index, job, anchor="start")
    for first, last, name in ((1, 3, "libswivel_io"), (4, 7, "libswivel")):
        top, bottom, color = -42 * first, -42 * last - 35, rows[first][2]
        panel.shape([(532, top), (542, top), (542, bottom), (532, bottom)], color, closed=False)
        canvas.text(574, 19 - (top + bottom) / 2, name, color, bold=True, anchor="start")
    return canvas


ALL = [pivot_chain, inherit_modes, local_and_world, frames, gimbal_lock, collider_fit,
       collider_scale, layers]
