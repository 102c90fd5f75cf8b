"""TRS, pivot chains, hierarchies and frames against NumPy's own matrix products."""
from __future__ import annotations

from functools import reduce
from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

import swivel

RANDOM = np.random.default_rng(1)
TRS = swivel.TRS(RANDOM.normal(size=(6, 3)), Rotation.random(6, random_state=1).as_quat(),
                 RANDOM.uniform(0.5, 2, (6, 3)))
POINTS = RANDOM.normal(size=(6, 3))


def affine(linear: Any = np.eye(3), translation: Any = (0, 0, 0)) -> Any:
    return np.block([[linear, np.reshape(translation, (3, 1))], [np.zeros(3), 1]])


MATRICES = np.array([affine(Rotation.from_quat(q).as_matrix() * s, t) for t, q, s in zip(*TRS)])


def close(actual: Any, expected: Any, bound: float = 1e-12) -> None:
    assert np.shape(actual) == np.shape(expected)
    assert_allclose(actual, expected, atol=bound)


def test_trs_and_matrices() -> None:
    close(swivel.trs_to_mat4(TRS), MATRICES)
    close(swivel.trs_to_mat4(swivel.mat4_to_trs(MATRICES)), MATRICES)
    close(swivel.mat4_mul(MATRICES, MATRICES[0]), MATRICES @ MATRICES[0])
    close(swivel.mat4_inverse(MATRICES), np.linalg.inv(MATRICES))
    close(swivel.mat4_shear(MATRICES), np.zeros(6))
    assert swivel.mat4_shear(MATRICES[0] @ MATRICES[1]) > 0.01
    even = (TRS.translation, TRS.rotation, [2, 2, 2])
    close(swivel.trs_to_mat4(swivel.trs_mul(even, TRS)), swivel.trs_to_mat4(even) @ MATRICES)
    close(swivel.trs_to_mat4(swivel.trs_inverse(even)), np.linalg.inv(swivel.trs_to_mat4(even)))
    close(swivel.trs_interpolate(TRS, even, 0.25).scale, 0.75 * TRS.scale + 0.5)
    narrow = swivel.mat4_to_trs(MATRICES.astype(np.float32))
    assert swivel.trs_mul(narrow, ([1, 2, 3], [0, 0, 0, 1], [1, 1, 1])).scale.dtype == np.float32
    with pytest.raises(swivel.Error, match="no inverse for 1"):
        swivel.mat4_inverse([np.eye(4), np.zeros((4, 4))])


@pytest.mark.parametrize("matrices", [MATRICES[0], MATRICES, MATRICES[:2, None]])
def test_points_broadcast_with_matrices(matrices: Any) -> None:
    turned = (matrices[..., :3, :3] @ POINTS[..., None])[..., 0]
    close(swivel.mat4_transform_directions(matrices, POINTS), turned)
    close(swivel.mat4_transform_points(matrices, POINTS), turned + matrices[..., :3, 3])


@pytest.mark.parametrize("dtype, bound", [(np.float64, 1e-11), (np.float32, 1e-3)])
def test_a_pivot_chain_is_its_literal_product(dtype: Any, bound: float) -> None:
    v = (9 * RANDOM.normal(size=(9, 2, 3))).astype(dtype)
    chain = swivel.PivotChain(*v, order="extrinsic-zyx")
    t, roff, rp, pre, r, post, soff, sp, s = v[:, 1].astype(float)

    def turn(letters: str, angles: Any) -> Any:
        return affine(Rotation.from_euler(letters, angles, True).as_matrix())

    def move(offset: Any) -> Any:
        return affine(translation=offset)

    expected = reduce(np.matmul, [
        move(t), move(roff), move(rp), turn("xyz", pre), turn("zyx", r[::-1]), turn("xyz", post).T,
        move(-rp), move(soff), move(sp), affine(np.diag(s)), move(-sp)])
    assert swivel.pivot_chain_to_mat4(chain).dtype == dtype
    close(swivel.pivot_chain_to_mat4(chain)[1], expected, bound)
    close(swivel.trs_to_mat4(swivel.pivot_chain_to_trs(chain))[1], expected, bound)


