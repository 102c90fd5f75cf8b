"""Makes the sample character with Blender's own FBX exporter. ./dev sample runs it.

robot.fbx has the mesh, its skin and texture, a collider and the clip Wave. walk.fbx has only the
skeleton and the clip Walk, as clips from a library do. Blender has z up, and the robot faces -y.
"""
from __future__ import annotations

import math
from pathlib import Path
from typing import Any, Callable

import bmesh
import bpy
from io_scene_fbx import export_fbx_bin
from mathutils import Matrix, Quaternion, Vector

FOLDER = Path(__file__).resolve().parent
FRAMES = 30  # in a clip, and in a second
Point = tuple[float, float, float]
Pose = dict[str, Point]  # degrees about the armature's x, y and z

# The texture is a row of plain squares, and a last one with the face.
COLORS = {"shell": (0.93, 0.52, 0.16), "steel": (0.62, 0.67, 0.73), "dark": (0.20, 0.24, 0.31),
          "face": (0.09, 0.12, 0.18)}
SQUARE, GLOW = 8, (0.35, 0.95, 0.90)
FACE = ["........", "........", ".##..##.", ".##..##.",
        "........", ".#....#.", "..####..", "........"]

# name: parent, head, tail
BONES: dict[str, tuple[str, Point, Point]] = {
    "Hips": ("", (0, 0, 0.8), (0, 0, 0.95)),
    "Chest": ("Hips", (0, 0, 0.95), (0, 0, 1.32)),
    "Head": ("Chest", (0, 0, 1.32), (0, 0, 1.7)),
}
for side, x in (("L", 1), ("R", -1)):
    BONES |= {
        f"Arm.{side}": ("Chest", (0.31 * x, 0, 1.25), (0.31 * x, 0, 0.98)),
        f"Forearm.{side}": (f"Arm.{side}", (0.31 * x, 0, 0.98), (0.31 * x, 0, 0.72)),
        f"Thigh.{side}": ("Hips", (0.12 * x, 0, 0.78), (0.12 * x, 0, 0.44)),
        f"Shin.{side}": (f"Thigh.{side}", (0.12 * x, 0, 0.44), (0.12 * x, 0, 0.1)),
        f"Foot.{side}": (f"Shin.{side}", (0.12 * x, 0, 0.1), (0.12 * x, -0.18, 0.1)),
    }


def add_object(name: str, data: Any, parent: Any = None) -> Any:
    made = bpy.data.objects.new(name, data)
    made.parent = parent
    bpy.context.collection.objects.link(made)
    return made


def make_skeleton() -> Any:
    skeleton = add_object("Robot", bpy.data.armatures.new("Robot"))
    bpy.context.view_layer.objects.active = skeleton
    bpy.ops.object.mode_set(mode="EDIT")
    for name, (parent, head, tail) in BONES.items():
        bone = skeleton.data.edit_bones.new(name)
        bone.head, bone.tail = head, tail
        bone.parent = skeleton.data.edit_bones.get(parent)
    bpy.ops.object.mode_set(mode="OBJECT")
    return skeleton


def make_material() -> Any:
    image = bpy.data.images.new("robot.png", SQUARE * len(COLORS), SQUARE)
    image.pixels = [channel for row in reversed(FACE) for name, color in COLORS.items()
                    for mark in row
                    for channel in (*(GLOW if name == "face" and mark == "#" else color), 1)]
    image.pack()
    image.filepath_raw = "robot.png"
    material = bpy.data.materials.new("Paint")
    material.use_nodes = True
    nodes = material.node_tree.nodes
    texture = nodes.new("ShaderNodeTexImage")
    texture.image, texture.interpolation = image, "Closest"
    material.node_tree.links.new(texture.outputs["Color"],
                                 nodes["Principled BSDF"].inputs["Base Color"])
    return material


def add_column(mesh: Any, center: tuple[float, float], size: tuple[float, float], color: str,
               rings: list[tuple[float, dict[str, float]]], front: str = "") -> None:
    """An upright box with a ring of corners at each height, on the bones that the ring names."""
    weights, uvs = mesh.verts.layers.deform.verify(), mesh.loops.layers.uv.verify()
    levels = []
    for height, bones in rings:
        levels.append([mesh.verts.new((center[0] + x * size[0] / 2, center[1] + y * size[1] / 2,
                                       height)) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))])
        for corner in levels[-1]:
            for bone, weight in bones.items():
                corner[weights][list(BONES).index(bone)] = weight
    sides = [((low[i], low[(i + 1) % 4], high[(i + 1) % 4], high[i]), i == 0 and front or color)
             for low, high in zip(levels, levels[1:]) for i in range(4)]
    for corners, paint in sides + [(levels[0][::-1], color), (levels[-1], color)]:
        margin = 0.02 if paint == "face" else 0.3
        for loop, (u, v) in zip(mesh.faces.new(corners).loops, ((0, 0), (1, 0), (1, 1), (0, 1))):
            loop[uvs].uv = ((list(COLORS).index(paint) + abs(u - margin)) / len(COLORS),
                            abs(v - margin))


