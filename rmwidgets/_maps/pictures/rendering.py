"""Pictures made from a map: for the players' screen, for logs, and for a token's face."""

import base64
from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec.structs import replace
from PIL import Image

from rmwidgets._maps.files import images
from rmwidgets._maps.files.checks import errors_naming, read_bytes
from rmwidgets._maps.grid import Hex, Point
from rmwidgets._maps.layers import Label, Plan
from rmwidgets._maps.pictures import raster
from rmwidgets._maps.pictures.background import Painter
from rmwidgets._maps.pictures.tokens import Marker, draw_token

__all__ = ["Marker", "closeup", "data_url", "portrait", "still", "veiled"]

_PORTRAIT = 96
_MARGIN = 2.2
"""Hexes of ground that a closeup shows round the tokens."""
_MIN_HEXES_ACROSS = 12
"""The fewest hexes across a closeup."""
_ASPECT = 0.6
"""A closeup's height, as a share of its width."""


def data_url(image: bytes) -> str:
    return f"data:image/{images.suffix(image)};base64,{base64.b64encode(image).decode()}"


def portrait(path: Path) -> str:
    """A small square picture, as a `data:` address."""
    with errors_naming(path):
        face = images.square(read_bytes(path), _PORTRAIT)
    return data_url(images.png(face) if face.mode == "RGBA" else images.jpeg(face))


def veiled(plan: Plan, picture: bytes, seen: Collection[Hex] | None, longest: int = 2048) -> bytes:
    """The picture for the players, with black in place of what they have not seen. None means no fog."""
    image = images.scaled(picture, longest)
    if seen is None:
        return images.jpeg(image)
    image = image.copy()
    fog = raster.fog_mask(plan, image.size, seen)
    image.paste("black", mask=fog)
    return images.png(image)


def still(
    plan: Plan,
    picture: bytes | None,
    markers: Sequence[Marker] = (),
    *,
    seen: Collection[Hex] | None = None,
    secrets: bool = True,
    longest: int = 900,
) -> bytes:
    """The map as a PNG or JPEG. With `seen`, other hexes are black and what stands on them is left out."""
    plan, size = _with_marks_as_labels(plan), plan.size
    if picture:
        ground = images.scaled(picture, longest)
    else:
        ground = Image.new("RGB", images.fit_within(size, longest), images.PAPER)
    image = _draw(plan, ground, markers, seen, secrets=secrets, on_picture=bool(picture))
    return images.jpeg(image) if picture and seen is None else images.png(image)


def closeup(
    plan: Plan, picture: bytes | None, markers: Sequence[Marker], *, seen: Collection[Hex] | None, width: int
) -> bytes:
    """The part of the map where the tokens are, in few enough bytes for a notebook to hold many."""
    whole = plan.board.size or plan.grid.extent
    centers = [plan.grid.center(marker.hex) for marker in markers]
    (left, right), (top, bottom) = _crop_bounds(centers, max(plan.grid.pitch), whole)
    zoom = min(width / (right - left), width * _ASPECT * 1.25 / (bottom - top))
    pixels = max(1, round((right - left) * zoom)), max(1, round((bottom - top) * zoom))
    if picture:
        full = images.scaled(picture, 2048)
        x, y = full.width / whole[0], full.height / whole[1]
        box = (left * x, top * y, min(full.width, right * x), min(full.height, bottom * y))
        ground = full.resize(pixels, Image.Resampling.BILINEAR, box)
    else:
        ground = Image.new("RGB", pixels, images.PAPER)
    part = _crop_plan(_with_marks_as_labels(plan), (left, top), (right - left, bottom - top))
    image = _draw(part, ground, markers, seen, secrets=True, on_picture=bool(picture), corner=(left, top))
    return images.jpeg(image, 70) if picture else images.png(image.quantize(96, Image.Quantize.FASTOCTREE))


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
    ground: Image.Image,
    markers: Sequence[Marker],
    seen: Collection[Hex] | None,
    *,
    secrets: bool,
    on_picture: bool,
    corner: Point = (0, 0),
) -> Image.Image:
    size = plan.board.size or plan.grid.extent
    painter = Painter(plan, size, ground, on_picture=on_picture)
    painter.draw_ground()
    if seen is not None:
        painter.black_out(raster.fog_mask(plan, ground.size, seen, corner))
    for label in plan.labels.values():
        if (secrets or not label.secret) and (seen is None or plan.grid.hex_at(label.at) in seen):
            painter.draw_label(label)
    # The fallen lie under the living, and the small stand in front of the large.
    for marker in sorted(markers, key=lambda marker: (not marker.down, -marker.size)):
        if seen is None or marker.hex in seen:
            draw_token(painter, marker)
    return painter.finished()
