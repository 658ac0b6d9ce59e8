"""Drawing tokens, as js/src/map/tokens.ts does."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from rmwidgets._maps.grid import Hex
from rmwidgets._maps.pictures import art, svg
from rmwidgets._maps.pictures.ground import Painter
from rmwidgets._maps.pictures.svg import tag


class Marker(NamedTuple):
    """A token to draw. `facing` is an index into the grid's facings, and `text` a number or a few letters."""

    hex: Hex
    facing: int
    text: str
    side: int
    size: int = 1
    down: bool = False
    body: Sequence[Hex] = ()
    figure: str = "person"
    portrait: str = ""
    health: float = 1
    marks: str = ""


def draw_tokens(painter: Painter, markers: Sequence[Marker]) -> Iterator[str]:
    look = art.look()
    for figure in dict.fromkeys(each.figure for each in markers if not each.portrait):
        fit = "scale(.0028)translate(-256-262)"
        yield tag(
            "defs", tag("path", id=_id(figure), d=art.figure_path(figure), transform=fit, fill=look["rim"])
        )
    above = []
    # The fallen lie under the living, and the small stand in front of the large.
    for marker in sorted(markers, key=lambda marker: (not marker.down, -marker.size)):
        centers = [painter.grid.center(each) for each in marker.body or [marker.hex]]
        x, y = painter.at((fmean(x for x, _ in centers), fmean(y for _, y in centers)))
        radius = max(2.5, painter.width * look["radii"][marker.size - 1])
        body = tag("g", "".join(_body(marker)), transform=f"scale({radius:.1f})")
        place = f"translate({x:.1f} {y:.1f})"
        yield tag("g", body, transform=place)
        if radius >= 8:
            pointer = _pointer(painter, marker, radius) * (not marker.down)
            above.append(tag("g", pointer + "".join(_details(marker, radius)), transform=place))
    yield from above


def _id(figure: str) -> str:
    return figure.replace(" ", "-")


def _body(marker: Marker) -> Iterator[str]:
    """In units of the token's radius."""
    look = art.look()
    side = look["sides"][marker.side]
    yield tag("path", d=side["shape"], stroke=look["ink"], stroke_width=0.18)
    color = look["fallen"] if marker.down else side["color"]
    yield tag("path", d=side["shape"], fill=color, stroke=look["rim"], stroke_width=0.09)
    lying = "rotate(90)" * marker.down
    if marker.portrait:
        clip = f"side{marker.side}"
        yield tag("clipPath", tag("path", d=side["shape"], transform="scale(.84)"), id=clip)
        face = tag("image", href=marker.portrait, x=-1, y=-1, width=2, height=2, transform=lying)
        yield tag("g", face, clip_path=f"url(#{clip})")
    else:
        yield tag("use", href=f"#{_id(marker.figure)}", transform=lying)


def _pointer(painter: Painter, marker: Marker, radius: float) -> str:
    look, turn = art.look(), 60 * marker.facing + 30 * painter.grid.pointy - 90
    place = f"scale({radius:.1f})rotate({turn})"
    return tag(
        "path", d=look["pointer"], transform=place, fill=look["rim"], stroke=look["ink"], stroke_width=0.07
    )


def _details(marker: Marker, radius: float) -> Iterator[str]:
    look, size = art.look(), min(13.0, max(8.0, 0.5 * radius))
    if not marker.down and marker.health < 1:
        left, top, length = -0.8 * radius, 0.72 * radius, 1.6 * radius
        color = look["health"]["low" if marker.health < 0.5 else "sound"]
        yield tag("rect", x=left, y=top, width=length, height=5, rx=2, fill=look["ink"])
        yield tag("rect", x=left + 1, y=top + 1, width=(length - 2) * marker.health, height=3, fill=color)
    if marker.text:
        yield svg.caption(marker.text, 0.8 * radius, 0.55 * radius, size, look["ink"])
    for n, mark in enumerate(marker.marks):
        angle = -0.8 - n * 1.3 * size / radius
        x, y = radius * math.cos(angle), radius * math.sin(angle)
        yield tag(
            "circle",
            cx=x,
            cy=y,
            r=0.62 * size,
            fill=look["marks"].get(mark, look["mark"]),
            stroke=look["rim"],
        )
        yield svg.text(mark, x, y, 0.9 * size, "#fff")