def make_body(skeleton: Any) -> None:
    mesh = bmesh.new()
    mesh.verts.layers.deform.verify()
    mesh.loops.layers.uv.verify()

    def block(bone: str, x: float, y: float, size: tuple[float, float], low: float, high: float,
              color: str, front: str = "") -> None:
        add_column(mesh, (x, y), size, color, [(low, {bone: 1}), (high, {bone: 1})], front)

    def limb(upper: str, lower: str, width: float) -> None:
        (x, _, top), joint, end = BONES[upper][1], BONES[lower][1][2], BONES[lower][2][2]
        add_column(mesh, (x, 0), (width, width), "steel", [
            (end, {lower: 1}), (joint - 0.06, {lower: 1}), (joint, {lower: 0.5, upper: 0.5}),
            (joint + 0.06, {upper: 1}), (top, {upper: 1})])

    block("Hips", 0, 0, (0.38, 0.22), 0.76, 0.92, "dark")
    block("Chest", 0, 0, (0.48, 0.28), 0.93, 1.31, "shell")
    block("Head", 0, 0, (0.38, 0.32), 1.34, 1.7, "shell", "face")
    for side, x in (("L", 1), ("R", -1)):
        limb(f"Arm.{side}", f"Forearm.{side}", 0.1)
        limb(f"Thigh.{side}", f"Shin.{side}", 0.13)
        block(f"Forearm.{side}", 0.31 * x, 0, (0.13, 0.13), 0.6, 0.72, "dark")
        block(f"Foot.{side}", 0.12 * x, -0.05, (0.16, 0.28), 0, 0.1, "dark")

    body = add_object("Body", bpy.data.meshes.new("Body"), skeleton)
    for bone in BONES:
        body.vertex_groups.new(name=bone)
    mesh.to_mesh(body.data)
    body.data.materials.append(make_material())
    body.modifiers.new("Skin", "ARMATURE").object = skeleton


def make_collider(skeleton: Any) -> None:
    """By Unreal's rule for names, a capsule around this mesh."""
    mesh = bmesh.new()
    bmesh.ops.create_cone(mesh, cap_ends=True, segments=8, radius1=0.38, radius2=0.38, depth=1.7,
                          matrix=Matrix.Translation((0, 0, 0.85)))
    mesh.to_mesh(add_object("UCP_Body_00", bpy.data.meshes.new("Collider"), skeleton).data)


def wave(turn: float) -> Pose:
    return {"Arm.R": (0, 110, 0), "Forearm.R": (0, 50 + 25 * math.sin(2 * turn), 0),
            "Arm.L": (0, -6, 0), "Head": (0, 7 * math.sin(turn), 0)}


def walk(turn: float) -> Pose:
    pose: Pose = {"Chest": (4, 0, 7 * math.sin(turn)), "Head": (-4, 0, -7 * math.sin(turn))}
    for side, phase in (("L", turn), ("R", turn + math.pi)):
        thigh, knee = -28 * math.sin(phase) - 6, 8 + 48 * max(0, math.cos(phase + 0.3)) ** 2
        pose |= {f"Thigh.{side}": (thigh, 0, 0), f"Shin.{side}": (knee, 0, 0),
                 f"Foot.{side}": (-0.5 * (thigh + knee), 0, 0),
                 f"Arm.{side}": (30 * math.sin(phase), 0, 0), f"Forearm.{side}": (-30, 0, 0)}
    return pose


def animate(skeleton: Any, name: str, pose_at: Callable[[float], Pose], speed: float) -> None:
    """A loop of one second, in which the hips travel `speed` metres.

    Frame -1 has the rest pose. It is not in the clip, but the exporter stores it with the nodes.
    """
    skeleton.animation_data_create().action = bpy.data.actions.new(name)
    bpy.context.scene.name = name  # which names the take
    for frame in range(-1, FRAMES + 1):
        time = max(frame, 0) / FRAMES
        turn = math.tau * time
        pose = pose_at(turn) if frame >= 0 else {}
        for bone in skeleton.pose.bones:
            rest = bone.bone.matrix_local.to_quaternion()
            degrees = Vector(pose.get(bone.name, (0, 0, 0)))
            bone.rotation_quaternion = rest.inverted() @ Quaternion(degrees * math.pi / 180) @ rest
            bone.keyframe_insert("rotation_quaternion", frame=frame)
        hips = skeleton.pose.bones["Hips"]
        step = Vector((0, -speed * time, -0.04 * speed * math.sin(turn) ** 2))
        hips.location = hips.bone.matrix_local.to_quaternion().inverted() @ step
        hips.keyframe_insert("location", frame=frame)
    bpy.context.scene.frame_set(-1)


def export(name: str, kinds: set[str]) -> None:
    bpy.ops.export_scene.fbx(filepath=str(FOLDER / name), object_types=kinds, path_mode="COPY",
                             embed_textures=True, add_leaf_bones=False,
                             bake_anim_use_all_actions=False, bake_anim_use_nla_strips=False)


def main() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    # The exporter would store the texture's whole path, which differs from machine to machine.
    export_fbx_bin._gen_vid_path = lambda *_: ("robot.png", "robot.png")
    scene = bpy.context.scene
    scene.render.fps, scene.frame_start, scene.frame_end = FRAMES, 0, FRAMES
    skeleton = make_skeleton()
    make_body(skeleton)
    make_collider(skeleton)
    animate(skeleton, "Wave", wave, 0)
    export("robot.fbx", {"ARMATURE", "MESH"})
    animate(skeleton, "Walk", walk, 1.3)
    export("walk.fbx", {"ARMATURE"})


main()
