"""Rotations against SciPy's, and the rules for arrays."""
from __future__ import annotations

import itertools
import tracemalloc
from typing import Any, Callable

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.transform import Rotation, Slerp

import swivel

LETTERS = ["".join(axes) for axes in itertools.product("xyz", repeat=3)
           if axes[0] != axes[1] != axes[2]]
ORDERS = [f"{kind}-{letters}" for kind in ("extrinsic", "intrinsic") for letters in LETTERS]
BOUNDS = {np.float32: 3e-6, np.float64: 1e-13}
A, B = Rotation.random(500, random_state=1), Rotation.random(500, random_state=2)
VECTORS = np.random.default_rng(3).normal(size=(500, 3))


def assert_same(quats: Any, expected: Rotation, bound: float = 1e-13) -> None:
    assert np.max((Rotation.from_quat(quats) * expected.inv()).magnitude()) < bound


def rotation_of(angles: Any, order: str, degrees: bool = False) -> Rotation:
    """SciPy takes the angles in the order of the letters, and capitals for intrinsic turns."""
    kind, letters = order.split("-")
    columns = ["xyz".index(letter) for letter in letters] if letters[0] != letters[2] else [0, 1, 2]
    return Rotation.from_euler(letters.upper() if kind == "intrinsic" else letters,
                               angles[:, columns].astype(float), degrees)


def test_there_are_24_orders() -> None:
    assert len(set(ORDERS)) == 24


@pytest.mark.parametrize("degrees", [False, True])
@pytest.mark.parametrize("dtype", BOUNDS)
@pytest.mark.parametrize("order", ORDERS)
def test_euler_angles_match_scipy(order: str, dtype: Any, degrees: bool) -> None:
    angles = (VECTORS * (90 if degrees else 2)).astype(dtype)
    expected, bound = rotation_of(angles, order, degrees), BOUNDS[dtype]
    quats = swivel.quat_from_euler(angles, order, degrees=degrees)
    matrices = swivel.mat3_from_euler(angles, order, degrees=degrees)
    assert quats.dtype == matrices.dtype == dtype
    assert_same(quats, expected, bound)
    assert_allclose(matrices, expected.as_matrix(), atol=bound)
    for back in (swivel.quat_to_euler(expected.as_quat().astype(dtype), order, degrees=degrees),
                 swivel.mat3_to_euler(expected.as_matrix().astype(dtype), order, degrees=degrees)):
        assert back.dtype == dtype
        assert_same(rotation_of(back, order, degrees).as_quat(), expected, bound)
    other = swivel.euler_reorder(angles, order, "intrinsic-zxz", degrees=degrees)
    assert_same(rotation_of(other, "intrinsic-zxz", degrees).as_quat(), expected, bound)


def test_near_keeps_whole_turns() -> None:
    quat = swivel.quat_from_euler([370, 20, 0], "maya", degrees=True)
    assert_allclose(swivel.quat_to_euler(quat, "maya", degrees=True, near=[360, 0, 0]),
                    [370, 20, 0], atol=1e-12)


def test_other_forms_and_products_match_scipy() -> None:
    p, q = A.as_quat(), B.as_quat()
    assert_allclose(swivel.quat_to_mat3(p), A.as_matrix(), atol=1e-14)
    assert_allclose(swivel.quat_to_rotation_vector(p), A.as_rotvec(), atol=1e-14)
    assert_allclose(swivel.quat_rotate(3 * p, VECTORS), A.apply(VECTORS), atol=1e-13)
    assert_allclose(swivel.quat_angle_between(p, q), (A.inv() * B).magnitude(), atol=1e-13)
    assert_same(swivel.quat_from_mat3(A.as_matrix()), A)
    assert_same(swivel.quat_from_rotation_vector(A.as_rotvec()), A)
    assert_same(swivel.quat_from_axis_angle(A.as_rotvec(), A.magnitude()), A)
    axes, angles = swivel.quat_to_axis_angle(p)
    assert_same(p, Rotation.from_rotvec(axes * angles[:, None]))
    assert_same(swivel.quat_mul(p, q), A * B)
    assert_same(swivel.quat_inverse(p), A.inv())
    t = np.linspace(0, 1, 9)
    assert_same(swivel.quat_slerp(p[0], p[1], t), Slerp([0, 1], A[:2])(t))
    assert_same(swivel.quat_nlerp(p[0], p[1], [0.5]), Slerp([0, 1], A[:2])([0.5]))
    means = swivel.quat_average(p[:18].reshape(2, 9, 4), t)
    assert_same(means[1], A[9:18].mean(t), 1e-10)


