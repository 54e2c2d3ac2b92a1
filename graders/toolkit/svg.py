"""An SVG document as plain geometry, whichever elements and transforms draw it."""

import io
import math
from collections.abc import Iterator
from typing import Any, Literal
from xml.etree.ElementTree import Element, ParseError, tostring

import svgelements
from defusedxml import ElementTree
from msgspec import Struct

NAMESPACE = "{http://www.w3.org/2000/svg}"
MAX_ELEMENTS = 1000
MAX_DEPTH = 30
_TOLERANCE = 0.02
_SAMPLED = [0, 0.25, 0.5, 0.75, 1]
Point = tuple[float, float]


class Figure(Struct, frozen=True):
    """A line between the two corners, or another figure inside the box that they span."""

    kind: Literal["line", "rectangle", "circle", "other"]
    corners: tuple[float, float, float, float]
    visible: bool = True

    def matches(self, other: "Figure") -> bool:
        x1, y1, x2, y2 = other.corners
        orders = [(x1, y1, x2, y2), (x2, y2, x1, y1)]
        return self.kind == other.kind and any(
            all(map(_close, self.corners, order)) for order in orders
        )


class Picture(Struct, frozen=True):
    """Its `size`, and its `figures` whichever elements and transforms draw them."""

    figures: list[Figure]
    size: Point
    has_namespace: bool


def read_svg(data: bytes) -> Picture:
    """Raises ValueError, with the reason, if this is not an SVG that can safely be read."""
    try:
        root: Element = ElementTree.fromstring(data.lstrip())
    except (ParseError, LookupError) as error:
        raise ValueError(str(error)) from None
    if root.tag.removeprefix(NAMESPACE) != "svg":
        raise ValueError(f"<{root.tag[:40]}>")
    _refuse_excess(root)
    try:
        size = _use_own_coordinates(root)
        document = svgelements.SVG.parse(io.BytesIO(tostring(root)), width=size[0], height=size[1])
        shapes = [e for e in document.elements() if isinstance(e, svgelements.Shape)]
        figures = [figure for shape in shapes for figure in _figures(shape)]
    except Exception as error:  # svgelements has no error type of its own.
        raise ValueError(f"{type(error).__name__}: {error}") from None
    return Picture(figures, size, root.tag.startswith(NAMESPACE))


def _refuse_excess(root: Element) -> None:
    level, elements = [root], list(root.iter())
    for _ in range(MAX_DEPTH):
        level = [child for element in level for child in element]
    # A <use> inside what another <use> names multiplies without bound.
    uses = [element for element in elements if element.tag.endswith("use")]
    targets = {value[1:] for use in uses for key, value in use.items() if key.endswith("href")}
    reused = [
        child for element in elements if element.get("id") in targets for child in element.iter()
    ]
    if level or len(elements) + len(uses) * len(reused) > MAX_ELEMENTS or set(reused) & set(uses):
        raise ValueError(f"> {MAX_ELEMENTS} elements")


def _use_own_coordinates(root: Element) -> Point:
    """Drop the scaling to the viewport, and give the size of the canvas."""
    box = root.attrib.pop("viewBox", "").replace(",", " ").split()
    sides = [root.attrib.pop(name, "100%") for name in ("width", "height")]
    width, height = (
        float(svgelements.Length(side).value(ppi=96, relative_length=1000))
        for side in box[2:4] or sides
    )
    # svgelements takes a percentage of a width from the height, and the reverse.
    for element in root.iter():
        for name, whole in (("width", width), ("height", height)):
            if (length := element.get(name, "")).endswith("%"):
                element.set(name, str(float(length[:-1]) * whole / 100))
    return width, height


def _figures(shape: Any) -> Iterator[Figure]:
    if isinstance(shape, svgelements.Rect):
        shape.rx = shape.ry = 0  # Rounded corners are styling.
    stroked, filled = (
        paint is not None and paint.value is not None for paint in (shape.stroke, shape.fill)
    )
    for subpath in abs(svgelements.Path(shape)).as_subpaths():
        segments = [
            s for s in subpath if not isinstance(s, svgelements.Move) and s.start is not None
        ]
        if not segments:
            continue
        points = [(float(x), float(y)) for s in segments for x, y in s.npoint(_SAMPLED)]
        box = svgelements.Path(subpath).bbox()
        kind = _kind(points, box, all(isinstance(s, svgelements.Linear) for s in segments))
        if kind == "rectangle" and not filled and math.dist(points[0], points[-1]) > _TOLERANCE:
            kind = "other"  # A side is missing.
        corners = (*min(points), *max(points)) if kind == "line" else box
        yield Figure(kind, corners, stroked or (filled and kind != "line"))


def _kind(points: list[Point], box: Any, straight: bool) -> Any:
    left, top, right, bottom = box
    if straight:
        start, end = min(points), max(points)
        length = math.dist(start, end)
        if all(math.dist(start, p) + math.dist(p, end) - length < 1e-4 for p in points):
            return "line"
        on_edges = all(
            _close(x, left) or _close(x, right) or _close(y, top) or _close(y, bottom)
            for x, y in points
        )
        corners = [(x, y) for x in (left, right) for y in (top, bottom)]
        if on_edges and all(any(math.dist(c, p) < _TOLERANCE for p in points) for c in corners):
            return "rectangle"
    centre, radius = ((left + right) / 2, (top + bottom) / 2), (right - left) / 2
    is_round = all(abs(math.dist(centre, p) - radius) <= radius / 100 for p in points)
    return "circle" if is_round else "other"


def _close(first: float, second: float) -> bool:
    return abs(first - second) <= _TOLERANCE
