"""A small SVG writer, with panels in which y points up."""
from __future__ import annotations

from html import escape
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

INK, FAINT, BLUE, ORANGE = "#24292f", "#8c959f", "#1f6feb", "#d9730d"
AXIS_COLORS = ("#d1242f", "#1a7f37", "#1f6feb")


class Canvas:
    def __init__(self, width: int, height: int, title: str) -> None:
        self.parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" font-family="sans-serif" font-size="13" stroke-linejoin="round">',
            f'<title>{escape(title)}</title><rect width="100%" height="100%" fill="#fff"/>']

    def text(self, x: float, y: float, text: str, color: str = INK, *, bold: bool = False,
             anchor: str = "middle", halo: bool = False) -> None:
        style = ' font-weight="bold"' * bold + f' stroke="{color}" stroke-width="5"' * halo
        self.parts.append(f'<text x="{x:.0f}" y="{y:.0f}" fill="{color}" text-anchor="{anchor}"'
                          f'{style}>{escape(text)}</text>')

    def save(self, path: Path) -> None:
        path.write_text("\n".join(self.parts + ["</svg>\n"]), encoding="utf-8")


class Panel:
    """Its origin is at `origin` on the canvas. Of a point, only x and y count."""

    def __init__(self, canvas: Canvas, origin: tuple[float, float], scale: float) -> None:
        self.canvas, self.origin, self.scale = canvas, origin, scale

    def place(self, points: ArrayLike) -> Any:
        return np.asarray(points, float)[..., :2] * (self.scale, -self.scale) + self.origin

    def shape(self, points: ArrayLike, color: str, *, fill: float = 0.15, dashed: bool = False,
              width: float = 1.8, closed: bool = True) -> None:
        path = "L".join(f"{x:.1f},{y:.1f}" for x, y in self.place(points))
        dashes = ' stroke-dasharray="4,3"' if dashed else ""
        self.canvas.parts.append(
            f'<path d="M{path}{"Z" if closed else ""}" stroke="{color}" stroke-width="{width}" '
            f'fill="{color}" fill-opacity="{fill if closed else 0}"{dashes}/>')

    def ghost(self, points: ArrayLike) -> None:
        self.shape(points, FAINT, fill=0, dashed=True, width=1.2)

    def label(self, point: ArrayLike, text: str, color: str = INK) -> None:
        x, y = self.place(point)
        self.canvas.text(x, y + 4, text, "#fff", halo=True)
        self.canvas.text(x, y + 4, text, color)

    def dot(self, point: ArrayLike, color: str = INK) -> None:
        x, y = self.place(point)
        self.canvas.parts.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4" fill="{color}"/>')

    def arrow(self, start: ArrayLike, end: ArrayLike, color: str, text: str = "") -> None:
        tail, tip = np.asarray(start, float)[:2], np.asarray(end, float)[:2]
        along = (tip - tail) / np.linalg.norm(tip - tail) / self.scale
        across = along[::-1] * (1, -1)
        self.shape([tail, tip - 6 * along], color, closed=False)
        self.shape([tip, tip - 8 * along + 3 * across, tip - 8 * along - 3 * across], color,
                   fill=1, width=1)
        if text:
            self.label(tip + 11 * along, text, color)

    def axes(self, matrix: Any, length: float, names: str = "xy") -> None:
        for axis, name in enumerate(names):
            self.arrow(matrix[:3, 3], matrix[:3, 3] + length * matrix[:3, axis],
                       AXIS_COLORS[axis], name.strip())
