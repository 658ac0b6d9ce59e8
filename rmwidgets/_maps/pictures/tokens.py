"""Drawing a token."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from rmwidgets._maps.grid import Hex, Point
from rmwidgets._maps.pictures.background import INK, OVERSAMPLE, Painter

_COLORS = ("#2b6fc4", "#bf3f2f", "#2b8049", "#8450b8")
_HEXES_ACROSS = {1: 0.78, 2: 1.6, 3: 2.5}


class Marker(NamedTuple):
    """A token to draw. `facing` is an index into the grid's facings, and `text` is a few letters."""

    hex: Hex
    facing: int
    text: str
    side: int
    size: int = 1
    down: bool = False
    body: Sequence[Hex] = ()


def draw_token(painter: Painter, marker: Marker) -> None:
    centers = [painter.grid.center(each) for each in marker.body or [marker.hex]]
    x, y = painter.at((fmean(x for x, _ in centers), fmean(y for _, y in centers)))
    radius = max(2.5 * OVERSAMPLE, painter.width * _HEXES_ACROSS[marker.size] / 2)
    fade = "80" if marker.down else "ff"

    def placed(shape: list[Point], reach: float = radius) -> list[Point]:
        return [(x + u * reach, y + v * reach) for u, v in shape]

    outline = _outline(marker.side)
    detailed = radius >= 5 * OVERSAMPLE
    if detailed and not marker.down:
        length = min(0.62, max(0.4, 0.24 * painter.width / radius))
        painter.pen.polygon(placed(_pointer(marker.facing + painter.grid.pointy / 2, length)), INK, "white")
    painter.pen.polygon(placed(outline, radius + OVERSAMPLE / 2), f"#ffffff{fade}")
    painter.pen.polygon(placed(outline, radius - OVERSAMPLE / 2), _COLORS[marker.side % 4] + fade)
    if marker.down:
        for slant in (-0.7, 0.7):
            painter.line(placed([(-0.7, -slant), (0.7, slant)]), f"{INK}c0", max(OVERSAMPLE, radius / 8))
    if detailed and (text := " ".join(marker.text.split())):
        height = min(22 * OVERSAMPLE, radius)
        height *= min(1, 1.5 * radius / max(1, painter.length(text, height)))
        painter.write(text, (x, y), height, "white", bold=True)


def _outline(side: int) -> list[Point]:
    """A side has a shape as well as a color: circle, rounded square, diamond, pentagon."""
    circle = [_toward((n + 0.5) / 48, 1) for n in range(48)]
    match side % 4:
        case 0:
            return circle
        case 1:
            return [(math.copysign(0.55, u) + 0.35 * u, math.copysign(0.55, v) + 0.35 * v) for u, v in circle]
        case other:
            return [_toward(n / (other + 2), 1.15) for n in range(other + 2)]


def _pointer(sixths: float, length: float) -> list[Point]:
    turn, spread = sixths / 6, length / 5
    return [_toward(turn - spread, 0.7), _toward(turn, 1 + length), _toward(turn + spread, 0.7)]


def _toward(turn: float, reach: float) -> Point:
    """Turns are clockwise from north."""
    return reach * math.sin(turn * math.tau), -reach * math.cos(turn * math.tau)
