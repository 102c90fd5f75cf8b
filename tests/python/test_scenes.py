"""The sample files, through load, convert, diff and check."""
from __future__ import annotations

import copy
import gc
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import swivel

ROOT = Path(__file__).resolve().parents[2]
RIG, ARM = ROOT / "examples/rig.fbx", ROOT / "examples/arm.fbx"
CASES = ROOT / "tests/cases"


def test_nodes_and_world_matrices() -> None:
    scene = swivel.load(RIG)
    world, door = scene.world(), scene.index("Door")
    assert world.shape == (len(scene), 4, 4) and scene.names[door] == "Door"
    assert_array_equal(world[door, :, 3], [60, 0, -40, 1])
    assert_allclose(scene.world(frame="blender")[door, :3, 3], [0.6, 0.4, 0])
    assert scene.frame == swivel.Frame("+x,+y,+z", 0.01)
    assert (scene.parents < np.arange(len(scene))).all()
    assert_array_equal(swivel.load_bytes(RIG.read_bytes()).world(), world)


def test_an_animation_plays_from_any_thread() -> None:
    scene = swivel.load(ARM)
    take = scene.animations[0]
    times = np.linspace(take.start, take.end, 16)
    with ThreadPoolExecutor(4) as pool:
        poses = list(pool.map(scene.world, times))
    assert not np.allclose(poses[0], poses[8])
    assert_array_equal(poses[0], scene.world(animation=take.name))
    assert_array_equal(poses[8], scene.world(times[8], 0))
    assert_allclose(swivel.hierarchy_world(scene.local(times[8]), scene.parents), poses[8],
                    atol=1e-12)


@pytest.mark.parametrize("frame", ["gltf", "unity"])
def test_posed_triangles_face_as_their_normals_do(frame: str) -> None:
    mesh, = swivel.load(ARM).meshes(frame=frame)
    a, b, c = mesh.positions[mesh.triangles].swapaxes(0, 1)
    assert mesh.uvs is not None and mesh.uvs.shape == (4, 3, 2) and mesh.normals is not None
    assert_allclose(np.abs(mesh.positions).max(axis=0), [0.2, 0.01, 0])
    assert ((np.cross(b - a, c - a) * mesh.normals[:, 0]).sum(axis=1) > 0).all()


def test_colliders_and_hidden_meshes() -> None:
    scene = swivel.load(CASES / "physics/named_colliders.fbx")
    box, sphere, hull, mesh = scene.colliders(frame="gltf", engine="jolt")
    assert [c.type for c in (box, sphere, hull, mesh)] == ["box", "sphere", "convex_hull", "mesh"]
    assert sphere.engine_class == "SphereShape" and sphere.body.is_static
    assert sphere.engine_arguments == {"radius": (pytest.approx(0.3),)}
    assert sphere.body.mass == pytest.approx(4000 / 3 * np.pi * 0.3**3)
    assert hull.triangles.max() == len(hull.points) - 1
    assert (len(scene.meshes()), len(scene.meshes(hidden=True))) == (1, 5)


def test_convert_diff_and_check(tmp_path: Path) -> None:
    output = tmp_path / "рука.glb"
    swivel.convert(ARM, output, fps=60)
    assert swivel.load(output).frame.unit_meters == 1
    assert swivel.diff(ARM, output) == []
    assert "lone_node" in {found.kind for found in swivel.diff(swivel.load(RIG), output)}
    assert swivel.diff(ARM, swivel.load(output, frame="blender"))[0].size > 0
    assert "changed" in {note.kind for note in swivel.convert(RIG, tmp_path / "rig.gltf")}
    finding, = swivel.check(CASES / "physics/turned_export.gltf")
    assert finding.kind == "turned_collider" and "across" in finding.problem


def test_results_outlive_their_scene() -> None:
    scene = swivel.load(ARM)
    twin, world, mesh = copy.copy(scene), scene.world(), scene.meshes()[0]
    cycle: list[object] = [swivel.load(ARM)._pose(None, None, None)]
    cycle.append(cycle)
    del scene, cycle
    gc.collect()
    assert_array_equal(twin.world(), world)
    assert_array_equal(twin.meshes()[0].positions, mesh.positions)


def test_errors_carry_the_message(tmp_path: Path) -> None:
    with pytest.raises(OSError, match="absent.fbx: cannot open the file"):
        swivel.load(tmp_path / "absent.fbx")
    with pytest.raises(swivel.InputError, match="line"):
        swivel.load_bytes(RIG.read_bytes()[:2000])
    with pytest.raises(swivel.Error, match="no animation 'Jump' among"):
        swivel.load(ARM).world(animation="Jump")
    with pytest.raises(swivel.Error, match="finite"):
        swivel.load(ARM).world(float("nan"))
    with pytest.raises(swivel.Error, match="NUL"):
        swivel.load(f"{RIG}\0.txt")
    with pytest.raises(swivel.Error, match=".glb or .gltf"):
        swivel.convert(RIG, tmp_path / "rig.fbx")
    with pytest.raises(swivel.Error, match="it is the input"):
        swivel.convert(*[shutil.copy(RIG, tmp_path / "same.glb")] * 2)


def test_the_input_is_known_from_any_folder(tmp_path: Path, monkeypatch: Any) -> None:
    (tmp_path / "other").mkdir()
    monkeypatch.chdir(tmp_path)
    swivel.convert(ARM, "a.glb")
    scene = swivel.load("a.glb")
    monkeypatch.chdir("other")
    with pytest.raises(swivel.Error, match="it is the input"):
        swivel.convert(scene, tmp_path / "a.glb", frame="unreal")
    swivel.convert(RIG, "a.glb")
    swivel.convert(scene, "a.glb")
    assert swivel.diff(ARM, "a.glb") == []


def test_results_say_where(tmp_path: Path) -> None:
    lone = {(d.path, d.only_in) for d in swivel.diff(ARM, RIG) if d.kind == "lone_node"}
    assert {("/Sleeve", "a"), ("/Door", "b")} <= lone
    assert [f.path for f in swivel.check(RIG) if f.kind == "shear"] == ["/Stretched/Plain"]
    assert "/Stretched/ChildAxes" in [n.path for n in swivel.convert(RIG, tmp_path / "a.glb")]


def test_local_transforms_and_inherit_modes_give_the_world() -> None:
    scene = swivel.load(RIG)
    assert set(scene.inherit_modes) == {0, 1, 2}
    world = swivel.hierarchy_world(scene.local(), scene.parents, inherit=scene.inherit_modes)
    assert_allclose(world, scene.world(), atol=1e-12)


def test_a_scene_behaves_as_python_expects() -> None:
    scene = swivel.load(ARM)
    assert_array_equal(scene.world(0.5, scene.animations[0]), scene.world(0.5))
    assert copy.deepcopy([scene])[0].names == scene.names
    with pytest.raises(TypeError, match="the file's path"):
        pickle.dumps(scene)
    with pytest.raises(TypeError, match="one number"):
        scene.world(np.linspace(0, 1, 3))
    with pytest.raises(FileNotFoundError, match="absent.fbx: cannot open"):
        swivel.load("absent.fbx")
