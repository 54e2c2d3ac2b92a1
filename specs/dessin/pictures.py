"""Shapes as plain data, and what a saved file must show of them."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from graders import Figure, Picture, Trial, read_file, read_svg

FILE = "essai.svg"
MAX_POINT_SIZE = 10.1
ATTRIBUTES = {
    "Point": ("x", "y"),
    "Droite": ("x1", "y1", "x2", "y2"),
    "Carre": ("x", "y", "cote"),
    "Rectangle": ("x", "y", "largeur", "hauteur"),
    "Cercle": ("x", "y", "rayon"),
}
# Shrinking saves the same few files again and again.
_read_svg = lru_cache(maxsize=64)(read_svg)


class Shape(NamedTuple):
    kind: str
    values: tuple[float, ...]

    def __str__(self) -> str:
        return f"{self.kind}({', '.join(f'{value:g}' for value in self.values)})"

    def figure(self) -> Figure:
        x, y, *rest = self.values
        if self.kind == "Droite":
            return Figure("line", (x, y, rest[0], rest[1]))
        if self.kind in ("Carre", "Rectangle"):
            return Figure("rectangle", (x, y, x + rest[0], y + rest[-1]))
        radius = rest[0] if rest else 1
        return Figure("circle", (x - radius, y - radius, x + radius, y + radius))

    def is_shown_by(self, figure: Figure) -> bool:
        if self.kind != "Point":
            return self.figure().matches(figure)
        x1, y1, x2, y2 = figure.corners
        size = max(abs(x2 - x1), abs(y2 - y1))
        # A one-pixel mark may start at the point rather than straddle it.
        slack = 0.75 if size <= 1 else 0.05
        off_centre = math.dist(((x1 + x2) / 2, (y1 + y2) / 2), self.values)
        return size <= MAX_POINT_SIZE and off_centre <= slack


def saved(trial: Trial, program: Any) -> Picture:
    data = read_file(program, FILE)
    if data is None:
        trial.fail(trial.say("no-file"))
    try:
        return _read_svg(data)
    except ValueError as error:
        trial.fail(trial.say("not-svg", reason=str(error)[:200]))


def require_shown(trial: Trial, program: Any, shapes: Sequence[Shape]) -> list[Figure]:
    """The saved file shows these shapes and no other. Returns the figure that shows each."""
    picture = saved(trial, program)
    left, used = list(picture.figures), []
    pictures = (_draw([shape.figure() for shape in shapes]), _draw(picture.figures))
    for shape in sorted(shapes, key=lambda shape: shape.kind == "Point"):
        figure = next(filter(shape.is_shown_by, left), None)
        if figure is None:
            found = ", ".join(map(_describe, left[:5])) or "∅"
            trial.fail(trial.say("shape-absent", shape=str(shape), found=found), pictures=pictures)
        left.remove(figure)
        used.append(figure)
    for figure in left:
        # A point may be drawn in several strokes, such as a cross.
        in_a_point = any(s.kind == "Point" and s.is_shown_by(figure) for s in shapes)
        if not in_a_point and not _is_background(figure, picture):
            trial.fail(trial.say("shape-extra", found=_describe(figure)), pictures=pictures)
    return used


def _is_background(figure: Figure, picture: Picture) -> bool:
    left, top, right, bottom = figure.corners
    width, height = picture.size
    return (
        figure.kind == "rectangle" and right - left >= width * 0.9 and bottom - top >= height * 0.9
    )


def _describe(figure: Figure) -> str:
    x1, y1, x2, y2 = (round(value, 2) for value in figure.corners)
    shapes = {
        "line": Shape("Droite", (x1, y1, x2, y2)),
        "rectangle": Shape("Rectangle", (x1, y1, x2 - x1, y2 - y1)),
        "circle": Shape("Cercle", ((x1 + x2) / 2, (y1 + y2) / 2, (x2 - x1) / 2)),
    }
    return str(shapes.get(figure.kind, Shape("?", (x1, y1, x2, y2))))


def _draw(figures: Sequence[Figure]) -> str:
    """Both pictures are redrawn from their geometry, in one frame, so that they compare."""
    tags = []
    for figure in figures[:50]:
        x1, y1, x2, y2 = figure.corners
        corner = x2 - x1 if figure.kind == "circle" else 0
        tags.append(
            f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}"/>'
            if figure.kind == "line"
            else f'<rect x="{x1}" y="{y1}" width="{x2 - x1}" height="{y2 - y1}" rx="{corner}"/>'
        )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-60 -60 240 240" fill="none">'
        f'<path d="M-60 0H180M0-60V180" stroke="#ccc"/><g stroke="black">{"".join(tags)}</g></svg>'
    )