@pytest.mark.parametrize("parents", [[-1, 0, 1, 1, -1, 4], [3, 0, -1, 2, 5, -1]])
def test_hierarchies_in_any_order(parents: list[int]) -> None:
    def world(node: int) -> Any:
        return np.eye(4) if node < 0 else world(parents[node]) @ MATRICES[node]

    expected = np.array([world(node) for node in range(6)])
    close(swivel.hierarchy_world(TRS, parents), expected)
    close(swivel.hierarchy_world(TRS, parents, inherit=1), expected)
    close(swivel.hierarchy_world([MATRICES] * 2, parents), [expected] * 2)
    close(swivel.hierarchy_local(expected, parents), MATRICES)


def test_a_compensating_child_keeps_its_size() -> None:
    world = swivel.hierarchy_world(([1, 0, 0], [0, 0, 0, 1], [[1, 1, 1], [3, 3, 3]]), [1, -1],
                                   inherit=[2, 1])
    close(world[0], affine(translation=[4, 0, 0]))


@pytest.mark.parametrize("parents", [
    [-1, 0], [1, 0, 1, 1, 1, 1], [-1, 9, 0, 0, 0, 0], [-1, 2**32, 0, 0, 0, 0], [[-1] * 6],
    [0.5] * 6])
def test_bad_parents_are_refused(parents: Any) -> None:
    with pytest.raises((ValueError, TypeError), match="parents"):
        swivel.hierarchy_world(TRS, parents)


def test_a_change_of_frame_conjugates() -> None:
    change = swivel.FrameChange("gltf", swivel.Frame("+x,+z,+y", 0.01))
    axes = np.array([[1, 0, 0], [0, 0, 1], [0, 1, 0]])
    expected = affine(100 * axes) @ MATRICES @ affine(axes / 100)
    assert change.flips_winding and swivel.Frame.of("unreal") == ("+x,+z,+y", 0.01)
    close(change.points(POINTS), 100 * POINTS @ axes)
    close(change.directions(POINTS), POINTS @ axes)
    close(change.axials(POINTS), -POINTS @ axes)
    close(change.matrices(MATRICES), expected)
    close(swivel.trs_to_mat4(change.trs(TRS)), expected)
    close(swivel.quat_to_mat3(change.quats(TRS.rotation)),
          axes @ swivel.quat_to_mat3(TRS.rotation) @ axes)
    close(swivel.mat3_from_euler(*change.euler(POINTS, "unity")),
          axes @ swivel.mat3_from_euler(POINTS, "unity") @ axes)
    for frame in ("cinema", swivel.Frame("x,x,y"), swivel.Frame("x,y,z", 0)):
        with pytest.raises(swivel.Error):
            swivel.FrameChange("gltf", frame)


@pytest.mark.parametrize("matrices, points", [
    ((5, 1), (300,)), ((5,), (300, 1)), ((2, 1, 3), (400, 1)), ((5, 1), (7,)), ((6,), (6,)),
    ((), (0,)), ((0, 1), (300,)), ((), ())])
def test_points_broadcast_against_matrices(matrices: Any, points: Any) -> None:
    m, p = RANDOM.normal(size=matrices + (4, 4)), RANDOM.normal(size=points + (3,))
    m[..., 3, :] = 0, 0, 0, 1
    moved = swivel.mat4_transform_points(m, p)
    assert_allclose(moved, (m[..., :3, :3] @ p[..., None])[..., 0] + m[..., :3, 3], atol=1e-13)
    assert moved.flags.c_contiguous


def test_a_failed_inverse_is_found() -> None:
    scales = np.ones((2, 3, 3))
    scales[1, 2, 0] = 0
    trs = [0, 0, 0], [0, 0, 0, 1], scales
    with pytest.raises(swivel.Error, match=r"the first at \[1, 2\]"):
        swivel.trs_inverse(trs)
    with pytest.raises(swivel.Error, match=r"the first at \[1, 2\]"):
        swivel.mat4_inverse(swivel.trs_to_mat4(trs))


def test_integers_do_not_decide_the_precision() -> None:
    whole = np.array([1, 2, 3]), [0, 0, 0, 1], [1, 1, 1]
    single = swivel.mat4_to_trs(np.eye(4, dtype=np.float32))
    assert swivel.trs_mul(single, whole).translation.dtype == np.float32
