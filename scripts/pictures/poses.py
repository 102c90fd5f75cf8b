"""Renders the poses that Swivel gives for the converted sample, with the texture in that file."""
from __future__ import annotations

import io
import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
import swivel
from PIL import Image

POSES = [("Walk", time) for time in (0, 0.2, 0.4, 0.6, 0.8)] + [("Wave", 0.1), ("Wave", 0.37)]
WIDTH, HEIGHT, PIXELS_PER_METER = 800, 1080, 540  # of one pose, before it is scaled down
LIGHT = np.array([-0.35, 0.6, 0.72])


def first_texture(glb: bytes) -> Any:
    size, = struct.unpack_from("<I", glb, 12)
    document = json.loads(glb[20:20 + size])
    view = document["bufferViews"][document["images"][0]["bufferView"]]
    start = 28 + size + view.get("byteOffset", 0)
    return np.asarray(Image.open(io.BytesIO(glb[start:start + view["byteLength"]])).convert("RGB"))


def render(mesh: swivel.Mesh, texture: Any, degrees: float) -> Any:
    assert mesh.uvs is not None
    view = swivel.mat3_from_euler([10, degrees, 0], "intrinsic-xyz", degrees=True)
    points = mesh.positions @ view.T * PIXELS_PER_METER
    points += ((WIDTH - points[:, 0].min() - points[:, 0].max()) / 2, 90, 0)
    picture, nearest = np.full((HEIGHT, WIDTH, 3), 255.0), np.full((HEIGHT, WIDTH), -np.inf)
    for corners, uvs in zip(points[mesh.triangles], mesh.uvs):
        normal = np.cross(corners[1] - corners[0], corners[2] - corners[0])
        if normal[2] < 1e-6:
            continue
        low, high = np.clip([corners.min(axis=0), corners.max(axis=0) + 1], 0,
                            (WIDTH, HEIGHT, 0)).astype(int)
        y, x = np.mgrid[low[1]:high[1], low[0]:high[0]]
        shares = np.stack([x, y, 1 + 0 * x], -1) @ np.linalg.inv(np.c_[corners[:, :2], [1, 1, 1]])
        depth = shares @ corners[:, 2]
        seen = (shares >= 0).all(axis=-1) & (depth > nearest[y, x])
        column, row = (shares[seen] @ uvs * texture.shape[1::-1]).astype(int).T
        shade = 0.55 + 0.45 * max(normal @ LIGHT / np.linalg.norm(normal), 0)
        picture[y[seen], x[seen]] = shade * texture[::-1][row, column]
        nearest[y[seen], x[seen]] = depth[seen]
    return picture[::-1]


def draw_poses(glb: Path, output: Path) -> None:
    scene, texture = swivel.load(glb), first_texture(glb.read_bytes())
    strip = np.hstack([render(scene.meshes(time, clip)[0], texture, 58 if clip == "Walk" else -12)
                       for clip, time in POSES])
    Image.fromarray(strip.astype(np.uint8)).reduce(4).save(output, optimize=True)