def test_leading_shapes_broadcast() -> None:
    p, q = A.as_quat()[:6].reshape(2, 3, 1, 4), B.as_quat()[:5]
    products = swivel.quat_mul(p, q)
    assert products.shape == (2, 3, 5, 4)
    assert_same(products[1, 2], A[5] * B[:5])
    assert swivel.quat_to_mat3([0, 0, 0, 1]).shape == (3, 3)
    assert swivel.quat_angle_between(q[0], q[1]).shape == ()
    assert swivel.quat_to_mat3(np.empty((3, 0, 4))).shape == (3, 0, 3, 3)


def test_precision_follows_the_arrays() -> None:
    narrow = A.as_quat().astype(np.float32)
    assert swivel.quat_slerp(narrow, [0, 0, 0, 1], 0.5).dtype == np.float32
    assert swivel.quat_slerp(narrow, narrow, np.float64(0.5)).dtype == np.float32
    assert swivel.quat_rotate([0, 0, 0, 1], VECTORS.astype(np.float32)).dtype == np.float32
    assert swivel.quat_mul(narrow, B.as_quat()).dtype == np.float64
    assert swivel.quat_from_euler(np.array([90, 0, 0]), "fbx").dtype == np.float64


def misaligned(quats: Any) -> Any:
    return np.frombuffer(b"\0" + quats.tobytes(), offset=1).reshape(quats.shape)


@pytest.mark.parametrize("view", [
    lambda q: q[::3], lambda q: q[::-1], lambda q: q[:, ::-1], np.asfortranarray, misaligned,
    lambda q: q.astype(">f8"), lambda q: q.reshape(20, 25, 4)[::2, 3:9],
    lambda q: q.reshape(20, 25, 4).swapaxes(0, 1), lambda q: np.broadcast_to(q[:, :1], q.shape),
    lambda q: np.lib.stride_tricks.sliding_window_view(q.ravel(), 4)])
def test_any_layout_gives_the_same(view: Callable[[Any], Any]) -> None:
    quats = view(A.as_quat())
    assert_array_equal(swivel.quat_to_mat3(quats), swivel.quat_to_mat3(quats.tolist()))


def test_strided_and_repeated_inputs_are_not_copied() -> None:
    table = np.ones((100_000, 10))
    tracemalloc.start()
    products = swivel.quat_mul(table[::2, 3:7], [0, 0, 0, 1])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.1 * products.nbytes


@pytest.mark.parametrize("arguments, kind, text", [
    ((np.zeros((5, 4)), "fbx"), ValueError, r"angles must .* shape \(\.\.\., 3\), not \(5, 4"),
    ((1.0, "fbx"), ValueError, "shape"),
    ((np.zeros(3, complex), "fbx"), TypeError, "real numbers"),
    ((["a", "b", "c"], "fbx"), TypeError, "real numbers"),
    ((None, "fbx"), TypeError, "real numbers"),
    ((np.ma.zeros(3), "fbx"), TypeError, "mask"),
    (([0, 0, 0], "xyz"), swivel.Error, "intrinsic-yxz"),
    (([0, 0, 0], "fbx\0"), swivel.Error, "NUL"),
    (([0, 0, 0], 3), TypeError, "order must be a str")])
def test_bad_arguments_are_clear_errors(arguments: Any, kind: Any, text: str) -> None:
    with pytest.raises(kind, match=text):
        swivel.quat_from_euler(*arguments)


def test_shapes_that_do_not_broadcast_are_named() -> None:
    with pytest.raises(ValueError, match=r"a \(2, 4\), b \(3, 4\)"):
        swivel.quat_mul(np.ones((2, 4)), np.ones((3, 4)))
