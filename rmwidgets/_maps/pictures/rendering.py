"""Pictures made from a map: for the players' screen, for logs, and for a token's face."""

from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec.structs import replace
from PIL import Image

from rmwidgets._maps.files import images
from rmwidgets._maps.files.checks import errors_naming, read_bytes
from rmwidgets._maps.files.images import data_url
from rmwidgets._maps.grid import Hex, Point
from rmwidgets._maps.layers import Label, Plan
from rmwidgets._maps.pictures import art, raster, svg
from rmwidgets._maps.pictures.ground import Painter
from rmwidgets._maps.pictures.tokens import Marker, draw_tokens

__all__ = ["Marker", "closeup", "data_url", "portrait", "portrait_from", "still", "veiled"]

_PORTRAIT = 128
_MARGIN = 2.2
"""Hexes of ground that a closeup shows round the tokens."""
_MIN_HEXES_ACROSS = 12
"""The fewest hexes across a closeup."""
_ASPECT = 0.6
"""A closeup's height, as a share of its width."""


def portrait(path: Path) -> str:
    with errors_naming(path):
        return portrait_from(read_bytes(path))


def portrait_from(picture: bytes) -> str:
    """A small square picture, as a `data:` address."""
    face = images.square(picture, _PORTRAIT)
    clear = face.mode == "RGBA" and face.getchannel("A").getextrema() != (255, 255)
    return data_url(images.png(face) if clear else images.jpeg(face.convert("RGB"), 80))


def veiled(plan: Plan, picture: bytes, seen: Collection[Hex] | None, longest: int = 2048) -> bytes:
    """The picture for the players, with black in place of what they have not seen. None means no fog."""
    image = images.scaled(picture, longest)
    if seen is None:
        return images.jpeg(image)
    image = image.copy()
    fog = raster.fog_mask(plan, image.size, seen)
    image.paste("black", mask=fog)
    return images.png(image)


def still(plan: Plan, picture: bytes | None, markers: Sequence[Marker] = (), longest: int = 900) -> bytes:
    """The GM's picture of the whole map, as SVG."""
    ground = images.scaled(picture, longest) if picture else None
    pixels = ground.size if ground else images.fit_within(plan.size, longest)
    return _draw(_with_marks_as_labels(plan), pixels, ground, markers, None)


def closeup(
    plan: Plan, picture: bytes | None, markers: Sequence[Marker], *, seen: Collection[Hex] | None, width: int
) -> bytes:
    """The part of the map where the tokens are, as SVG. With `seen`, the rest of the ground is black."""
    whole = plan.board.size or plan.grid.extent
    centers = [plan.grid.center(marker.hex) for marker in markers]
    (left, right), (top, bottom) = _crop_bounds(centers, max(plan.grid.pitch), whole)
    zoom = min(width / (right - left), width * _ASPECT * 1.25 / (bottom - top))
    pixels = max(1, round((right - left) * zoom)), max(1, round((bottom - top) * zoom))
    ground = None
    if picture:
        full = images.scaled(picture, 2048)
        x, y = full.width / whole[0], full.height / whole[1]
        box = (left * x, top * y, min(full.width, right * x), min(full.height, bottom * y))
        ground = full.resize(pixels, Image.Resampling.BILINEAR, box)
    part = _crop_plan(_with_marks_as_labels(plan), (left, top), (right - left, bottom - top))
    return _draw(part, pixels, ground, markers, seen, (left, top))


def _with_marks_as_labels(plan: Plan) -> Plan:
    """The GM's picture names its rooms, traps and stairs."""
    marks = [
        *(Label(each.name, each.at, True) for each in plan.rooms.values()),
        *(Label(f"! {each.name}", each.at, True) for each in plan.traps.values() if each.armed),
        *(Label(f"to {each.to}", each.at, True) for each in plan.stairs.values()),
    ]
    return replace(plan, labels=plan.labels | {f"mark {n}": each for n, each in enumerate(marks)})


def _crop_bounds(centers: Sequence[Point], pitch: float, whole: Point) -> list[tuple[float, float]]:
    """(left, right) and (top, bottom) of a frame round these points that stays on the map."""
    xs, ys = zip(*centers, strict=True)
    wide, high = (max(each) - min(each) + 2 * _MARGIN * pitch for each in (xs, ys))
    wide = max(wide, high / _ASPECT, _MIN_HEXES_ACROSS * pitch)
    spans = []
    for along, length, limit in zip((xs, ys), (wide, wide * _ASPECT), whole, strict=True):
        start = max(0, min((min(along) + max(along) - length) / 2, limit - length))
        spans.append((start, min(limit, start + length)))
    return spans


def _crop_plan(plan: Plan, corner: Point, size: Point) -> Plan:
    """The plan of a part of the map, measured from that part's own corner."""

    def moved(point: Point) -> Point:
        return point[0] - corner[0], point[1] - corner[1]

    labels = {key: replace(label, at=moved(label.at)) for key, label in plan.labels.items()}
    return replace(
        plan,
        grid=replace(plan.grid, origin=moved(plan.grid.origin)),
        board=replace(plan.board, size=size),
        walls={key: tuple(map(moved, wall)) for key, wall in plan.walls.items()},
        doors={key: replace(d, start=moved(d.start), end=moved(d.end)) for key, d in plan.doors.items()},
        labels={key: each for key, each in labels.items() if all(0 <= each.at[n] <= size[n] for n in (0, 1))},
    )


def _draw(
    plan: Plan,
    pixels: images.Pixels,
    ground: Image.Image | None,
    markers: Sequence[Marker],
    seen: Collection[Hex] | None,
    corner: Point = (0, 0),
) -> bytes:
    """The fog only covers what is drawn, so a plan for the players must hold no more than they know."""
    painter = Painter(plan, pixels, on_picture=ground is not None)
    fog = None if seen is None else raster.fog_mask(plan, pixels, seen, corner)
    if ground and fog:
        ground.paste("black", mask=fog)
    paper = svg.tag("rect", width="100%", height="100%", fill=art.look()["paper"])
    layers = [painter.cover(images.jpeg(ground, 70)) if ground else paper, *painter.ground()]
    if fog:
        layers.append(
            painter.cover(images.png(Image.merge("LA", (Image.new("L", pixels), fog.convert("L")))))
        )
    layers += [*map(painter.label, plan.labels.values()), *draw_tokens(painter, markers)]
    style = (
        "stroke-linecap:round;stroke-linejoin:round;text-anchor:middle;font-family:system-ui,sans-serif;"
        "font-weight:600"
    )
    size = {"width": pixels[0], "height": pixels[1], "viewBox": f"0 0 {pixels[0]} {pixels[1]}"}
    content = svg.tag("desc", art.CREDIT) + "".join(layers)
    return svg.tag("svg", content, xmlns="http://www.w3.org/2000/svg", style=style, **size).encode()
