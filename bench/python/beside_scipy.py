"""Times the package beside SciPy's Rotation, in float64, and checks that the two agree.

SciPy gets its Rotation objects ready made, so it is not charged for checking and normalising.
"""
from __future__ import annotations

import sys
import time
from typing import Any, Callable

import numpy as np
import scipy
from scipy.spatial.transform import Rotation, Slerp

import swivel

COUNT = int(sys.argv[1]) if len(sys.argv) > 1 else 200_000
Job = Callable[[], Any]


def quickest(job: Job) -> float:
    """The least time of at least three runs, and of all that fit in half a second."""
    times: list[float] = []
    while len(times) < 3 or sum(times) < 0.5:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def disagreement(ours: Any, theirs: Any) -> float:
    if isinstance(theirs, Rotation):
        return float((Rotation.from_quat(ours) * theirs.inv()).magnitude().max())
    return float(np.abs(ours - theirs).max())


def rows() -> list[tuple[str, Job, Job]]:
    random = np.random.default_rng(1)
    a, b = (Rotation.random(COUNT, random_state=seed) for seed in (1, 2))
    p, q = a.as_quat(), b.as_quat()
    angles, matrices, turns = a.as_euler("xyz"), a.as_matrix(), a.as_rotvec()
    vectors, t = random.normal(size=(COUNT, 3)), random.random(COUNT)
    slerp, order = Slerp([0, 1], a[:2]), "extrinsic-xyz"
    return [
        ("quaternion to Euler", lambda: swivel.quat_to_euler(p, order), lambda: a.as_euler("xyz")),
        ("Euler to quaternion", lambda: swivel.quat_from_euler(angles, order),
         lambda: Rotation.from_euler("xyz", angles)),
        ("quaternion to matrix", lambda: swivel.quat_to_mat3(p), a.as_matrix),
        ("matrix to quaternion", lambda: swivel.quat_from_mat3(matrices),
         lambda: Rotation.from_matrix(matrices)),
        ("quaternion to rotation vector", lambda: swivel.quat_to_rotation_vector(p), a.as_rotvec),
        ("rotation vector to quaternion", lambda: swivel.quat_from_rotation_vector(turns),
         lambda: Rotation.from_rotvec(turns)),
        ("product", lambda: swivel.quat_mul(p, q), lambda: a * b),
        ("inverse", lambda: swivel.quat_inverse(p), a.inv),
        ("rotate vectors", lambda: swivel.quat_rotate(p, vectors), lambda: a.apply(vectors)),
        ("slerp", lambda: swivel.quat_slerp(p[0], p[1], t), lambda: slerp(t)),
    ]


def main() -> None:
    print(f"{COUNT:,} items; Swivel on {swivel.simd_target()}, SciPy {scipy.__version__}\n")
    print("| Row | Swivel, ms | SciPy, ms | Ratio |\n|---|---:|---:|---:|")
    for name, ours, theirs in rows():
        if not disagreement(ours(), theirs()) < 1e-9:
            sys.exit(f"{name}: the results disagree")
        own, other = quickest(ours), quickest(theirs)
        print(f"| {name} | {1e3 * own:.2f} | {1e3 * other:.1f} | {other / own:.1f}x |")


if __name__ == "__main__":
    main()
